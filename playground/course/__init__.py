"""The course: exercises that check themselves, and marking. See docs/teaching.md."""

from playground.course.checker import Checker
from playground.course.exercise import Wrong, exercise

__all__ = ["Checker", "Wrong", "exercise"]
