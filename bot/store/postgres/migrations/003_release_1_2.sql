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

CREATE TABLE import_balances (
    import BIGINT NOT NULL REFERENCES imports ON DELETE CASCADE,
    "user" BIGINT NOT NULL,
    chips BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (import, "user")
);
INSERT INTO import_balances
SELECT b.import, CAST(e.value ->> 0 AS BIGINT), CAST(e.value ->> 1 AS BIGINT), e.value ->> 2
FROM import_batches b, json_array_elements(CAST(b.json AS json)) e;
DROP TABLE import_batches;
CREATE INDEX imports_by_guild ON imports (guild);

ALTER TABLE accounts ADD COLUMN unlisted BIGINT NOT NULL DEFAULT 0;
UPDATE accounts SET unlisted = 1
WHERE played_day = 0 AND guild IN (SELECT guild FROM admin_log WHERE kind = 'import')
    AND NOT EXISTS (SELECT 1 FROM seats WHERE account = accounts.id);
DROP INDEX accounts_by_chips;
CREATE INDEX accounts_by_chips ON accounts (guild, (chips + staked) DESC, id) WHERE "user" IS NOT NULL AND unlisted = 0;

ALTER TABLE rounds RENAME COLUMN told TO story_start;
ALTER TABLE sessions RENAME COLUMN rich TO can_embed;
ALTER TABLE leftovers RENAME TO pending_deletions;

-- What `start` remembers. NULL until the player has chosen.
ALTER TABLE accounts ADD COLUMN last_bet bigint;
ALTER TABLE accounts ADD COLUMN plays_in_private bigint;

CREATE TABLE announcements (
    guild BIGINT NOT NULL,
    topic TEXT NOT NULL,
    number BIGINT NOT NULL,
    part BIGINT NOT NULL,
    channel BIGINT NOT NULL,
    expires DOUBLE PRECISION NOT NULL,
    locale TEXT NOT NULL,
    can_embed BIGINT,
    progress TEXT NOT NULL,
    PRIMARY KEY (guild, topic, number, part)
);
CREATE INDEX announcements_waiting ON announcements (expires) WHERE progress = 'waiting';

ALTER TABLE tournaments ADD COLUMN kind TEXT NOT NULL DEFAULT 'tournament';
ALTER TABLE sessions RENAME COLUMN shared TO kind;
ALTER TABLE places RENAME TO table_seats;

UPDATE scores SET accuracy = CAST(correct AS DOUBLE PRECISION) / (decisions + 3) WHERE decisions > 0;
UPDATE scores SET ranked_wins = ranked_wins - automatic.wins
FROM (SELECT t.account, sum(t.wins) AS wins FROM seats t JOIN accounts a ON a.id = t.account
      WHERE t.bet > 0 AND t.wins > 0 AND t.tournament IS NULL AND t.round > a.since_round
      AND (t.idle != 0 OR t.hand_limit IS NOT NULL
           AND a.guild NOT IN (SELECT guild FROM settings WHERE json LIKE '%"mode": "endless"%'))
      GROUP BY t.account) AS automatic
WHERE scores.account = automatic.account AND span = 0;
UPDATE scores SET ranked_wins = ever.ranked_wins FROM scores AS ever
WHERE ever.account = scores.account AND ever.span = 0 AND scores.ranked_wins > ever.ranked_wins;
-- For a change of settings, JSON that gives each one's value before and after.
ALTER TABLE admin_log ADD COLUMN changes TEXT NOT NULL DEFAULT '{}';

-- For a game outside the bot's servers, a shard of the process that last drew it.
ALTER TABLE sessions ADD COLUMN shard bigint NOT NULL DEFAULT 0;
-- A player's practice table. Its stack is no chips, and its hand is no round.
CREATE TABLE practice_tables (
    account BIGINT PRIMARY KEY REFERENCES accounts,
    rules TEXT NOT NULL,
    depth BIGINT NOT NULL,
    chosen_at DOUBLE PRECISION NOT NULL,
    sitting TEXT NOT NULL,
    hand TEXT
);

CREATE TABLE badges (
    account BIGINT NOT NULL REFERENCES accounts,
    name TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    source BIGINT NOT NULL,
    PRIMARY KEY (account, name)
);
ALTER TABLE accounts ADD COLUMN right_run BIGINT NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN ungraded_moves BIGINT NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN felt TEXT NOT NULL DEFAULT 'green';
ALTER TABLE accounts ADD COLUMN card_back TEXT NOT NULL DEFAULT 'ruby';
CREATE INDEX podiums_by_account ON podiums (account);
INSERT INTO badges
SELECT account, name, min(at), 0 FROM (
    SELECT account, 'podium' AS name, at FROM podiums WHERE figure > 0
    UNION ALL SELECT account, 'champion', at FROM podiums WHERE figure > 0 AND place = 1 AND kind = 'tournament'
    UNION ALL SELECT account, 'challenger', finished FROM challenge_tries WHERE finished IS NOT NULL
    UNION ALL SELECT account, 'perfect-ten', finished FROM challenge_tries WHERE finished IS NOT NULL AND correct = 10
) AS won
WHERE account IN (SELECT id FROM accounts WHERE "user" IS NOT NULL) GROUP BY account, name;
ALTER TABLE table_seats ADD COLUMN seated BIGINT NOT NULL DEFAULT 0;
UPDATE table_seats SET seated = 1 WHERE seed IS NOT NULL OR (
    held_in = (SELECT lobby FROM sessions s WHERE s.id = table_seats.session)
    AND session NOT IN (SELECT session FROM table_seats WHERE seed IS NOT NULL));
ALTER TABLE table_seats DROP COLUMN held_in;
ALTER TABLE table_seats ADD COLUMN sat_out BIGINT NOT NULL DEFAULT 0;
ALTER TABLE table_seats ADD COLUMN joined_day BIGINT NOT NULL DEFAULT 0;
ALTER TABLE table_seats ADD COLUMN was_short BIGINT NOT NULL DEFAULT 0;
ALTER TABLE sessions DROP COLUMN held_until;

