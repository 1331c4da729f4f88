"""Searches for any game, the trees that they leave, and those trees told step by step."""
