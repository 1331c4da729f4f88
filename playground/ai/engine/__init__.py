"""What the searches walk on: a game's tree, with chance and hidden cards, and checks on its engine."""
