"""The course's own exercises, by the topic of their notebook."""

import importlib
import pkgutil
from types import ModuleType

from playground.core.errors import unknown
from playground.course import exercises
from playground.course.exercise import Exercise, exercises_in


def topics() -> list[str]:
    """The course's notebooks that have exercises, named without their numbers."""
    names = [module.name for module in pkgutil.iter_modules(exercises.__path__)]
    return [name.replace("_", "-") for name in names if not name.startswith("_")]


def module_of_topic(topic: str) -> ModuleType:
    if topic not in topics():
        raise unknown("notebook", topic, topics())
    return importlib.import_module(f"{exercises.__name__}.{topic.replace('-', '_')}")


def exercises_of(topic: str) -> dict[str, Exercise]:
    return exercises_in(module_of_topic(topic))
