CREATE TABLE players (
    profile INTEGER PRIMARY KEY REFERENCES profiles (id),
    name TEXT NOT NULL,
    stars TEXT NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    stamina TEXT NOT NULL,
    ad TEXT NOT NULL,
    ads INTEGER NOT NULL,
    seen REAL NOT NULL
);
CREATE TABLE rounds (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    profile INTEGER NOT NULL REFERENCES players (profile),
    mode TEXT NOT NULL,
    result TEXT,
    data TEXT NOT NULL
);
CREATE INDEX rounds_by_player ON rounds (profile, number);
CREATE UNIQUE INDEX one_open_round_each ON rounds (profile) WHERE result IS NULL;
