"""The course: exercises that check themselves, and marking. See docs/teaching.md."""

from playground.course.checking.checker import Checker
from playground.course.checking.exercise import Wrong, exercise

__all__ = ["Checker", "Wrong", "exercise"]
