"""The parts of a dashboard that fit any game."""
