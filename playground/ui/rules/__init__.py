"""The rule panel, and the live estimate of what the rules do."""
