"""The app's pages beside the games: each a model that knows no browser, and its view."""
