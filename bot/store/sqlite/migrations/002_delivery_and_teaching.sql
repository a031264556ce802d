-- No statement here reads `rounds` or `ledger`, so the upgrade is quick, and a damaged round cannot stop it.

-- Counts the changes to this player's solo messages, so that an older screen is never drawn over a newer.
ALTER TABLE accounts ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
DROP INDEX accounts_by_chips;
CREATE INDEX accounts_by_chips ON accounts (guild, chips + staked DESC, id) WHERE user IS NOT NULL;
CREATE INDEX accounts_by_guild ON accounts (guild, id);

ALTER TABLE seats ADD COLUMN hurried INTEGER NOT NULL DEFAULT 0;   -- Timed out last round, and has not acted since.
ALTER TABLE seats ADD COLUMN misdated INTEGER NOT NULL DEFAULT 0;  -- Left out of the week's and the day's scores.
ALTER TABLE scores ADD COLUMN hinted INTEGER NOT NULL DEFAULT 0;   -- Of `decisions`.

-- bot/store/sessions.py explains these.
ALTER TABLE sessions ADD COLUMN running INTEGER NOT NULL DEFAULT 1;
ALTER TABLE sessions ADD COLUMN wake_at REAL NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN turn_revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN shown_revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN refused INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN rich INTEGER;
ALTER TABLE sessions ADD COLUMN ended INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN next_lobby INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN held_until REAL NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN nudged INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN nudge_message INTEGER;
UPDATE sessions SET next_lobby = lobby + 1, revision = shared, shown_revision = shared, wake_at = deadline;
UPDATE sessions SET running = 0, refused = 1, deadline = deadline + 7 * 86400 WHERE NOT shared AND message IS NULL;
UPDATE sessions SET running = 0, shown_revision = 0 WHERE shared AND message IS NULL AND round IS NULL;
DROP INDEX one_hand_each;
DROP INDEX one_table_each;
DROP INDEX sessions_by_deadline;
CREATE UNIQUE INDEX one_hand_each ON sessions (owner, channel) WHERE shared = 0;
CREATE UNIQUE INDEX one_table_each ON sessions (guild, channel) WHERE shared = 1;
CREATE INDEX sessions_by_wake ON sessions (wake_at);

-- Each names the lobby in which it happened, or -1.
ALTER TABLE places ADD COLUMN held_in INTEGER NOT NULL DEFAULT -1;
ALTER TABLE places ADD COLUMN left_in INTEGER NOT NULL DEFAULT -1;
ALTER TABLE places ADD COLUMN returned_in INTEGER NOT NULL DEFAULT -1;  -- The bet was outside new limits.
UPDATE places SET held_in = (SELECT lobby FROM sessions WHERE id = session)
WHERE seed IS NULL AND account IN (SELECT t.account FROM sessions s JOIN seats t ON t.round = s.round WHERE s.id = session);

-- A hold lasts `seconds` at most. One that was dated further ahead, by a wrong clock, ends at `cut_to`.
ALTER TABLE holds ADD COLUMN seconds INTEGER NOT NULL DEFAULT 2592000;
ALTER TABLE holds ADD COLUMN cut_to REAL;

-- Messages of ours that are yet to be deleted: a moved table's old copy, or a nudge.
CREATE TABLE leftovers (message INTEGER PRIMARY KEY, channel INTEGER NOT NULL) STRICT;

-- Damaged rounds. No foreign key, since the round's own row may be unreadable.
CREATE TABLE set_aside (
    round INTEGER PRIMARY KEY,
    reason TEXT NOT NULL,
    at_table INTEGER NOT NULL,
    refunded INTEGER NOT NULL DEFAULT 0
) STRICT;

-- A new season that is under way. Accounts up to `last_account` have been reset.
CREATE TABLE season_resets (guild INTEGER PRIMARY KEY, last_account INTEGER NOT NULL) STRICT;

-- Servers that the bot has left, and when it noticed.
CREATE TABLE departures (guild INTEGER PRIMARY KEY, at REAL NOT NULL) STRICT;

-- For a round from a lasting shoe. `shoe` is the id of its first round, and `gone` has a byte for each card.
CREATE TABLE round_shoes (
    round INTEGER PRIMARY KEY,
    shoe INTEGER NOT NULL,
    gone BLOB NOT NULL,
    smallest_stakes TEXT NOT NULL,                  -- Each account's in this shoe, as JSON.
    shuffle TEXT                                    -- Why it was shuffled just before this round.
) STRICT;

-- Luck in bets, over graded rounds: its sum, the sum of each round's square, and how many rounds.
ALTER TABLE accounts ADD COLUMN luck_bets REAL NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN luck_squares REAL NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN luck_rounds INTEGER NOT NULL DEFAULT 0;
UPDATE accounts SET (luck_bets, luck_squares, luck_rounds) = (
    SELECT total((net - expected) / 10.0 / bet), total((net - expected) * (net - expected) / 100.0 / bet / bet), count(*)
    FROM seats WHERE account = accounts.id AND round > since_round AND expected IS NOT NULL AND bet > 0
);

-- A player's mistakes in one cell of the chart, or on insurance. Costs are in bets.
CREATE TABLE habits (
    account INTEGER NOT NULL REFERENCES accounts,
    cell TEXT NOT NULL,
    move TEXT NOT NULL,                             -- The latest wrong move in play.
    times INTEGER NOT NULL,                         -- In play.
    cost REAL NOT NULL,                             -- In play.
    drill_cost REAL NOT NULL,
    answers_owed INTEGER NOT NULL,                  -- Right answers in drills until it counts as learned.
    PRIMARY KEY (account, cell)
) STRICT, WITHOUT ROWID;

-- A player's drill, with the question that it is asking.
CREATE TABLE drills (account INTEGER PRIMARY KEY REFERENCES accounts, json TEXT NOT NULL) STRICT;
