"""A path search in the stepper."""
