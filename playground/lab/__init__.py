"""The balance lab: many games between bots, and what they say. It knows no particular game."""
