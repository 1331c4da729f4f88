"""A path search's steps in words, and as still pictures."""
