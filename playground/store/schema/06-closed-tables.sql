ALTER TABLE shared_tables ADD closed INTEGER NOT NULL DEFAULT 0;
CREATE INDEX shared_tables_by_host ON shared_tables (host);
