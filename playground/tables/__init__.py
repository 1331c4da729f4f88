"""Play together."""
