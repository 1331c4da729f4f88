"""Paths on grids and graphs. Knows no game."""
