"""Exercises, and checking an answer in a notebook."""
