-- Format 3, of release 1.2. SQLite's migration of the same name has the same sections, and explains each change.


-- == Plainer names ==

ALTER TABLE rounds RENAME COLUMN told TO story_start;
ALTER TABLE sessions RENAME COLUMN rich TO can_embed;
ALTER TABLE leftovers RENAME TO pending_deletions;
ALTER TABLE sessions RENAME COLUMN shared TO kind;
ALTER TABLE places RENAME TO table_seats;


-- == Secrets ==

DROP FUNCTION new_secret;
ALTER TABLE accounts RENAME COLUMN secret TO salt;
ALTER TABLE sessions RENAME COLUMN secret TO salt;
ALTER TABLE accounts ADD COLUMN hash_run BIGINT NOT NULL DEFAULT 0;


-- == Imports and the admin log ==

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
ALTER TABLE admin_log ADD COLUMN changes TEXT NOT NULL DEFAULT '{}';


-- == Solo hands and practice ==

ALTER TABLE seats ADD COLUMN private BIGINT;
UPDATE seats SET private = (
    SELECT max(CASE WHEN s.message IS NULL THEN 1 ELSE s.private END) FROM sessions s WHERE s.round = seats.round)
WHERE round IN (SELECT round FROM sessions WHERE kind = 0);
ALTER TABLE accounts ADD COLUMN last_bet BIGINT;
ALTER TABLE accounts ADD COLUMN plays_in_private BIGINT;
ALTER TABLE sessions ADD COLUMN shard BIGINT NOT NULL DEFAULT 0;

CREATE TABLE practice_tables (
    account BIGINT PRIMARY KEY REFERENCES accounts,
    rules TEXT NOT NULL,
    depth BIGINT NOT NULL,
    chosen_at DOUBLE PRECISION NOT NULL,
    sitting TEXT NOT NULL,
    hand TEXT
);


-- == Shared tables ==

ALTER TABLE installation DROP COLUMN table_ids;
ALTER TABLE sessions RENAME COLUMN next_lobby TO last_lobby;
UPDATE sessions SET last_lobby = lobby - 1;
ALTER TABLE table_seats ADD COLUMN seated BIGINT NOT NULL DEFAULT 0;
UPDATE table_seats SET seated = 1 WHERE seed IS NOT NULL OR (
    held_in = (SELECT lobby FROM sessions s WHERE s.id = table_seats.session)
    AND session NOT IN (SELECT session FROM table_seats WHERE seed IS NOT NULL));
ALTER TABLE table_seats DROP COLUMN held_in;
ALTER TABLE table_seats ADD COLUMN sat_out BIGINT NOT NULL DEFAULT 0;
ALTER TABLE table_seats ADD COLUMN joined_day BIGINT NOT NULL DEFAULT 0;
ALTER TABLE table_seats ADD COLUMN was_short BIGINT NOT NULL DEFAULT 0;
ALTER TABLE sessions DROP COLUMN held_until;


-- == Tournaments and duels ==

ALTER TABLE entrants ADD COLUMN shortfall BIGINT NOT NULL DEFAULT 0;
UPDATE entrants SET shortfall = 500 * ((SELECT hands FROM tournaments t WHERE t.id = entrants.tournament) - played) - 10000
    - (SELECT coalesce(sum(net), 0) FROM seats s WHERE s.account = entrants.account AND s.tournament = entrants.tournament)
WHERE done = 1 AND stack = 0 AND place IS NULL;
ALTER TABLE entrants ADD COLUMN disqualified BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN kind TEXT NOT NULL DEFAULT 'tournament';
ALTER TABLE tournaments ADD COLUMN cut_seconds DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE podiums ADD COLUMN players BIGINT NOT NULL DEFAULT 0;
ALTER TABLE podiums ADD COLUMN left_out BIGINT NOT NULL DEFAULT 0;
UPDATE podiums SET players = (SELECT count(place) FROM entrants e WHERE e.tournament = podiums.number),
    left_out = (SELECT count(*) FROM entrants e WHERE e.tournament = podiums.number AND e.place <= 3)
        - (SELECT count(*) FROM podiums p WHERE p.guild = podiums.guild AND p.kind = 'tournament' AND p.number = podiums.number)
