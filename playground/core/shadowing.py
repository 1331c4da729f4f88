"""A subclass of `Game` may have its own `task`, `record` or `lines`: 0.1.0 left such names free.

Its code then gets its own, as usual in Python. The package gets `Game`'s, through `unshadowed`.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

G = TypeVar("G")

FREE_NAMES = frozenset(
    {
        *("timeline", "lock", "lines", "tree", "follow", "delete_line", "what_if", "task", "check_hints"),
        *("record", "from_record", "from_history", "copy", "store_with", "decide_at", "review", "picture"),
        *("restore", "undo_delete_line", "deleted_lines"),
        *("usual_bot", "seated", "human_seats", "take_seats", "change_seat"),
    }
)

if TYPE_CHECKING:
    shadowable_property = property
else:

    class shadowable_property:
        """Like a method, and unlike a `property`, it gives way to an object's attribute of the same name."""

        def __init__(self, read: Callable[[Any], Any]) -> None:
            self._read, self.__doc__ = read, read.__doc__

        def __get__(self, game: Any, kind: type | None = None) -> Any:
            return self if game is None else self._read(game)


def unshadowed(game: G) -> G:
    """A game or its class, on which the `FREE_NAMES` are `Game`'s. Use its `__class__`, not `type()`."""
    if isinstance(game, type):
        plain = _is_ours(game)
    else:
        plain = type(game) is _Unshadowed or (_is_ours(type(game)) and FREE_NAMES.isdisjoint(vars(game)))
    return game if plain else cast(G, _Unshadowed(game))


def put_own_names_first(kind: type) -> None:
    """In `class Mine(Game, Mixin)`, the mixin's `record` would be hidden by `Game`'s."""
    for name in FREE_NAMES:
        owners = [base for base in kind.__mro__ if name in vars(base)]
        theirs = [base for base in owners if not _is_ours(base)]
        if theirs and theirs[0] is not owners[0]:
            setattr(kind, name, vars(theirs[0])[name])


def _is_ours(kind: type) -> bool:
    return kind.__module__.startswith("playground.")


class _Unshadowed:
    """Passes on every other name, so that a subclass's `play` is called, and sees its own attributes."""

    def __init__(self, game: Any) -> None:
        self.__game = game

    def __getattr__(self, name: str) -> Any:
        if name not in FREE_NAMES:
            return getattr(self.__game, name)
        game, kind = (None, self.__game) if isinstance(self.__game, type) else (self.__game, self.__class__)
        ours = next(vars(base)[name] for base in kind.__mro__ if _is_ours(base) and name in vars(base))
        return ours.__get__(game, kind)

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        return type(self.__game)
