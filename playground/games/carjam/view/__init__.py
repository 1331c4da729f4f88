"""Car Chaos Jam on screen."""
