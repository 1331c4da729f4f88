"""A game's review in its dashboard."""
