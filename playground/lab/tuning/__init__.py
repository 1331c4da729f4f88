"""Searching for the rules that meet a designer's goals."""
