-- Format 1: the tables of sqlite-1.sql, which says what they mean. Indexed text is compared as bytes,
-- which is quick, and which no upgrade of the system's locales can change.

CREATE TABLE parlor_format (format BIGINT NOT NULL);
INSERT INTO parlor_format VALUES (0);

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE sessions (
    number     BIGINT PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    id         TEXT COLLATE "C" NOT NULL UNIQUE,
    kind       TEXT NOT NULL,
    owner      BIGINT,
    created_at BIGINT NOT NULL,
    deadline   BIGINT,
    touched_at BIGINT NOT NULL,
    header     TEXT NOT NULL
);
CREATE INDEX sessions_by_age ON sessions (touched_at);

CREATE TABLE events (
    session BIGINT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    turn    BIGINT NOT NULL,
    made_at BIGINT NOT NULL,
    move    TEXT NOT NULL,
    request TEXT NOT NULL,
    reply   TEXT NOT NULL,
    PRIMARY KEY (session, turn)
);

CREATE TABLE jobs (
    session      BIGINT PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
    client       TEXT NOT NULL,
    progress     DOUBLE PRECISION NOT NULL DEFAULT 0,
    attempts     BIGINT NOT NULL DEFAULT 0,
    lease        BIGINT NOT NULL DEFAULT 0,
    leased_until BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE players (
    number      BIGINT PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    name        TEXT NOT NULL,
    folded_name TEXT COLLATE "C" NOT NULL UNIQUE,
    key_id      TEXT COLLATE "C" NOT NULL UNIQUE,
    idle_since  BIGINT
);
CREATE INDEX players_by_idleness ON players (idle_since) WHERE idle_since IS NOT NULL;

CREATE TABLE results (
    number     BIGINT PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    session_id TEXT COLLATE "C" NOT NULL UNIQUE,
    player     BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    board      TEXT COLLATE "C" NOT NULL,
    open_until BIGINT,
    games      BIGINT NOT NULL DEFAULT 0,
    total      BIGINT NOT NULL DEFAULT 0,
    squares    BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX results_by_player ON results (player, board, number);
CREATE UNIQUE INDEX one_open_result ON results (player, board) WHERE open_until IS NOT NULL;
CREATE INDEX results_by_deadline ON results (open_until) WHERE open_until IS NOT NULL;

CREATE TABLE standings (
    player      BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    board       TEXT COLLATE "C" NOT NULL,
    provisional BIGINT NOT NULL,
    bound       DOUBLE PRECISION NOT NULL,
    mean        DOUBLE PRECISION NOT NULL,
    margin      DOUBLE PRECISION NOT NULL,
    games       BIGINT NOT NULL,
    session_ids TEXT NOT NULL,
    PRIMARY KEY (player, board)
);
CREATE INDEX standings_in_order ON standings (board, provisional, bound, player);
