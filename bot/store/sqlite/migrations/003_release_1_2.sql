-- Format 3, of release 1.2. No statement here reads the rows of `rounds` or `ledger`, so the upgrade is quick, and a
-- damaged round cannot stop it.


-- == Plainer names ==

ALTER TABLE rounds RENAME COLUMN told TO story_start;
ALTER TABLE sessions RENAME COLUMN rich TO can_embed;
ALTER TABLE leftovers RENAME TO pending_deletions;
ALTER TABLE sessions RENAME COLUMN shared TO kind;
ALTER TABLE places RENAME TO table_seats;


-- == Secrets ==

-- The next secret is no longer stored. It is made from this salt and a key that lasts for one run of the bot.
ALTER TABLE accounts RENAME COLUMN secret TO salt;
ALTER TABLE sessions RENAME COLUMN secret TO salt;

-- The run in which the player last had their next hash.
ALTER TABLE accounts ADD COLUMN hash_run INTEGER NOT NULL DEFAULT 0;


-- == Imports and the admin log ==

-- An import's balances that are yet to be set. Each is a row, so that a player's own can be found and set first.
CREATE TABLE import_balances (
    import INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    user INTEGER NOT NULL,
    chips INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (import, user)
) STRICT, WITHOUT ROWID;
INSERT INTO import_balances
SELECT b.import, json_extract(e.value, '$[0]'), json_extract(e.value, '$[1]'), json_extract(e.value, '$[2]')
FROM import_batches b, json_each(b.json) e;
DROP TABLE import_batches;
CREATE INDEX imports_by_guild ON imports (guild);

-- Left off the board of chips until their first hand. Here, those that an import may have opened.
ALTER TABLE accounts ADD COLUMN unlisted INTEGER NOT NULL DEFAULT 0;
UPDATE accounts SET unlisted = 1
WHERE played_day = 0 AND guild IN (SELECT guild FROM admin_log WHERE kind = 'import')
    AND NOT EXISTS (SELECT 1 FROM seats WHERE account = accounts.id);
DROP INDEX accounts_by_chips;
CREATE INDEX accounts_by_chips ON accounts (guild, chips + staked DESC, id) WHERE user IS NOT NULL AND unlisted = 0;

-- For a change of settings, JSON that gives each one's value before and after.
ALTER TABLE admin_log ADD COLUMN changes TEXT NOT NULL DEFAULT '{}';


-- == Solo hands and practice ==

-- Whether a solo hand is for its player's eyes alone. NULL where an earlier format did not keep that.
-- An open hand that was never shown may have been asked for in private.
ALTER TABLE seats ADD COLUMN private INTEGER;
UPDATE seats SET private = (
    SELECT max(CASE WHEN s.message IS NULL THEN 1 ELSE s.private END) FROM sessions s WHERE s.round = seats.round)
WHERE round IN (SELECT round FROM sessions WHERE kind = 0);

-- What `start` remembers. NULL until the player has chosen.
ALTER TABLE accounts ADD COLUMN last_bet INTEGER;
ALTER TABLE accounts ADD COLUMN plays_in_private INTEGER;

-- For a game outside the bot's servers, a shard of the process that last drew it.
ALTER TABLE sessions ADD COLUMN shard INTEGER NOT NULL DEFAULT 0;

-- A player's practice table. Its stack is no chips, and its hand is no round.
CREATE TABLE practice_tables (
    account INTEGER PRIMARY KEY REFERENCES accounts,
    rules TEXT NOT NULL,
    depth INTEGER NOT NULL,                         -- The percentage of the shoe that is dealt.
    chosen_at REAL NOT NULL,                        -- When those two were last changed, or 0.
    sitting TEXT NOT NULL,
    hand TEXT
) STRICT;


-- == Shared tables ==

-- A lobby now takes the id of the round before it, which no restore can bring back.
ALTER TABLE sessions RENAME COLUMN next_lobby TO last_lobby;
UPDATE sessions SET last_lobby = lobby - 1;

-- A seat at a table is kept from round to round, and no longer held for a few seconds.
ALTER TABLE table_seats ADD COLUMN seated INTEGER NOT NULL DEFAULT 0;
UPDATE table_seats SET seated = 1 WHERE seed IS NOT NULL OR (
    held_in = (SELECT lobby FROM sessions s WHERE s.id = table_seats.session)
    AND session NOT IN (SELECT session FROM table_seats WHERE seed IS NOT NULL));
ALTER TABLE table_seats DROP COLUMN held_in;
ALTER TABLE table_seats ADD COLUMN sat_out INTEGER NOT NULL DEFAULT 0;
ALTER TABLE table_seats ADD COLUMN joined_day INTEGER NOT NULL DEFAULT 0;
ALTER TABLE table_seats ADD COLUMN was_short INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions DROP COLUMN held_until;


