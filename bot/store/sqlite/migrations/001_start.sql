-- Amounts are tenths of a chip, except `bet`, which is whole chips. Guild 0 is direct messages.
-- Times are seconds since 1970. docs/privacy.md says what `forget` does to each table.

CREATE TABLE meta (key TEXT PRIMARY KEY, value ANY NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE settings (guild INTEGER PRIMARY KEY, json TEXT NOT NULL) STRICT;

CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    user INTEGER,                                   -- NULL once forgotten.
    name TEXT NOT NULL,
    chips INTEGER NOT NULL DEFAULT 0 CHECK (chips >= 0),
    staked INTEGER NOT NULL DEFAULT 0 CHECK (staked >= 0),
    secret BLOB NOT NULL,                           -- For the next solo round.
    daily_day INTEGER NOT NULL DEFAULT 0,
    played_day INTEGER NOT NULL DEFAULT 0,
    played_rounds INTEGER NOT NULL DEFAULT 0,
    pending TEXT CHECK (pending IN ('forget', 'reset')),  -- Waits for a shared round to settle.
    since_round INTEGER NOT NULL DEFAULT 0,         -- Rounds up to this one came before the last reset.
    streak INTEGER NOT NULL DEFAULT 0,              -- Negative while losing.
    best_streak INTEGER NOT NULL DEFAULT 0,
    worst_streak INTEGER NOT NULL DEFAULT 0,
    biggest_win INTEGER NOT NULL DEFAULT 0,
    graded_net INTEGER NOT NULL DEFAULT 0,
    graded_expected REAL NOT NULL DEFAULT 0,
    UNIQUE (user, guild)
) STRICT;
CREATE INDEX accounts_by_chips ON accounts (guild, chips DESC, id) WHERE user IS NOT NULL;

CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    channel INTEGER,                                -- NULL for a forgotten player's direct messages.
    table_id INTEGER,                               -- The shared table's session; NULL for a solo hand.
    mode TEXT NOT NULL,
    rules TEXT NOT NULL,
    secret BLOB NOT NULL,
    seeds TEXT NOT NULL,
    cards TEXT NOT NULL,
    decisions TEXT NOT NULL,
    told INTEGER NOT NULL,                          -- How many events came before the latest change.
    started REAL NOT NULL,
    finished REAL,
    followed_by INTEGER                             -- The round that its Deal again button dealt.
) STRICT;

