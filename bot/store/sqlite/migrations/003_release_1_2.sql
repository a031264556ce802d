-- No statement here reads `rounds` or `ledger`, so the upgrade is quick, and a damaged round cannot stop it.

-- The next secret is no longer stored. It is made from this salt and a key that lasts for one run of the bot.
ALTER TABLE accounts RENAME COLUMN secret TO salt;
ALTER TABLE sessions RENAME COLUMN secret TO salt;
-- The run in which the player last had their next hash.
ALTER TABLE accounts ADD COLUMN hash_run INTEGER NOT NULL DEFAULT 0;

-- A lobby now takes the id of the round before it, which no restore can bring back.
ALTER TABLE sessions RENAME COLUMN next_lobby TO last_lobby;
UPDATE sessions SET last_lobby = lobby - 1;

-- Whether a solo hand is for its player's eyes alone. NULL where an earlier format did not keep that.
-- An open hand that was never shown may have been asked for in private.
ALTER TABLE seats ADD COLUMN private INTEGER;
UPDATE seats SET private = (
    SELECT max(CASE WHEN s.message IS NULL THEN 1 ELSE s.private END) FROM sessions s WHERE s.round = seats.round)
WHERE round IN (SELECT round FROM sessions WHERE shared = 0);

-- What an entrant's missed hands cost beyond their stack. It counts towards their place.
ALTER TABLE entrants ADD COLUMN shortfall INTEGER NOT NULL DEFAULT 0;
UPDATE entrants SET shortfall = 500 * ((SELECT hands FROM tournaments t WHERE t.id = entrants.tournament) - played) - 10000
    - (SELECT coalesce(sum(net), 0) FROM seats s WHERE s.account = entrants.account AND s.tournament = entrants.tournament)
WHERE done = 1 AND stack = 0 AND place IS NULL;
-- A reset or a bar has taken their place, and their buy-in stays in the pool.
ALTER TABLE entrants ADD COLUMN disqualified INTEGER NOT NULL DEFAULT 0;
