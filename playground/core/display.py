"""The way from a model to its view."""

from typing import Any


class Displayed:
    """A model that shows itself in a notebook or a Panel layout.

    Its `__panel__` imports the view only when it is called, so that `import playground` needs no Panel.
    """

    def __panel__(self) -> Any:
        raise NotImplementedError

    def _display_(self) -> Any:
        """For marimo, which has its own way to show a Panel object."""
        return self.__panel__()

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        return self.__panel__()._repr_mimebundle_(include, exclude)
