CREATE TABLE profiles (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    created REAL NOT NULL
);
CREATE TABLE games (
    profile INTEGER NOT NULL REFERENCES profiles (id),
    tab TEXT NOT NULL,
    record TEXT NOT NULL,
    touched REAL NOT NULL,
    PRIMARY KEY (profile, tab)
);
CREATE INDEX games_by_age ON games (touched);
