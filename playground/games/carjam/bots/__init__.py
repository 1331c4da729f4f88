"""Car Chaos Jam's bots, and its review."""
