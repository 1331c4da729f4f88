"""The game tree lab: two searches side by side, on a typed tree or on a game's position."""
