-- Format 2: the additions of sqlite-2.sql, which says what they mean.

ALTER TABLE sessions
    ADD COLUMN player   BIGINT,
    ADD COLUMN parent   TEXT COLLATE "C",
    ADD COLUMN reserved BIGINT,
    ADD COLUMN summary  TEXT,
    ADD COLUMN ending   TEXT,
    ADD COLUMN score    TEXT;

ALTER TABLE events ADD COLUMN chain BIGINT, ADD COLUMN engine TEXT;

ALTER TABLE jobs ADD COLUMN place BIGINT NOT NULL DEFAULT 0;

-- Read by pattern, since one damaged row would fail a cast to JSON, and the whole upgrade with it.
UPDATE sessions SET
    player = owner,
    summary = '{"cards":' || substring(header FROM '"cards":([0-9])') || '}',
    (ending, score) = (SELECT nullif(substring(reply FROM '"status":"([a-z]+)"'), 'active'),
                              substring(reply FROM '"score":(\{[^\]]*\]\})')
                       FROM (SELECT reply FROM events WHERE session = sessions.number
                             ORDER BY turn DESC LIMIT 1) last)
WHERE owner IS NOT NULL;

CREATE INDEX sessions_by_player ON sessions (player, number, kind) WHERE player IS NOT NULL;
CREATE INDEX sessions_by_parent ON sessions (parent) WHERE parent IS NOT NULL;
CREATE INDEX sessions_by_deadline ON sessions (deadline)
    WHERE deadline IS NOT NULL AND ending IS NULL;
CREATE INDEX sessions_reserving ON sessions (reserved) WHERE reserved IS NOT NULL;

CREATE TABLE entries (
    number       BIGINT PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    id           TEXT COLLATE "C" NOT NULL UNIQUE,
    board        TEXT COLLATE "C" NOT NULL,
    player       BIGINT REFERENCES players ON DELETE CASCADE,
    name         TEXT,
    folded_name  TEXT COLLATE "C",
    counts_until BIGINT,
    status       TEXT NOT NULL,
    turn         BIGINT,
    place        BIGINT NOT NULL,
    score        BIGINT NOT NULL,
    finish       BIGINT NOT NULL,
    detail       TEXT
);
CREATE INDEX entries_in_order ON entries (board, place, score, finish, number);
CREATE UNIQUE INDEX entries_by_player ON entries (player, board) WHERE player IS NOT NULL;
CREATE UNIQUE INDEX entries_by_name ON entries (board, folded_name) WHERE folded_name IS NOT NULL;

CREATE TABLE tallies (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    kind   TEXT NOT NULL,
    played BIGINT NOT NULL,
    won    BIGINT NOT NULL,
    PRIMARY KEY (player, kind)
);

CREATE TABLE creations (
    fingerprint TEXT COLLATE "C" PRIMARY KEY,
    request     TEXT NOT NULL,
    salt        TEXT NOT NULL,
    session     BIGINT UNIQUE REFERENCES sessions ON DELETE CASCADE,
    player      BIGINT UNIQUE REFERENCES players ON DELETE CASCADE
);
