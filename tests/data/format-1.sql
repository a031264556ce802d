PRAGMA user_version = 1;
PRAGMA application_id = 1112158769;
BEGIN TRANSACTION;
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
INSERT INTO "accounts" VALUES(1,1001,1,'Player 1',9000,200,X'28C3E2832E6532C8EA50508CC50F0DDE2E1BB98058E07F5CD3E527108DC638C9',0,20810,6,NULL,0,-5,0,-5,0,-600,-1.01459948455654355822e+02);
INSERT INTO "accounts" VALUES(2,1001,2,'Player 2',12100,100,X'D65776A04B371C26564E9CB8E0BE6DB0FC842E4F0E7D29FFA1E8D97BA3FE5929',20810,20810,6,NULL,0,-1,1,-2,150,-150,-8.25187429840053852068e+01);
INSERT INTO "accounts" VALUES(3,1001,NULL,'',0,0,X'7F789588157F71EC0747E867CCC725087917C23CC23D95BDFFC60D98D06E0558',0,20810,5,NULL,14,0,0,0,0,0,0.0);
INSERT INTO "accounts" VALUES(4,0,1,'Player 1',10100,0,X'DB2A8D553E4DA3D688E00135A2276D21208236FB115C4EBB8F6C6590BEFF25F3',0,20810,1,NULL,0,1,1,0,100,0,0.0);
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
INSERT INTO "admin_log" VALUES(1,1798000294.0,1001,1,'Player 1','chips',2,500,12200,'prize');
CREATE TABLE holds (
    hash BLOB PRIMARY KEY,
    until REAL NOT NULL,
    value INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO "holds" VALUES(X'6379950DB1A3A5C8E7AA29599499A9EF4466435F041048B1727003ECD88DC3F8',1800592301.0,0);
INSERT INTO "holds" VALUES(X'DB3868A69BB05C3D2F7B07E7825279FC143223510940DC15F4F65B553A7712DB',1798605108.0,0);
INSERT INTO "holds" VALUES(X'F2D9CDEBEE8F01510684C5C4A161C5772412104E7007D2B118F6DD7A5BB97C9D',1798070400.0,5);
CREATE TABLE ledger (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    account INTEGER NOT NULL REFERENCES accounts,
    kind TEXT NOT NULL,
    chips INTEGER NOT NULL,
    staked INTEGER NOT NULL,
    round INTEGER REFERENCES rounds
) STRICT;
INSERT INTO "ledger" VALUES(1,1798000014.0,1,'start',10000,0,NULL);
INSERT INTO "ledger" VALUES(2,1798000014.0,1,'stake',-150,150,1);
INSERT INTO "ledger" VALUES(3,1798000021.0,1,'payout',0,-150,1);
INSERT INTO "ledger" VALUES(4,1798000028.0,2,'start',10000,0,NULL);
INSERT INTO "ledger" VALUES(5,1798000028.0,2,'stake',-150,150,2);
INSERT INTO "ledger" VALUES(6,1798000042.0,2,'payout',0,-150,2);
INSERT INTO "ledger" VALUES(7,1798000049.0,3,'start',10000,0,NULL);
INSERT INTO "ledger" VALUES(8,1798000049.0,3,'stake',-150,150,3);
INSERT INTO "ledger" VALUES(9,1798000056.0,3,'payout',0,-150,3);
INSERT INTO "ledger" VALUES(10,1798000063.0,1,'stake',-150,150,4);
INSERT INTO "ledger" VALUES(11,1798000077.0,1,'payout',0,-150,4);
INSERT INTO "ledger" VALUES(12,1798000084.0,2,'stake',-150,150,5);
INSERT INTO "ledger" VALUES(13,1798000084.0,2,'payout',0,-150,5);
INSERT INTO "ledger" VALUES(14,1798000091.0,3,'stake',-150,150,6);
INSERT INTO "ledger" VALUES(15,1798000105.0,3,'payout',0,-150,6);
INSERT INTO "ledger" VALUES(16,1798000112.0,1,'stake',-150,150,7);
INSERT INTO "ledger" VALUES(17,1798000126.0,1,'payout',0,-150,7);
INSERT INTO "ledger" VALUES(18,1798000133.0,2,'stake',-150,150,8);
INSERT INTO "ledger" VALUES(19,1798000140.0,2,'payout',300,-150,8);
INSERT INTO "ledger" VALUES(20,1798000147.0,3,'stake',-150,150,9);
INSERT INTO "ledger" VALUES(21,1798000154.0,3,'stake',-150,150,9);
INSERT INTO "ledger" VALUES(22,1798000168.0,3,'payout',0,-300,9);
INSERT INTO "ledger" VALUES(23,1798000175.0,1,'stake',-150,150,10);
INSERT INTO "ledger" VALUES(24,1798000182.0,1,'payout',0,-150,10);
INSERT INTO "ledger" VALUES(25,1798000189.0,2,'stake',-150,150,11);
INSERT INTO "ledger" VALUES(26,1798000196.0,2,'payout',0,-150,11);
INSERT INTO "ledger" VALUES(27,1798000203.0,3,'stake',-150,150,12);
INSERT INTO "ledger" VALUES(28,1798000210.0,3,'payout',0,-150,12);
INSERT INTO "ledger" VALUES(29,1798000217.0,4,'start',10000,0,NULL);
INSERT INTO "ledger" VALUES(30,1798000217.0,4,'stake',-100,100,13);
INSERT INTO "ledger" VALUES(31,1798000217.0,4,'payout',200,-100,13);
INSERT INTO "ledger" VALUES(32,1798000224.0,1,'stake',-100,100,NULL);
INSERT INTO "ledger" VALUES(33,1798000231.0,2,'stake',-100,100,NULL);
INSERT INTO "ledger" VALUES(34,1798000238.0,3,'stake',-100,100,NULL);
INSERT INTO "ledger" VALUES(35,1798000252.0,1,'stake',-100,100,14);
INSERT INTO "ledger" VALUES(36,1798000259.0,2,'stake',-100,100,14);
INSERT INTO "ledger" VALUES(37,1798000266.0,1,'payout',0,-200,14);
INSERT INTO "ledger" VALUES(38,1798000266.0,2,'payout',200,-200,14);
INSERT INTO "ledger" VALUES(39,1798000266.0,3,'payout',200,-100,14);
INSERT INTO "ledger" VALUES(40,1798000287.0,2,'daily',2000,0,NULL);
INSERT INTO "ledger" VALUES(41,1798000294.0,2,'admin',500,0,NULL);
INSERT INTO "ledger" VALUES(42,1798000301.0,3,'forget',-9350,0,NULL);
INSERT INTO "ledger" VALUES(43,1798000315.0,2,'stake',-100,100,NULL);
INSERT INTO "ledger" VALUES(44,1798000322.0,1,'stake',-200,200,15);
CREATE TABLE meta (key TEXT PRIMARY KEY, value ANY NOT NULL) STRICT, WITHOUT ROWID;
INSERT INTO "meta" VALUES('hash_key',X'B0B60CC107E249E1CE65B71A3240AA1191CEF8991EB7A249F4E6EAA74B7DBAFB');
CREATE TABLE places (
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    account INTEGER NOT NULL REFERENCES accounts,
    bet INTEGER NOT NULL,
    seed TEXT,
    arrival INTEGER NOT NULL,
    PRIMARY KEY (session, account)
) STRICT, WITHOUT ROWID;
INSERT INTO "places" VALUES(12,1,10,NULL,1);
INSERT INTO "places" VALUES(12,2,10,'102768440634006842',3);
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
INSERT INTO "rounds" VALUES(1,1001,2001,NULL,'casino','{"decks":2,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"surrender":true}',X'37CE91CBDE1FC1B0EA6B44F130436DD729FE69BD9E8CEBA6A07D1DEC25B1B087','413363302318850201','9S 10C 7C 10H KH','0:hit:player:0',3,1798000014.0,1798000021.0,NULL);
INSERT INTO "rounds" VALUES(2,1001,2001,NULL,'casino','{"decks":2,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"surrender":true}',X'007152DEA8651F3FCE59796168E9338B87FE1A1A45CFED925923D43F99735B03','540799786470463871','9S 6C 7C 10D AH 2S','0:hit:player:0 0:stay:player:0',3,1798000028.0,1798000042.0,NULL);
INSERT INTO "rounds" VALUES(3,1001,2001,NULL,'endless','{"decks":2,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"surrender":true}',X'30517400B918EBF8AA6114DFB2335C01FBEE9E35AB3C0AC619C62937BFE3CAF5','152463329438162022','9D 4H 9S 10C 7S','0:hit:player:0',2,1798000049.0,1798000056.0,NULL);
INSERT INTO "rounds" VALUES(4,1001,2001,NULL,'simple','{"decks":2,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"surrender":true}',X'EFE26C07FF0D21D7DB0B33777738A5C674D37FF136EAC13F553223A63841460D','796255952649279028','6 5 2 8 8 6','0:hit:player:0 0:stay:player:0',3,1798000063.0,1798000077.0,NULL);
INSERT INTO "rounds" VALUES(5,1001,2001,NULL,'casino','{"decks":2,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"surrender":true}',X'20DB2EBBA29A7B376C967C681D288C47B1829C2E219C95EA9DCC11DE459506C4','942398392488025779','5C 10C 3H AH','',0,1798000084.0,1798000084.0,NULL);
INSERT INTO "rounds" VALUES(6,1001,2001,NULL,'casino','{"decks":2,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"surrender":true}',X'37F37FFB5991752A801D56DF0CBA9E2A5DE70F4ABA744B50F26B23F62869EA32','409692215822608167','JS JC 2D 8C 2S','0:hit:player:0 0:stay:player:0',4,1798000091.0,1798000105.0,NULL);
INSERT INTO "rounds" VALUES(7,1001,2001,NULL,'endless','{"decks":2,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"surrender":true}',X'3BAA663226C270F7968E10F73241CCE457EF1A62F06D7D4C1CA085058AF1765C','466119348131077434','2H 2S QH QH 5H 9C','0:hit:player:0 0:hit:player:0',3,1798000112.0,1798000126.0,NULL);
INSERT INTO "rounds" VALUES(8,1001,2001,NULL,'simple','{"decks":2,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"surrender":true}',X'AF6A659A8F5A0D964DB7DD00961392984A198DADAB432AB5B9688056E6D8E610','871304764421841302','5 4 2 7 11','0:stay:player:0',2,1798000133.0,1798000140.0,NULL);
INSERT INTO "rounds" VALUES(9,1001,2001,NULL,'casino','{"decks":2,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"surrender":true}',X'9A668AD1263A5A4EC51D127B919148B23FD1D750864C4D2FDF20317BF545F878','533629447678323549','10S 8S 10S 3C 7D 3S AC 9C','0:split:player:0 0:stay:player:0 0:stay:player:0',6,1798000147.0,1798000168.0,NULL);
INSERT INTO "rounds" VALUES(10,1001,2001,NULL,'casino','{"decks":2,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"surrender":true}',X'E812A004EF958F8CA637A9C90943386B0944BE5DDC7B59604DCF1994241E5BD7','170857934736573197','KD 2C 4H 5S AC','0:stay:player:0',2,1798000175.0,1798000182.0,NULL);
INSERT INTO "rounds" VALUES(11,1001,2001,NULL,'endless','{"decks":2,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"surrender":true}',X'3F8BFF3E16E4FDEDC44DCAD1C6C829F137175376186829585AF0328332BAD35A','90154120047783297','3D 6H 9H 3H 10H','0:hit:player:0',2,1798000189.0,1798000196.0,NULL);
INSERT INTO "rounds" VALUES(12,1001,2001,NULL,'simple','{"decks":2,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"surrender":true}',X'545AA91B7BBBFA96C00397BF1BC6EEC7310C17CCB330075E57ED14DC01BBBD4B','692501392670609408','9 6 7 6 4 3','0:stay:player:0',2,1798000203.0,1798000210.0,NULL);
INSERT INTO "rounds" VALUES(13,0,9,NULL,'casino','{"decks":6,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"surrender":true}',X'9CF147253CD4420EAC0FA3FA4A8583EAEF3969A3F86A600858E139CD30395A7E','486253045880306841','6C 3S 2H 9C 2H 4C 7S KS','0:hit:limit:0 0:hit:limit:0 0:hit:limit:0',0,1798000217.0,1798000217.0,NULL);
INSERT INTO "rounds" VALUES(14,1001,2001,12,'casino','{"decks":2,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"surrender":true}',X'5EC380E562FEBAC91E44F069C2244C1B17D8372B40023F6FD8C57C5F6FF13426','726800894749682746,973911876461893458,339896167354560983','5C KD 9D 3S 8C 6C QD 10C KS 2S 5H','0:double:player:0 1:double:player:0 2:stay:player:0',9,1798000245.0,1798000266.0,NULL);
INSERT INTO "rounds" VALUES(15,1001,2001,NULL,'endless','{"decks":2,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","double_after_split":true,"surrender":true}',X'7096075703BA9246043798ECF908DEB34E8F8E8B6C1E921742BFFC4FF8749BAF','313952211550514020','10D 10S AS AS','',0,1798000322.0,NULL,NULL);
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
INSERT INTO "scores" VALUES(1,0,1001,0,-800,0,5,0,6,4,-5,6.66666666666666629659e-01);
INSERT INTO "scores" VALUES(1,1,1001,2973,-800,0,5,0,6,4,-5,6.66666666666666629659e-01);
INSERT INTO "scores" VALUES(1,2,1001,20810,-800,0,5,0,6,4,-5,6.66666666666666629659e-01);
INSERT INTO "scores" VALUES(2,0,1001,0,-300,1,3,1,3,1,-2,3.33333333333333314829e-01);
INSERT INTO "scores" VALUES(2,1,1001,2973,-300,1,3,1,3,1,-2,3.33333333333333314829e-01);
INSERT INTO "scores" VALUES(2,2,1001,20810,-300,1,3,1,3,1,-2,3.33333333333333314829e-01);
INSERT INTO "scores" VALUES(4,0,0,0,100,1,0,0,0,0,1,NULL);
INSERT INTO "scores" VALUES(4,1,0,2973,100,1,0,0,0,0,1,NULL);
INSERT INTO "scores" VALUES(4,2,0,20810,100,1,0,0,0,0,1,NULL);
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
INSERT INTO "seats" VALUES(1,0,1,15,NULL,0,-1,-150,0,1,0,-4.13442569832395);
INSERT INTO "seats" VALUES(2,0,2,15,NULL,0,-1,-150,0,1,0,-3.75079672221587827611e+01);
INSERT INTO "seats" VALUES(3,0,3,15,NULL,0,-1,-150,0,1,0,-1.31229752079105566053e+02);
INSERT INTO "seats" VALUES(4,0,1,15,NULL,0,-1,-150,0,1,0,-2.64332717598465940503e+01);
INSERT INTO "seats" VALUES(5,0,2,15,NULL,0,-1,-150,0,1,0,-1.91559450000000019986e-01);
INSERT INTO "seats" VALUES(6,0,3,15,NULL,0,-1,-150,0,1,0,-1.36863668521675947427e+01);
INSERT INTO "seats" VALUES(7,0,1,15,NULL,0,-1,-150,0,1,0,-7.07006915474838137924e+01);
INSERT INTO "seats" VALUES(8,0,2,15,NULL,0,-1,150,1,0,0,-44.8192163118466);
INSERT INTO "seats" VALUES(9,0,3,15,NULL,0,-1,-300,0,2,0,-1.40851166449198217378e+02);
INSERT INTO "seats" VALUES(10,0,1,15,NULL,0,-1,-150,0,1,0,-1.91559450000000019986e-01);
INSERT INTO "seats" VALUES(11,0,2,15,NULL,0,-1,-150,0,1,0,NULL);
INSERT INTO "seats" VALUES(12,0,3,15,NULL,0,-1,-150,0,1,0,NULL);
INSERT INTO "seats" VALUES(13,0,4,10,16,0,-1,100,1,0,0,NULL);
INSERT INTO "seats" VALUES(14,0,1,10,NULL,0,-1,-200,0,1,0,NULL);
INSERT INTO "seats" VALUES(14,1,2,10,NULL,0,-1,0,0,0,1,NULL);
INSERT INTO "seats" VALUES(14,2,3,10,NULL,0,-1,100,1,0,0,NULL);
INSERT INTO "seats" VALUES(15,0,1,20,NULL,0,-1,NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "sessions" VALUES(12,1001,2001,1,1,'casino',30,1798000345.0,14,NULL,X'3C6908EC091FD2FF0CAAD29E3D3B2DDA5D95562BDBA1DBF97087AE854D321B74',1);
INSERT INTO "sessions" VALUES(13,1001,2001,0,1,'endless',600,1798000922.0,15,NULL,NULL,0);
CREATE TABLE settings (guild INTEGER PRIMARY KEY, json TEXT NOT NULL) STRICT;
INSERT INTO "settings" VALUES(1001,'{"mode": "casino", "rules": {"decks": 2, "dealer_hits_soft_17": false, "blackjack_pays": "3:2", "double_after_split": true, "surrender": true}, "min_bet": 10, "max_bet": 10000, "starting_chips": 1000, "daily_chips": 200, "solo_seconds": 600, "lobby_seconds": 30, "turn_seconds": 30, "rounds_per_day": 0, "channels": [], "roles": [], "chip_name": "beans", "hints": true, "pictures": true, "season": 1}');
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
INSERT INTO "totals" VALUES(0,0,0,100,1,0,0);
INSERT INTO "totals" VALUES(0,1,2973,100,1,0,0);
INSERT INTO "totals" VALUES(0,2,20810,100,1,0,0);
INSERT INTO "totals" VALUES(1001,0,0,-1100,1,8,1);
INSERT INTO "totals" VALUES(1001,1,2973,-1100,1,8,1);
INSERT INTO "totals" VALUES(1001,2,20810,-1100,1,8,1);
CREATE TABLE ungraded (round INTEGER PRIMARY KEY REFERENCES rounds) STRICT;
INSERT INTO "ungraded" VALUES(11);
INSERT INTO "ungraded" VALUES(12);
INSERT INTO "ungraded" VALUES(13);
INSERT INTO "ungraded" VALUES(14);
CREATE INDEX accounts_by_chips ON accounts (guild, chips DESC, id) WHERE user IS NOT NULL;
CREATE INDEX seats_by_account ON seats (account, round);
CREATE UNIQUE INDEX one_hand_each ON sessions (owner, channel) WHERE NOT shared;
CREATE UNIQUE INDEX one_table_each ON sessions (guild, channel) WHERE shared;
CREATE INDEX sessions_by_round ON sessions (round);
CREATE INDEX sessions_by_deadline ON sessions (deadline);
CREATE UNIQUE INDEX settled_once ON ledger (round, account) WHERE kind = 'payout';
CREATE TRIGGER ledger_moves_chips AFTER INSERT ON ledger BEGIN
    UPDATE accounts SET chips = chips + new.chips, staked = staked + new.staked WHERE id = new.account;
END;
CREATE TRIGGER ledger_keeps_values BEFORE UPDATE ON ledger BEGIN SELECT raise(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER ledger_keeps_rows BEFORE DELETE ON ledger BEGIN SELECT raise(ABORT, 'the ledger is append-only'); END;
CREATE INDEX scores_by_net ON scores (guild, span, period, net DESC, margin DESC, account);
CREATE INDEX scores_by_wins ON scores (guild, span, period, wins DESC, margin DESC, account);
CREATE INDEX scores_by_accuracy ON scores (guild, span, period, accuracy DESC, decisions DESC, account)
    WHERE decisions >= 50;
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
CREATE INDEX admin_log_by_guild ON admin_log (guild, id);
CREATE INDEX holds_by_expiry ON holds (until);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('sessions',13);
COMMIT;
