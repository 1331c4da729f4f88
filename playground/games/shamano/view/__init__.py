"""Shamano on screen."""
