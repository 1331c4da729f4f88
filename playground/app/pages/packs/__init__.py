"""The page of a pack: one from a link, or the visitor's own."""
