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
ALTER TABLE sessions ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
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
CREATE TABLE leftovers (message INTEGER PRIMARY KEY, channel INTEGER NOT NULL, guild INTEGER NOT NULL) STRICT;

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
    times INTEGER NOT NULL,                         -- In play.
    cost REAL NOT NULL,                             -- In play.
    drill_cost REAL NOT NULL,
    answers_owed INTEGER NOT NULL,                  -- Right answers in drills until it counts as learned.
    PRIMARY KEY (account, cell)
) STRICT, WITHOUT ROWID;

-- A player's drill, with the question that it is asking.
CREATE TABLE drills (account INTEGER PRIMARY KEY REFERENCES accounts, json TEXT NOT NULL) STRICT;

-- Wins that count on the leaderboard: all but those of hands that played themselves for 0.
ALTER TABLE scores ADD COLUMN ranked_wins INTEGER NOT NULL DEFAULT 0;
DROP INDEX scores_by_wins;
UPDATE scores SET ranked_wins = wins - CASE WHEN span > 0 THEN 0 ELSE (
    SELECT coalesce(sum(t.wins), 0) FROM accounts a JOIN seats t ON t.account = a.id AND t.round > a.since_round
    WHERE a.id = scores.account AND t.bet = 0 AND (t.hand_limit IS NOT NULL OR t.idle != 0)
) END;
CREATE INDEX scores_by_wins ON scores (guild, span, period, ranked_wins DESC, margin DESC, account);

-- A bar is kept under a keyed hash, so that it outlasts `forget`. An account has a copy, for the boards.
CREATE TABLE bars (guild INTEGER NOT NULL, hash BLOB NOT NULL, PRIMARY KEY (guild, hash)) STRICT, WITHOUT ROWID;
ALTER TABLE accounts ADD COLUMN barred INTEGER NOT NULL DEFAULT 0;
CREATE INDEX barred_accounts ON accounts (guild, id) WHERE barred = 1;

-- Its message and its deadline are in the session with the same id, where `shared` is 2.
CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    hands INTEGER NOT NULL,
    minutes INTEGER NOT NULL,
    buy_in INTEGER NOT NULL,                        -- Whole chips.
    mode TEXT NOT NULL,
    rules TEXT NOT NULL,
    reached_at REAL NOT NULL,                       -- When players were last known to be able to reach the bot.
    started REAL,
    ended REAL                                      -- With no `started`, it was called off.
) STRICT;
CREATE UNIQUE INDEX one_tournament_each ON sessions (guild, channel) WHERE shared = 2 AND ended = 0;

-- `stack` and `staked` are tenths, but not chips. With no `place` yet, the buy-in is staked.
CREATE TABLE entrants (
    tournament INTEGER NOT NULL REFERENCES tournaments,
    account INTEGER NOT NULL REFERENCES accounts,
    arrival INTEGER NOT NULL,
    stack INTEGER NOT NULL CHECK (stack >= 0),
    staked INTEGER NOT NULL CHECK (staked >= 0),
    played INTEGER NOT NULL,
    bet INTEGER NOT NULL,                           -- For the next hand.
    round INTEGER,                                  -- The latest hand.
    done INTEGER NOT NULL,
    message INTEGER,                                -- The private game, as last pressed.
    revision INTEGER NOT NULL,
    place INTEGER,
    prize INTEGER,
    PRIMARY KEY (tournament, account)
) STRICT, WITHOUT ROWID;
CREATE INDEX entrants_by_account ON entrants (account, tournament);
ALTER TABLE seats ADD COLUMN tournament INTEGER;

-- The first three places of a finished week or season (`figure` is net winnings) or tournament (the stack).
CREATE TABLE podiums (
    guild INTEGER NOT NULL,
    kind TEXT NOT NULL,
    number INTEGER NOT NULL,
    position INTEGER NOT NULL,
    at REAL NOT NULL,
    place INTEGER NOT NULL,
    account INTEGER NOT NULL REFERENCES accounts,
    figure INTEGER NOT NULL,
    prize INTEGER NOT NULL,
    PRIMARY KEY (guild, kind, number, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX podiums_by_time ON podiums (guild, at) WHERE position = 0;

-- A server's questions of the day, and each player's latest try.
CREATE TABLE challenges (
    guild INTEGER NOT NULL,
    day INTEGER NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (guild, day)
) STRICT, WITHOUT ROWID;
CREATE TABLE challenge_tries (
    account INTEGER PRIMARY KEY REFERENCES accounts,
    guild INTEGER NOT NULL,
    day INTEGER NOT NULL,
    answers TEXT NOT NULL,
    correct INTEGER NOT NULL,
    cost INTEGER NOT NULL,                          -- Of the misses, in millionths of a bet.
    finished REAL,
    streak INTEGER NOT NULL,                        -- Days in a row, with this one once it is finished.
    posted INTEGER NOT NULL
) STRICT;
CREATE INDEX challenge_board ON challenge_tries (guild, day, correct DESC, cost, finished) WHERE finished IS NOT NULL;

-- A file of balances that waits for Confirm, or is being applied. Each batch is deleted as it is.
CREATE TABLE imports (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    balances INTEGER NOT NULL,
    total INTEGER NOT NULL,
    confirmed INTEGER NOT NULL,
    expires REAL NOT NULL
) STRICT;
CREATE TABLE import_batches (
    import INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    number INTEGER NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (import, number)
) STRICT;
