-- Format 3. No node of an earlier format runs beside it.

-- What a 1.0 node wrote into a store of format 2 is completed: whose a ranked match is, and how the
-- sessions ended that others wait to hear of.
UPDATE sessions SET player = owner, summary = json_object('cards', header ->> '$.options.cards')
WHERE owner IS NOT NULL AND player IS NULL AND json_valid(header);

CREATE TEMP TABLE ended AS
SELECT number, id, kind, player, turn, made_at, reply ->> 'status' AS status,
       reply -> 'score' AS score
FROM sessions JOIN events ON session = number
WHERE ending IS NULL AND coalesce(player, deadline, reserved) IS NOT NULL
  AND turn = (SELECT max(turn) FROM events WHERE session = number)
  AND CASE WHEN json_valid(reply) THEN reply ->> 'status' <> 'active' END;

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

-- `deadline` is now when a session's next move falls due, whichever move that is.
ALTER TABLE sessions RENAME COLUMN owner TO is_ranked; -- 1 if every move changes its entry, or null
ALTER TABLE sessions ADD COLUMN is_parent INTEGER;     -- 1 if others are entered for it, or null
ALTER TABLE sessions ADD COLUMN status    TEXT;        -- while it is in play; null is 'active'
UPDATE sessions SET is_ranked = 1 WHERE is_ranked IS NOT NULL;
UPDATE sessions SET is_parent = 1 WHERE kind = 'contest';
UPDATE sessions SET status = 'queued' WHERE number IN (SELECT session FROM jobs);

DROP INDEX sessions_reserving;
CREATE INDEX sessions_reserving ON sessions (created_at, reserved) WHERE reserved IS NOT NULL;

-- Those who have sat down in another's session. Its owner's seat is the session's own row.
CREATE TABLE seats (
    number  INTEGER PRIMARY KEY,
    id      TEXT NOT NULL UNIQUE, -- the hash of the seat's token
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    seat    INTEGER NOT NULL,     -- as the session's kind numbers them
    player  INTEGER,              -- that player may since have gone
    UNIQUE (session, seat)
) STRICT;
CREATE INDEX seats_by_player ON seats (player, session) WHERE player IS NOT NULL;

ALTER TABLE events    ADD COLUMN seat INTEGER; -- null for the owner's move, or one that fell due
ALTER TABLE creations ADD COLUMN seat INTEGER REFERENCES seats ON DELETE CASCADE;
CREATE INDEX creations_by_seat ON creations (seat) WHERE seat IS NOT NULL;

-- Ranked matches become entries, as tables/form.c describes.
ALTER TABLE entries ADD COLUMN games     INTEGER; -- of a result, whose `score` is their sum
ALTER TABLE entries ADD COLUMN squares   INTEGER; -- the sum of their squares
ALTER TABLE entries ADD COLUMN best_case INTEGER; -- where `score` is uncertain: the least it may be
DROP INDEX entries_by_player;

INSERT INTO entries (id, board, player, status, place, score, finish, games, squares)
SELECT session_id, board || '/results', player,
       CASE WHEN open_until IS NULL THEN 'finished' ELSE 'active' END,
       CASE WHEN open_until IS NULL THEN 0 ELSE 1 END, total, 0, games, squares
FROM results ORDER BY number;

INSERT INTO entries (id, board, player, status, place, score, best_case, finish, detail)
SELECT board || '/' || player, board, player, 'won', 0,
       (provisional << 61) + (CAST(round(bound * (1 << 30)) AS INTEGER) << 24) + player % (1 << 24),
       (provisional << 61) + (CAST(round((mean - margin) * (1 << 30)) AS INTEGER) << 24), 0,
       (SELECT json_object('games', standings.games, 'total', sum(total), 'squares', sum(squares),
                           'ids', json('["' || replace(session_ids, ' ', '","') || '"]'))
        FROM results WHERE player = standings.player AND board = standings.board
                       AND instr(session_ids, session_id))
FROM standings;

DROP TABLE standings;
DROP TABLE results;
CREATE INDEX entries_by_player ON entries (player, board, number) WHERE player IS NOT NULL;
CREATE UNIQUE INDEX one_entry_each ON entries (player, board)
    WHERE player IS NOT NULL AND name IS NULL AND games IS NULL;
CREATE INDEX entries_by_best_case ON entries (board, best_case) WHERE best_case IS NOT NULL;

-- The hash of what was submitted, so that a copy can be named.
ALTER TABLE entries ADD COLUMN sha256 TEXT;
UPDATE entries SET sha256 = detail ->> 'sha256' WHERE detail LIKE '%"sha256"%' AND json_valid(detail);
CREATE INDEX entries_by_sha256 ON entries (board, sha256, finish) WHERE sha256 IS NOT NULL;

-- What the house scores on a board, where that takes long to work out.
CREATE TABLE house_marks (
    board  TEXT PRIMARY KEY,
    detail TEXT NOT NULL -- JSON
) STRICT;

-- A player who was two has the keys of both.
CREATE TABLE merged_keys (
    key_id TEXT PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
) STRICT;
CREATE INDEX merged_keys_by_player ON merged_keys (player);

-- Of a row in a contest. Each is 1 or null.
ALTER TABLE entries ADD COLUMN has_own_name INTEGER; -- it follows its player's name
ALTER TABLE entries ADD COLUMN players_only INTEGER; -- as its contest is
ALTER TABLE entries ADD COLUMN is_adopted   INTEGER; -- it is its player's, but was not that one's try
UPDATE entries SET has_own_name = 1
WHERE folded_name = (SELECT folded_name FROM players WHERE number = player);
UPDATE entries SET players_only = 1
WHERE board IN (SELECT id FROM sessions WHERE is_parent = 1 AND header LIKE '%"players_only":true%');
UPDATE entries SET player = players.number, is_adopted = 1
FROM sessions JOIN players ON players.number = sessions.player
WHERE sessions.id = entries.id AND entries.player IS NULL;

-- Names are now folded in every script, which tables/names.c does, so old ones may fold alike.
DROP INDEX entries_by_name;
CREATE INDEX entries_by_name ON entries (board, folded_name) WHERE folded_name IS NOT NULL;
INSERT INTO settings (name, value) SELECT 'refold_names', ''
WHERE EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM entries);

-- What ended a session whose deadline came first. 'struck' is written ahead, with that deadline.
ALTER TABLE sessions ADD COLUMN ended_by TEXT;
UPDATE sessions SET ended_by = CASE
    WHEN parent IS NULL THEN 'deadline'
    WHEN deadline < (SELECT deadline FROM sessions contest WHERE contest.id = sessions.parent)
    THEN 'struck' WHEN ending IS NOT NULL THEN 'contest_closed' END
WHERE CASE WHEN ending IS NULL THEN parent IS NOT NULL ELSE ending = 'resigned' AND
           deadline <= (SELECT max(made_at) FROM events WHERE session = sessions.number) END;
