"""What every game is made of: rules, positions, the record and bots. Knows no particular game."""
