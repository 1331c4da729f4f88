"""The stepper: the reason for a move, a step at a time."""
