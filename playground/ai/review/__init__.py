"""Looking back at a game: which moves gave something away, and how much."""
