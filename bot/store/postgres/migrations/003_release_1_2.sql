-- SQLite's migration of the same name explains each change.

ALTER TABLE installation DROP COLUMN table_ids;
DROP FUNCTION new_secret;

ALTER TABLE accounts RENAME COLUMN secret TO salt;
ALTER TABLE sessions RENAME COLUMN secret TO salt;
ALTER TABLE accounts ADD COLUMN hash_run BIGINT NOT NULL DEFAULT 0;

ALTER TABLE sessions RENAME COLUMN next_lobby TO last_lobby;
UPDATE sessions SET last_lobby = lobby - 1;

ALTER TABLE seats ADD COLUMN private BIGINT;
UPDATE seats SET private = (
    SELECT max(CASE WHEN s.message IS NULL THEN 1 ELSE s.private END) FROM sessions s WHERE s.round = seats.round)
WHERE round IN (SELECT round FROM sessions WHERE shared = 0);

ALTER TABLE entrants ADD COLUMN shortfall BIGINT NOT NULL DEFAULT 0;
UPDATE entrants SET shortfall = 500 * ((SELECT hands FROM tournaments t WHERE t.id = entrants.tournament) - played) - 10000
    - (SELECT coalesce(sum(net), 0) FROM seats s WHERE s.account = entrants.account AND s.tournament = entrants.tournament)
WHERE done = 1 AND stack = 0 AND place IS NULL;
ALTER TABLE entrants ADD COLUMN disqualified BIGINT NOT NULL DEFAULT 0;
