"""Shamano's bots, and its review."""
