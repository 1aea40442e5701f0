-- Format 3: the changes of sqlite-3.sql, which says what they mean. JSON is read by pattern, since
-- one damaged row would fail a cast, and the whole upgrade with it.

UPDATE sessions
SET player = owner, summary = '{"cards":' || substring(header FROM '"cards":([0-9])') || '}'
WHERE owner IS NOT NULL AND player IS NULL;

CREATE TEMP TABLE ended AS
SELECT number, id, kind, player, turn, made_at,
       substring(reply FROM '"status":"([a-z]+)"') AS status,
       coalesce(substring(reply FROM '"score":(\{[^]{}]*\})'),
                substring(reply FROM '"score":(\{[^]]*\]\})')) AS score
FROM sessions, LATERAL (SELECT turn, made_at, reply FROM events WHERE session = number
                        ORDER BY turn DESC LIMIT 1) last
WHERE ending IS NULL AND coalesce(player, deadline, reserved) IS NOT NULL
  AND substring(reply FROM '"status":"([a-z]+)"') <> 'active';

UPDATE sessions SET ending = ended.status, score = ended.score, reserved = NULL
FROM ended WHERE ended.number = sessions.number;

UPDATE entries SET status = ended.status, turn = ended.turn,
    place = CASE ended.status WHEN 'won' THEN 0 ELSE 2 END,
    score = CASE WHEN ended.status <> 'won' THEN 0 WHEN kind = 'card_game' THEN ended.turn
                 ELSE (SELECT sum(CASE move WHEN 'gardens' THEN 1 WHEN 'guesses' THEN 2 ELSE 3 END) - 2
                       FROM events WHERE session = ended.number) END
FROM ended WHERE ended.id = entries.id AND place = 1 AND coalesce(counts_until > made_at, TRUE);

INSERT INTO tallies (player, kind, played, won)
SELECT player, kind, count(*), count(*) FILTER (WHERE status = 'won') FROM ended
WHERE kind = 'garden_game' AND player IN (SELECT number FROM players) GROUP BY player, kind
ON CONFLICT (player, kind)
DO UPDATE SET played = tallies.played + excluded.played, won = tallies.won + excluded.won;

DROP TABLE ended;

ALTER TABLE sessions RENAME COLUMN owner TO is_ranked;
ALTER TABLE sessions ADD COLUMN is_parent BIGINT, ADD COLUMN status TEXT;
UPDATE sessions SET is_ranked = 1 WHERE is_ranked IS NOT NULL;
UPDATE sessions SET is_parent = 1 WHERE kind = 'contest';
UPDATE sessions SET status = 'queued' WHERE number IN (SELECT session FROM jobs);

DROP INDEX sessions_reserving, sessions_by_deadline;
CREATE INDEX sessions_reserving ON sessions (created_at, reserved) WHERE reserved IS NOT NULL;
CREATE INDEX sessions_by_deadline ON sessions (deadline, number)
    WHERE deadline IS NOT NULL AND ending IS NULL;

CREATE TABLE seats (
    number  BIGINT PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    id      TEXT COLLATE "C" NOT NULL UNIQUE,
    session BIGINT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    seat    BIGINT NOT NULL,
    player  BIGINT,
    UNIQUE (session, seat)
);
CREATE INDEX seats_by_player ON seats (player, session) WHERE player IS NOT NULL;

ALTER TABLE events    ADD COLUMN seat BIGINT;
ALTER TABLE creations ADD COLUMN seat BIGINT REFERENCES seats ON DELETE CASCADE;
CREATE INDEX creations_by_seat ON creations (seat) WHERE seat IS NOT NULL;

ALTER TABLE entries ADD COLUMN games BIGINT, ADD COLUMN squares BIGINT, ADD COLUMN best_case BIGINT;
DROP INDEX entries_by_player;

INSERT INTO entries (id, board, player, status, place, score, finish, games, squares)
SELECT session_id, board || '/results', player,
       CASE WHEN open_until IS NULL THEN 'finished' ELSE 'active' END,
       CASE WHEN open_until IS NULL THEN 0 ELSE 1 END, total, 0, games, squares
FROM results ORDER BY number;

INSERT INTO entries (id, board, player, status, place, score, best_case, finish, detail)
SELECT board || '/' || player, board, player, 'won', 0,
       (provisional << 61) + (round(bound * (1 << 30))::bigint << 24) + player % (1 << 24),
       (provisional << 61) + (round((mean - margin) * (1 << 30))::bigint << 24), 0,
       (SELECT json_build_object('games', standings.games, 'total', sum(total),
                                 'squares', sum(squares), 'ids', string_to_array(session_ids, ' '))
        FROM results WHERE player = standings.player AND board = standings.board
                       AND strpos(session_ids, session_id) > 0)::text
FROM standings;

DROP TABLE standings, results;
CREATE INDEX entries_by_player ON entries (player, board, number) WHERE player IS NOT NULL;
CREATE UNIQUE INDEX one_entry_each ON entries (player, board)
    WHERE player IS NOT NULL AND name IS NULL AND games IS NULL;
CREATE INDEX entries_by_best_case ON entries (board, best_case) WHERE best_case IS NOT NULL;

ALTER TABLE entries ADD COLUMN sha256 TEXT COLLATE "C";
UPDATE entries SET sha256 = substring(detail FROM '"sha256":"([0-9a-f]+)"')
WHERE detail LIKE '%"sha256"%';
CREATE INDEX entries_by_sha256 ON entries (board, sha256, finish) WHERE sha256 IS NOT NULL;

CREATE TABLE house_marks (
    board  TEXT COLLATE "C" PRIMARY KEY,
    detail TEXT NOT NULL
);

CREATE TABLE merged_keys (
    key_id TEXT COLLATE "C" PRIMARY KEY,
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE
);
CREATE INDEX merged_keys_by_player ON merged_keys (player);

ALTER TABLE entries ADD COLUMN has_own_name BIGINT;
ALTER TABLE entries ADD COLUMN players_only BIGINT;
ALTER TABLE entries ADD COLUMN is_adopted   BIGINT;
UPDATE entries SET has_own_name = 1
WHERE folded_name = (SELECT folded_name FROM players WHERE number = player);
UPDATE entries SET players_only = 1
WHERE board IN (SELECT id FROM sessions WHERE is_parent = 1 AND header LIKE '%"players_only":true%');
UPDATE entries SET player = players.number, is_adopted = 1
FROM sessions JOIN players ON players.number = sessions.player
WHERE sessions.id = entries.id AND entries.player IS NULL;

DROP INDEX entries_by_name;
CREATE INDEX entries_by_name ON entries (board, folded_name) WHERE folded_name IS NOT NULL;
INSERT INTO settings (name, value) SELECT 'refold_names', ''
WHERE EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM entries);

ALTER TABLE sessions ADD COLUMN ended_by TEXT;
UPDATE sessions SET ended_by = CASE
    WHEN parent IS NULL THEN 'deadline'
    WHEN deadline < (SELECT deadline FROM sessions contest WHERE contest.id = sessions.parent)
    THEN 'struck' WHEN ending IS NOT NULL THEN 'contest_closed' END
WHERE CASE WHEN ending IS NULL THEN parent IS NOT NULL ELSE ending = 'resigned' AND
           deadline <= (SELECT max(made_at) FROM events WHERE session = sessions.number) END;
