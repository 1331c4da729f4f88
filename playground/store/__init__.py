"""What a server remembers: anonymous profiles and games in progress, in SQLite."""
