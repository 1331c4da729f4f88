"""A student's own code, in the games' steppers. Each runs the code, and tells what it really did."""

from playground.course.watch.game_ai import aim, tally_steps, tree_steps
from playground.course.watch.puzzles import beam, depth_first
from playground.course.watch.stepper import decision

__all__ = ["aim", "beam", "decision", "depth_first", "tally_steps", "tree_steps"]
