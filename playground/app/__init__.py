"""The app's pages, and the two ways to host them."""
