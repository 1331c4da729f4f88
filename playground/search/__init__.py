"""Grids and best-first search. Knows no game."""
