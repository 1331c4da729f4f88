"""Running handed-in notebooks, to mark them or to play their bots against each other."""