CREATE TABLE seats (
    round INTEGER NOT NULL REFERENCES rounds,
    position INTEGER NOT NULL,
    account INTEGER NOT NULL REFERENCES accounts,
    bet INTEGER NOT NULL,
    hand_limit INTEGER,
    idle INTEGER NOT NULL DEFAULT 0,
    hinted INTEGER NOT NULL DEFAULT -1,             -- Which of the seat's decisions last had a hint.
    net INTEGER,
    wins INTEGER,
    losses INTEGER,
    ties INTEGER,
    expected REAL,
    PRIMARY KEY (round, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_account ON seats (account, round);

CREATE TABLE ungraded (round INTEGER PRIMARY KEY REFERENCES rounds) STRICT;

-- An open solo hand, or a shared table. Ids are never reused, since old buttons name them.
CREATE TABLE sessions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    shared INTEGER NOT NULL,
    owner INTEGER NOT NULL REFERENCES accounts,
    mode TEXT NOT NULL,
    seconds INTEGER NOT NULL,
    deadline REAL NOT NULL,
    round INTEGER REFERENCES rounds,                -- A table keeps its last round until the next deal.
    message INTEGER,
    secret BLOB,                                    -- For a table's next round.
    lobby INTEGER NOT NULL DEFAULT 0                -- How many rounds the table has dealt.
) STRICT;
CREATE UNIQUE INDEX one_hand_each ON sessions (owner, channel) WHERE NOT shared;
CREATE UNIQUE INDEX one_table_each ON sessions (guild, channel) WHERE shared;
CREATE INDEX sessions_by_round ON sessions (round);
CREATE INDEX sessions_by_deadline ON sessions (deadline);

-- A player's last bet at a table. With a `seed`, they are in the lobby and the bet is staked.
CREATE TABLE places (
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    account INTEGER NOT NULL REFERENCES accounts,
    bet INTEGER NOT NULL,
    seed TEXT,
    arrival INTEGER NOT NULL,
    PRIMARY KEY (session, account)
) STRICT, WITHOUT ROWID;

CREATE TABLE ledger (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    account INTEGER NOT NULL REFERENCES accounts,
    kind TEXT NOT NULL,
    chips INTEGER NOT NULL,
    staked INTEGER NOT NULL,
    round INTEGER REFERENCES rounds
) STRICT;
CREATE UNIQUE INDEX settled_once ON ledger (round, account) WHERE kind = 'payout';
CREATE TRIGGER ledger_moves_chips AFTER INSERT ON ledger BEGIN
    UPDATE accounts SET chips = chips + new.chips, staked = staked + new.staked WHERE id = new.account;
END;
CREATE TRIGGER ledger_keeps_values BEFORE UPDATE ON ledger BEGIN SELECT raise(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER ledger_keeps_rows BEFORE DELETE ON ledger BEGIN SELECT raise(ABORT, 'the ledger is append-only'); END;

-- Three rows a player: all time (span 0), and the last week (1) and day (2) in which they played.
CREATE TABLE scores (
    account INTEGER NOT NULL REFERENCES accounts,
    span INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    period INTEGER NOT NULL,
    net INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    ties INTEGER NOT NULL,
    decisions INTEGER NOT NULL DEFAULT 0,
    correct INTEGER NOT NULL DEFAULT 0,
    -- Not generated columns, with which SQLite reads the table as well as the index.
    margin INTEGER NOT NULL CHECK (margin = wins - losses),
    accuracy REAL,
    PRIMARY KEY (account, span)
) STRICT, WITHOUT ROWID;
CREATE INDEX scores_by_net ON scores (guild, span, period, net DESC, margin DESC, account);
CREATE INDEX scores_by_wins ON scores (guild, span, period, wins DESC, margin DESC, account);
CREATE INDEX scores_by_accuracy ON scores (guild, span, period, accuracy DESC, decisions DESC, account)
    WHERE decisions >= 50;

-- The sum of each leaderboard's rows, which is the dealer's running total the other way round.
CREATE TABLE totals (
    guild INTEGER NOT NULL,
    span INTEGER NOT NULL,
    period INTEGER NOT NULL,
    net INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    ties INTEGER NOT NULL,
    PRIMARY KEY (guild, span, period)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER totals_gain AFTER INSERT ON scores BEGIN
    INSERT INTO totals VALUES (new.guild, new.span, new.period, new.net, new.wins, new.losses, new.ties)
    ON CONFLICT DO UPDATE SET
        net = net + new.net, wins = wins + new.wins, losses = losses + new.losses, ties = ties + new.ties;
END;
CREATE TRIGGER totals_follow AFTER UPDATE OF net ON scores BEGIN
    UPDATE totals SET net = net - old.net, wins = wins - old.wins, losses = losses - old.losses, ties = ties - old.ties
    WHERE (guild, span, period) = (old.guild, old.span, old.period);
    INSERT INTO totals VALUES (new.guild, new.span, new.period, new.net, new.wins, new.losses, new.ties)
    ON CONFLICT DO UPDATE SET
        net = net + new.net, wins = wins + new.wins, losses = losses + new.losses, ties = ties + new.ties;
END;
CREATE TRIGGER totals_lose AFTER DELETE ON scores BEGIN
    UPDATE totals SET net = net - old.net, wins = wins - old.wins, losses = losses - old.losses, ties = ties - old.ties
    WHERE (guild, span, period) = (old.guild, old.span, old.period);
END;

CREATE TABLE admin_log (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    guild INTEGER NOT NULL,
    admin INTEGER,                                  -- A Discord user; NULL once forgotten.
    admin_name TEXT NOT NULL,
    kind TEXT NOT NULL,
    account INTEGER REFERENCES accounts,
    amount INTEGER NOT NULL,
    balance INTEGER NOT NULL,
    reason TEXT NOT NULL
) STRICT;
CREATE INDEX admin_log_by_guild ON admin_log (guild, id);

-- What must outlast `forget`, under a keyed hash of the user's id. Each row is deleted when it runs out.
CREATE TABLE holds (
    hash BLOB PRIMARY KEY,
    until REAL NOT NULL,
    value INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX holds_by_expiry ON holds (until);
