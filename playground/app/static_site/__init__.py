"""The static site: its builder, and the Python that runs in a visitor's browser."""