WHERE kind = 'tournament';
DROP INDEX podiums_by_time;
CREATE INDEX podiums_by_time ON podiums (guild, at) WHERE position = 0 AND (kind <> 'tournament' OR players >= 5);
ALTER TABLE sessions ADD COLUMN rival BIGINT;
ALTER TABLE sessions ADD COLUMN rival_name TEXT NOT NULL DEFAULT '';
CREATE INDEX open_duels ON sessions (guild, channel) WHERE kind = 3 AND ended = 0;


-- == The weekly cup ==

CREATE TABLE cups (
    guild BIGINT NOT NULL,
    week BIGINT NOT NULL,
    id BIGINT NOT NULL REFERENCES tournaments,
    players BIGINT NOT NULL,
    placed BIGINT NOT NULL,
    closed BIGINT NOT NULL,
    PRIMARY KEY (guild, week)
);
CREATE UNIQUE INDEX cups_by_id ON cups (id);
CREATE INDEX open_cups ON cups (week) WHERE closed = 0;

CREATE TABLE cup_tries (
    cup BIGINT NOT NULL REFERENCES tournaments,
    account BIGINT NOT NULL REFERENCES accounts,
    status BIGINT NOT NULL,
    total BIGINT NOT NULL,
    cost BIGINT NOT NULL,
    PRIMARY KEY (cup, account)
);
CREATE INDEX cup_standings ON cup_tries (cup, status DESC, total DESC, cost, account);
CREATE INDEX cup_sharpest ON cup_tries (cup, status, cost, total DESC, account);
INSERT INTO podiums (guild, kind, number, position, at, place, account, figure, prize)
SELECT guild, 'week', period, nth - 1, (period * 7 + 4) * 86400, place, account, net, 0 FROM (
    SELECT s.guild, s.period, s.account, s.net,
        rank() OVER (PARTITION BY s.guild ORDER BY s.net DESC, s.margin DESC) AS place,
        row_number() OVER (PARTITION BY s.guild ORDER BY s.net DESC, s.margin DESC, s.account) AS nth
    FROM (SELECT guild, max(period) AS period FROM totals WHERE span = 1 AND guild != 0 GROUP BY guild) latest
    JOIN scores s ON s.guild = latest.guild AND s.span = 1 AND s.period = latest.period
    JOIN accounts a ON a.id = s.account AND a.barred = 0
    WHERE latest.period < (CAST(extract(epoch FROM now()) AS BIGINT) / 86400 + 3) / 7 AND NOT EXISTS (
        SELECT 1 FROM podiums p WHERE p.guild = latest.guild AND p.kind = 'week' AND p.number = latest.period)
) ranked WHERE place <= 3 AND nth <= 10;


-- == Leaderboards ==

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


-- == Badges ==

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
    SELECT account, 'podium' AS name, at FROM podiums WHERE figure > 0 OR kind = 'tournament'
    UNION ALL SELECT account, 'champion', at FROM podiums WHERE place = 1 AND kind = 'tournament'
    UNION ALL SELECT account, 'cup', at FROM podiums WHERE figure > 0 AND place = 1 AND kind = 'week'
    UNION ALL SELECT account, 'challenger', finished FROM challenge_tries WHERE finished IS NOT NULL
    UNION ALL SELECT account, 'perfect-ten', finished FROM challenge_tries WHERE finished IS NOT NULL AND correct = 10
) AS won
WHERE account IN (SELECT id FROM accounts WHERE "user" IS NOT NULL) GROUP BY account, name;


-- == Statements and the owner's report ==

CREATE TABLE chip_entries (
    account BIGINT NOT NULL REFERENCES accounts,
    id BIGINT NOT NULL,
    guild BIGINT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    source TEXT NOT NULL,
    amount BIGINT NOT NULL,
    PRIMARY KEY (account, id)
);

CREATE TABLE chip_totals (
    guild BIGINT NOT NULL,
    source TEXT NOT NULL,
    amount BIGINT NOT NULL,
    PRIMARY KEY (guild, source)
);
INSERT INTO chip_entries SELECT a.id, 0, a.guild, 0, 'earlier', a.chips + a.staked - coalesce(s.net, 0)
FROM accounts a LEFT JOIN scores s ON s.account = a.id AND s.span = 0 WHERE a."user" IS NOT NULL;
INSERT INTO chip_totals SELECT guild, source, sum(amount) FROM chip_entries WHERE guild != 0 GROUP BY guild, source;
INSERT INTO meta SELECT 'entries_before', CAST('' AS BYTEA) WHERE EXISTS (SELECT 1 FROM chip_entries);