-- == Tournaments and duels ==

-- What an entrant's missed hands cost beyond their stack. It counts towards their place.
ALTER TABLE entrants ADD COLUMN shortfall INTEGER NOT NULL DEFAULT 0;
UPDATE entrants SET shortfall = 500 * ((SELECT hands FROM tournaments t WHERE t.id = entrants.tournament) - played) - 10000
    - (SELECT coalesce(sum(net), 0) FROM seats s WHERE s.account = entrants.account AND s.tournament = entrants.tournament)
WHERE done = 1 AND stack = 0 AND place IS NULL;

-- A reset or a bar has taken their place, and their buy-in stays in the pool.
ALTER TABLE entrants ADD COLUMN disqualified INTEGER NOT NULL DEFAULT 0;

-- Cups and duels are stored as tournaments too.
ALTER TABLE tournaments ADD COLUMN kind TEXT NOT NULL DEFAULT 'tournament';

-- How much sooner a tournament is to end, since only absent entrants are left.
ALTER TABLE tournaments ADD COLUMN cut_seconds REAL NOT NULL DEFAULT 0;

-- How many had a place, and how many share a medal but had no room on the podium. Small tournaments are not listed.
ALTER TABLE podiums ADD COLUMN players INTEGER NOT NULL DEFAULT 0;
ALTER TABLE podiums ADD COLUMN left_out INTEGER NOT NULL DEFAULT 0;
UPDATE podiums SET players = (SELECT count(place) FROM entrants e WHERE e.tournament = podiums.number),
    left_out = (SELECT count(*) FROM entrants e WHERE e.tournament = podiums.number AND e.place <= 3)
        - (SELECT count(*) FROM podiums p WHERE p.guild = podiums.guild AND p.kind = 'tournament' AND p.number = podiums.number)
WHERE kind = 'tournament';
DROP INDEX podiums_by_time;
CREATE INDEX podiums_by_time ON podiums (guild, at) WHERE position = 0 AND (kind <> 'tournament' OR players >= 5);

-- Whom an open duel's owner has challenged. They need no account until they accept.
ALTER TABLE sessions ADD COLUMN rival INTEGER;
ALTER TABLE sessions ADD COLUMN rival_name TEXT NOT NULL DEFAULT '';
CREATE INDEX open_duels ON sessions (guild, channel) WHERE kind = 3 AND ended = 0;


-- == The weekly cup ==

