ALTER TABLE rounds ADD record TEXT;
