CREATE TABLE shared_tables (
    code TEXT PRIMARY KEY,
    host TEXT NOT NULL,
    company TEXT NOT NULL,
    record TEXT NOT NULL,
    version INTEGER NOT NULL,
    touched REAL NOT NULL
);
CREATE INDEX shared_tables_by_age ON shared_tables (touched);
CREATE TABLE table_games (
    code TEXT NOT NULL REFERENCES shared_tables (code) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    result TEXT NOT NULL,
    PRIMARY KEY (code, number)
);
