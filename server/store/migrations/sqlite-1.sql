-- Format 1. Times are milliseconds since 1970, by the store's clock.

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- A move writes only its event, so that it dirties few pages. `touched_at` is therefore just a
-- lower bound on the time of the last move, which the sweep for expired sessions brings up to date.
CREATE TABLE sessions (
    number     INTEGER PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE, -- the hash of the token
    kind       TEXT NOT NULL,
    owner      INTEGER,              -- the player of a ranked session
    created_at INTEGER NOT NULL,
    deadline   INTEGER,
    touched_at INTEGER NOT NULL,
    header     TEXT NOT NULL         -- JSON: engine, options, seed, secret, opening
) STRICT;
CREATE INDEX sessions_by_age ON sessions (touched_at);

CREATE TABLE events (
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    turn    INTEGER NOT NULL, -- from 1
    made_at INTEGER NOT NULL,
    move    TEXT NOT NULL,
    request TEXT NOT NULL,    -- JSON
    reply   TEXT NOT NULL,    -- JSON
    PRIMARY KEY (session, turn)
) STRICT;

-- The jobs that are not over.
CREATE TABLE jobs (
    session      INTEGER PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
    client       TEXT NOT NULL,
    progress     REAL NOT NULL DEFAULT 0,
    attempts     INTEGER NOT NULL DEFAULT 0,
    lease        INTEGER NOT NULL DEFAULT 0, -- counts leases, so a runner can tell it lost its own
    leased_until INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE players (
    number      INTEGER PRIMARY KEY AUTOINCREMENT,
    name        TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE, -- in ASCII lower case
    key_id      TEXT NOT NULL UNIQUE, -- the hash of the key
    idle_since  INTEGER               -- null once the player has a result, and so never expires
) STRICT;
CREATE INDEX players_by_idleness ON players (idle_since) WHERE idle_since IS NOT NULL;

-- What each ranked session scores if it goes no further. Results outlive their sessions.
CREATE TABLE results (
    number     INTEGER PRIMARY KEY,
    session_id TEXT NOT NULL UNIQUE,
    player     INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    board      TEXT NOT NULL,
    open_until INTEGER,                    -- the deadline; null once closed
    games      INTEGER NOT NULL DEFAULT 0, -- 0 until the first round
    total      INTEGER NOT NULL DEFAULT 0, -- the sum of the games' scores
    squares    INTEGER NOT NULL DEFAULT 0  -- the sum of their squares
) STRICT;
CREATE INDEX results_by_player ON results (player, board, number);
CREATE UNIQUE INDEX one_open_result ON results (player, board) WHERE open_until IS NOT NULL;
CREATE INDEX results_by_deadline ON results (open_until) WHERE open_until IS NOT NULL;

-- The leaderboards, worked out from `results` whenever one closes.
CREATE TABLE standings (
    player      INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    board       TEXT NOT NULL,
    provisional INTEGER NOT NULL,
    bound       REAL NOT NULL, -- mean + margin
    mean        REAL NOT NULL,
    margin      REAL NOT NULL,
    games       INTEGER NOT NULL,
    session_ids TEXT NOT NULL, -- newest first, with spaces between
    PRIMARY KEY (player, board)
) STRICT;
CREATE INDEX standings_in_order ON standings (board, provisional, bound, player);
