"""Eel: push rows and columns against an edge to line up equal pieces."""
