CREATE TABLE classes (
    code TEXT PRIMARY KEY,
    host TEXT NOT NULL,
    title TEXT NOT NULL,
    pack TEXT NOT NULL,
    created REAL NOT NULL
);
CREATE INDEX classes_by_host ON classes (host);
CREATE TABLE class_players (
    code TEXT NOT NULL REFERENCES classes (code) ON DELETE CASCADE,
    person TEXT NOT NULL,
    player TEXT NOT NULL,
    PRIMARY KEY (code, person)
);
CREATE TABLE class_attempts (
    code TEXT NOT NULL REFERENCES classes (code) ON DELETE CASCADE,
    id TEXT NOT NULL,
    attempt TEXT NOT NULL,
    UNIQUE (code, id)
);
