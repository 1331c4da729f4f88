"""Eel's bots, and its review."""