-- A cup's terms and stacks are those of a tournament, and bot/store/cups.py explains what it adds.
CREATE TABLE cups (
    guild INTEGER NOT NULL,
    week INTEGER NOT NULL,
    id INTEGER NOT NULL REFERENCES tournaments,
    players INTEGER NOT NULL,
    placed INTEGER NOT NULL,
    closed INTEGER NOT NULL,
    PRIMARY KEY (guild, week)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX cups_by_id ON cups (id);
CREATE INDEX open_cups ON cups (week) WHERE closed = 0;

CREATE TABLE cup_tries (
    cup INTEGER NOT NULL REFERENCES tournaments,
    account INTEGER NOT NULL REFERENCES accounts,
    status INTEGER NOT NULL,
    total INTEGER NOT NULL,
    cost INTEGER NOT NULL,
    PRIMARY KEY (cup, account)
) STRICT, WITHOUT ROWID;
CREATE INDEX cup_standings ON cup_tries (cup, status DESC, total DESC, cost, account);
CREATE INDEX cup_sharpest ON cup_tries (cup, status, cost, total DESC, account);

-- The cup now names each week's champion. Format 2 kept a week's podium only once someone played in a later one.
INSERT INTO podiums (guild, kind, number, position, at, place, account, figure, prize)
SELECT guild, 'week', period, nth - 1, (period * 7 + 4) * 86400, place, account, net, 0 FROM (
    SELECT s.guild, s.period, s.account, s.net,
        rank() OVER (PARTITION BY s.guild ORDER BY s.net DESC, s.margin DESC) AS place,
        row_number() OVER (PARTITION BY s.guild ORDER BY s.net DESC, s.margin DESC, s.account) AS nth
    FROM (SELECT guild, max(period) AS period FROM totals WHERE span = 1 AND guild != 0 GROUP BY guild) latest
    JOIN scores s ON s.guild = latest.guild AND s.span = 1 AND s.period = latest.period
    JOIN accounts a ON a.id = s.account AND a.barred = 0
    WHERE latest.period < (CAST(strftime('%s', 'now') AS INTEGER) / 86400 + 3) / 7 AND NOT EXISTS (
        SELECT 1 FROM podiums p WHERE p.guild = latest.guild AND p.kind = 'week' AND p.number = latest.period)
) ranked WHERE place <= 3 AND nth <= 10;


-- == Leaderboards ==

-- The board of accuracy counts three more misses for everyone: see bot/store/scores.py.
UPDATE scores SET accuracy = CAST(correct AS DOUBLE PRECISION) / (decisions + 3) WHERE decisions > 0;

-- The board of wins now leaves out automatic hands for chips too. In `endless`, a limit is mostly a move.
UPDATE scores SET ranked_wins = ranked_wins - automatic.wins
FROM (SELECT t.account, sum(t.wins) AS wins FROM seats t JOIN accounts a ON a.id = t.account
      WHERE t.bet > 0 AND t.wins > 0 AND t.tournament IS NULL AND t.round > a.since_round
      AND (t.idle != 0 OR t.hand_limit IS NOT NULL
           AND a.guild NOT IN (SELECT guild FROM settings WHERE json LIKE '%"mode": "endless"%'))
      GROUP BY t.account) AS automatic
WHERE scores.account = automatic.account AND span = 0;

UPDATE scores SET ranked_wins = ever.ranked_wins FROM scores AS ever
WHERE ever.account = scores.account AND ever.span = 0 AND scores.ranked_wins > ever.ranked_wins;


-- == Badges ==

-- A badge that a player has earned. `source` is the round or the contest whose result names it, or 0.
-- It is -1 while it waits for the player's next result.
CREATE TABLE badges (
    account INTEGER NOT NULL REFERENCES accounts,
    name TEXT NOT NULL,
    at REAL NOT NULL,
    source INTEGER NOT NULL,
    PRIMARY KEY (account, name)
) STRICT, WITHOUT ROWID;

-- Right moves in a row, in the rounds that have been graded, and the moves that wait for that.
ALTER TABLE accounts ADD COLUMN right_run INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN ungraded_moves INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN felt TEXT NOT NULL DEFAULT 'green';
ALTER TABLE accounts ADD COLUMN card_back TEXT NOT NULL DEFAULT 'ruby';
CREATE INDEX podiums_by_account ON podiums (account);

-- Trophies that were won before there were badges. The week's title was what the cup is now.
INSERT INTO badges
SELECT account, name, min(at), 0 FROM (
    SELECT account, 'podium' AS name, at FROM podiums WHERE figure > 0 OR kind = 'tournament'
    UNION ALL SELECT account, 'champion', at FROM podiums WHERE place = 1 AND kind = 'tournament'
    UNION ALL SELECT account, 'cup', at FROM podiums WHERE figure > 0 AND place = 1 AND kind = 'week'
    UNION ALL SELECT account, 'challenger', finished FROM challenge_tries WHERE finished IS NOT NULL
    UNION ALL SELECT account, 'perfect-ten', finished FROM challenge_tries WHERE finished IS NOT NULL AND correct = 10
) AS won
WHERE account IN (SELECT id FROM accounts WHERE "user" IS NOT NULL) GROUP BY account, name;


-- == Statements and the owner's report ==

-- Where chips came from. bot/store/chip_entries.py explains these, and how the older ledger is read in later.
CREATE TABLE chip_entries (
    account INTEGER NOT NULL REFERENCES accounts,
    id INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    at REAL NOT NULL,
    source TEXT NOT NULL,
    amount INTEGER NOT NULL,
    PRIMARY KEY (account, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE chip_totals (
    guild INTEGER NOT NULL,
    source TEXT NOT NULL,
    amount INTEGER NOT NULL,
    PRIMARY KEY (guild, source)
) STRICT, WITHOUT ROWID;
INSERT INTO chip_entries SELECT a.id, 0, a.guild, 0, 'earlier', a.chips + a.staked - coalesce(s.net, 0)
FROM accounts a LEFT JOIN scores s ON s.account = a.id AND s.span = 0 WHERE a."user" IS NOT NULL;
INSERT INTO chip_totals SELECT guild, source, sum(amount) FROM chip_entries WHERE guild != 0 GROUP BY guild, source;
INSERT INTO meta SELECT 'entries_before', X'' WHERE EXISTS (SELECT 1 FROM chip_entries);

CREATE TRIGGER ledger_adds_entry AFTER INSERT ON ledger WHEN new.kind NOT IN ('stake', 'payout', 'reset', 'forget') BEGIN
    INSERT INTO chip_entries
    SELECT id, new.id, guild, new.at, new.kind, new.chips + new.staked FROM accounts
    WHERE id = new.account AND user IS NOT NULL;
END;

CREATE TRIGGER chip_totals_gain AFTER INSERT ON chip_entries WHEN new.guild != 0 BEGIN
    INSERT INTO chip_totals VALUES (new.guild, new.source, new.amount)
    ON CONFLICT (guild, source) DO UPDATE SET amount = chip_totals.amount + new.amount;
END;

CREATE TRIGGER chip_totals_lose AFTER DELETE ON chip_entries WHEN old.guild != 0 BEGIN
    UPDATE chip_totals SET amount = amount - old.amount WHERE guild = old.guild AND source = old.source;
END;

-- How many played each day: see bot/store/activity.py. The last two weeks are counted from the ids of rounds,
-- which are milliseconds since day 20454 began.
CREATE TABLE activity (
    guild INTEGER NOT NULL,
    day INTEGER NOT NULL,
    players INTEGER NOT NULL,
    newcomers INTEGER NOT NULL,
    first_this_week INTEGER NOT NULL,
    PRIMARY KEY (guild, day)
) STRICT, WITHOUT ROWID;

ALTER TABLE accounts ADD COLUMN active_day INTEGER NOT NULL DEFAULT 0;
UPDATE accounts SET active_day = coalesce(20454 + (SELECT max(round) FROM seats WHERE account = accounts.id) / 86400000, 0)
WHERE "user" IS NOT NULL;
INSERT INTO activity
SELECT guild, day, count(*), count(*) - count(day_before),
       count(*) - count(CASE WHEN (day_before + 3) / 7 = (day + 3) / 7 THEN 1 END)
FROM (SELECT a.guild, 20454 + d.number AS day,
             20454 + (SELECT max(round) FROM seats WHERE account = a.id AND round < d.number * 86400000) / 86400000
             AS day_before
      FROM (SELECT DISTINCT account, round / 86400000 AS number FROM seats
            WHERE round >= 86400000 AND round >= ((SELECT max(round) FROM seats) / 86400000 - 14) * 86400000) d
      JOIN accounts a ON a.id = d.account WHERE a.guild != 0) played
GROUP BY guild, day;

CREATE TRIGGER activity_counts AFTER UPDATE OF active_day ON accounts WHEN new.guild != 0 AND new.active_day != 0 BEGIN
    INSERT INTO activity VALUES (new.guild, new.active_day, 1, CASE WHEN old.active_day = 0 THEN 1 ELSE 0 END,
                                 CASE WHEN (old.active_day + 3) / 7 = (new.active_day + 3) / 7 THEN 0 ELSE 1 END)
    ON CONFLICT (guild, day) DO UPDATE SET
        players = activity.players + 1, newcomers = activity.newcomers + excluded.newcomers,
        first_this_week = activity.first_this_week + excluded.first_this_week;
END;


-- == Announcements, game night and the recap ==

-- Messages that the bot posts unasked. bot/store/announcements.py explains the columns.
CREATE TABLE announcements (
    guild INTEGER NOT NULL,
    topic TEXT NOT NULL,
    number INTEGER NOT NULL,
    part INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    expires REAL NOT NULL,
    locale TEXT NOT NULL,
    can_embed INTEGER,
    progress TEXT NOT NULL,
    moved_at REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (guild, topic, number, part)
) STRICT, WITHOUT ROWID;
CREATE INDEX announcements_waiting ON announcements (expires) WHERE progress = 'waiting';
CREATE INDEX announcements_sending ON announcements (moved_at) WHERE progress = 'sending';

-- A server's weekly tournament. bot/store/game_nights.py explains the columns.
CREATE TABLE game_nights (
    guild INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL,
    locale TEXT NOT NULL,
    weekday INTEGER NOT NULL,
    minute INTEGER NOT NULL,
    zone TEXT NOT NULL,
    hands INTEGER NOT NULL,
    buy_in INTEGER NOT NULL,
    role INTEGER,
    host INTEGER NOT NULL REFERENCES accounts,
    starts_at REAL NOT NULL,
    due_at REAL NOT NULL,
    skipped_at REAL,
    channel_deleted INTEGER NOT NULL
) STRICT;
CREATE INDEX game_nights_by_time ON game_nights (due_at);

-- Where a server's weekly recap goes, and the next week that is to have one.
CREATE TABLE casino_channels (
    guild INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL,
    locale TEXT NOT NULL,
    week INTEGER NOT NULL,
    channel_deleted INTEGER NOT NULL
) STRICT;
CREATE INDEX casino_channels_by_week ON casino_channels (week, guild);

-- Each player's rarest public hand of a week, for its recap.
CREATE TABLE rare_hands (
    account INTEGER NOT NULL REFERENCES accounts,
    week INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    round INTEGER NOT NULL,
    rarity INTEGER NOT NULL,
    feat TEXT NOT NULL,
    cards TEXT NOT NULL,
    PRIMARY KEY (account, week)
) STRICT, WITHOUT ROWID;
CREATE INDEX rare_hands_by_rarity ON rare_hands (guild, week, rarity DESC, round);
