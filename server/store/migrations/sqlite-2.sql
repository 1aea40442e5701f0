-- Format 2 only adds, since a 1.0 node may go on using a PostgreSQL store during an upgrade. Such a
-- node leaves the new columns null, and takes any session that has an `owner` as ranked.

ALTER TABLE sessions ADD COLUMN player   INTEGER; -- whose it is; that player may since have gone
ALTER TABLE sessions ADD COLUMN parent   TEXT;    -- the id of the contest that it is an entry of
ALTER TABLE sessions ADD COLUMN reserved INTEGER; -- bytes of the store kept for it until it ends
ALTER TABLE sessions ADD COLUMN summary  TEXT;    -- JSON: what its player's list shows of its view
ALTER TABLE sessions ADD COLUMN ending   TEXT;    -- its last status, written with its last event
ALTER TABLE sessions ADD COLUMN score    TEXT;    -- JSON: the `score` that it ended with

-- A hash of this event and all before it, by which a node knows that its cache is of this history.
ALTER TABLE events ADD COLUMN chain  INTEGER;
ALTER TABLE events ADD COLUMN engine TEXT; -- the version that decided it

-- Jobs are taken in this order, which deals them out to clients in turn.
ALTER TABLE jobs ADD COLUMN place INTEGER NOT NULL DEFAULT 0;

-- Ranked matches join their players' lists.
UPDATE sessions SET
    player = owner,
    summary = json_object('cards', header ->> '$.options.cards'),
    (ending, score) = (SELECT nullif(reply ->> 'status', 'active'), reply -> 'score' FROM events
                       WHERE session = sessions.number AND json_valid(reply)
                       ORDER BY turn DESC LIMIT 1)
WHERE owner IS NOT NULL AND json_valid(header);

CREATE INDEX sessions_by_player ON sessions (player, number, kind) WHERE player IS NOT NULL;
CREATE INDEX sessions_by_parent ON sessions (parent) WHERE parent IS NOT NULL;
CREATE INDEX sessions_by_deadline ON sessions (deadline)
    WHERE deadline IS NOT NULL AND ending IS NULL;
CREATE INDEX sessions_reserving ON sessions (reserved) WHERE reserved IS NOT NULL;

-- The rows of contests, daily gardens and boards of best scores. They outlive their sessions.
CREATE TABLE entries (
    number       INTEGER PRIMARY KEY,
    id           TEXT NOT NULL UNIQUE, -- its session's, if it has one
    board        TEXT NOT NULL,        -- a contest's id, or a name with a slash in it
    player       INTEGER REFERENCES players ON DELETE CASCADE,
    name         TEXT,                 -- null where the board shows the player's
    folded_name  TEXT,
    counts_until INTEGER,              -- an end after this leaves the row as it is
    status       TEXT NOT NULL,
    turn         INTEGER,              -- as of its end; null without a session
    place        INTEGER NOT NULL,     -- 0 won, 1 in play, 2 over and not won
    score        INTEGER NOT NULL,     -- 0 unless it was won
    finish       INTEGER NOT NULL,     -- its order among those that won with the same score
    detail       TEXT                  -- JSON that the board shows beside the score
) STRICT;
CREATE INDEX entries_in_order ON entries (board, place, score, finish, number);
CREATE UNIQUE INDEX entries_by_player ON entries (player, board) WHERE player IS NOT NULL;
CREATE UNIQUE INDEX entries_by_name ON entries (board, folded_name) WHERE folded_name IS NOT NULL;

-- How many of a player's games have ended, for the kinds that keep count.
CREATE TABLE tallies (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    kind   TEXT NOT NULL,
    played INTEGER NOT NULL,
    won    INTEGER NOT NULL,
    PRIMARY KEY (player, kind)
) STRICT;

-- What was made by a request with an Idempotency-Key. The token follows from the salt and that key.
CREATE TABLE creations (
    fingerprint TEXT PRIMARY KEY, -- a hash of the key, the path and the bearer
    request     TEXT NOT NULL,    -- a hash of the body
    salt        TEXT NOT NULL,
    session     INTEGER UNIQUE REFERENCES sessions ON DELETE CASCADE,
    player      INTEGER UNIQUE REFERENCES players ON DELETE CASCADE
) STRICT;
