"""Eel on screen."""