CREATE FUNCTION ledger_adds_entry() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO chip_entries
    SELECT id, new.id, guild, new.at, new.kind, new.chips + new.staked FROM accounts
    WHERE id = new.account AND "user" IS NOT NULL;
    RETURN NULL;
END $$;
CREATE TRIGGER ledger_adds_entry AFTER INSERT ON ledger FOR EACH ROW
WHEN (new.kind NOT IN ('stake', 'payout', 'reset', 'forget')) EXECUTE FUNCTION ledger_adds_entry();

CREATE FUNCTION chip_totals_gain() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO chip_totals VALUES (new.guild, new.source, new.amount)
    ON CONFLICT (guild, source) DO UPDATE SET amount = chip_totals.amount + new.amount;
    RETURN NULL;
END $$;
CREATE TRIGGER chip_totals_gain AFTER INSERT ON chip_entries FOR EACH ROW
WHEN (new.guild != 0) EXECUTE FUNCTION chip_totals_gain();

CREATE FUNCTION chip_totals_lose() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE chip_totals SET amount = amount - old.amount WHERE guild = old.guild AND source = old.source;
    RETURN NULL;
END $$;
CREATE TRIGGER chip_totals_lose AFTER DELETE ON chip_entries FOR EACH ROW
WHEN (old.guild != 0) EXECUTE FUNCTION chip_totals_lose();

CREATE TABLE activity (
    guild BIGINT NOT NULL,
    day BIGINT NOT NULL,
    players BIGINT NOT NULL,
    newcomers BIGINT NOT NULL,
    first_this_week BIGINT NOT NULL,
    PRIMARY KEY (guild, day)
);

ALTER TABLE accounts ADD COLUMN active_day BIGINT NOT NULL DEFAULT 0;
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

CREATE FUNCTION activity_counts() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO activity VALUES (new.guild, new.active_day, 1, CASE WHEN old.active_day = 0 THEN 1 ELSE 0 END,
                                 CASE WHEN (old.active_day + 3) / 7 = (new.active_day + 3) / 7 THEN 0 ELSE 1 END)
    ON CONFLICT (guild, day) DO UPDATE SET
        players = activity.players + 1, newcomers = activity.newcomers + excluded.newcomers,
        first_this_week = activity.first_this_week + excluded.first_this_week;
    RETURN NULL;
END $$;
CREATE TRIGGER activity_counts AFTER UPDATE OF active_day ON accounts FOR EACH ROW
WHEN (new.guild != 0 AND new.active_day != 0) EXECUTE FUNCTION activity_counts();


-- == Announcements, game night and the recap ==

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
    moved_at DOUBLE PRECISION NOT NULL DEFAULT 0,
    PRIMARY KEY (guild, topic, number, part)
);
CREATE INDEX announcements_waiting ON announcements (expires) WHERE progress = 'waiting';
CREATE INDEX announcements_sending ON announcements (moved_at) WHERE progress = 'sending';

CREATE TABLE game_nights (
    guild BIGINT PRIMARY KEY,
    channel BIGINT NOT NULL,
    locale TEXT NOT NULL,
    weekday BIGINT NOT NULL,
    minute BIGINT NOT NULL,
    zone TEXT NOT NULL,
    hands BIGINT NOT NULL,
    buy_in BIGINT NOT NULL,
    role BIGINT,
    host BIGINT NOT NULL REFERENCES accounts,
    starts_at DOUBLE PRECISION NOT NULL,
    due_at DOUBLE PRECISION NOT NULL,
    skipped_at DOUBLE PRECISION,
    channel_deleted BIGINT NOT NULL
);
CREATE INDEX game_nights_by_time ON game_nights (due_at);

CREATE TABLE casino_channels (
    guild BIGINT PRIMARY KEY,
    channel BIGINT NOT NULL,
    locale TEXT NOT NULL,
    week BIGINT NOT NULL,
    channel_deleted BIGINT NOT NULL
);
CREATE INDEX casino_channels_by_week ON casino_channels (week, guild);

CREATE TABLE rare_hands (
    account BIGINT NOT NULL REFERENCES accounts,
    week BIGINT NOT NULL,
    guild BIGINT NOT NULL,
    round BIGINT NOT NULL,
    rarity BIGINT NOT NULL,
    feat TEXT NOT NULL,
    cards TEXT NOT NULL,
    PRIMARY KEY (account, week)
);
CREATE INDEX rare_hands_by_rarity ON rare_hands (guild, week, rarity DESC, round);
