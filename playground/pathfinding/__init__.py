"""Paths on grids and graphs."""
