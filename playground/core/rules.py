"""A game's rules: a Param model for people to change, and a frozen copy for the engine to read."""

from collections.abc import Mapping
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast

import param
from param.parameterized import Parameters
from typing_extensions import TypeVar

from playground.core import values
from playground.core.errors import unknown
from playground.core.overrides import check_overrides, name_is_taken


class _AllOrNothing(Parameters):
    """`rules.param`, with an `update` that is one change. Param's own stops halfway at a bad value."""

    def update(self, arg: Any = (), /, **more: Any) -> Any:
        rules: Any = self.self
        changes = rules.checked(dict(arg, **more))
        before = {name: getattr(rules, name) for name in changes}
        check_change(rules, changes)
        if not _offer_to_game(rules, changes):
            return super().update(changes)
        restore = ExitStack()  # for `with rules.param.update(...):`
        restore.callback(self.update, before)
        return restore


class _Namespace:
    def __get__(self, rules: Any, model: Any) -> Any:
        if rules is None:
            return vars(param.Parameterized)["param"].__get__(None, model)
        return _AllOrNothing(model, self=rules)


class Rules(param.Parameterized):
    """A game's rules.

    Subclass this with a Parameter for each rule, those that matter most first. A rule is a Boolean, an
    Integer, a Number, a Selector, or one of the `Names` kinds.
    """

    deals_again: ClassVar[tuple[str, ...]] = ()
    """The rules whose change deals again. Any other applies at once."""

    deals_until_played: ClassVar[tuple[str, ...]] = ()
    """The rules whose change deals again only before a dealt game's first move."""

    settled_by_a_start: ClassVar[tuple[str, ...]] = ()
    """The rules that the lab cannot vary from a given position: it sets them, or only a deal reads them."""

    groups: ClassVar[dict[str, str]] = {}
    """Headings for the rule panel, each under the name of the rule that starts its group."""

    by_seat: ClassVar[tuple[str, ...]] = ()
    """The rules that list something for each seat, and go round when the lab rotates the seats."""

    presets: ClassVar[dict[str, dict[str, Any]]] = {}
    """Named changes from the defaults."""

    formerly: ClassVar[dict[str, Any]] = {}
    """For each rule added since games were first saved, the value that plays as the game did without it."""

    _game: Any = None
    """The game that owns these rules, if one does."""

    if not TYPE_CHECKING:
        param = _Namespace()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        check_overrides(cls, Rules)
        for name, rule in vars(cls).items():
            if name in _SETTINGS and not isinstance(rule, tuple | list | set | dict):
                raise ValueError(f"{cls.__name__}.{name} is no tuple or dict: {name_is_taken(name, Rules)}")
            if isinstance(rule, param.Parameter) and name != "name" and type(rule) not in values.KINDS:
                kinds = ", ".join(kind.__name__ for kind in values.KINDS)
                raise TypeError(f"The rule {name} is a {type(rule).__name__}; a rule is one of: {kinds}.")

    def __init__(self, **rules: Any) -> None:
        # Defaults are checked too: a Number declared as 3 must be stored, and hashed, as 3.0.
        defaults = {name: rule.default for name, rule in self.declared().items()}
        super().__init__(**rules | self.checked(defaults | rules))  # type: ignore[no-untyped-call]

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_") or name == "name":
            super().__setattr__(name, value)
            return
        change = self.checked({name: value})
        if not _offer_to_game(self, change):
            super().__setattr__(name, change[name])

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy belongs to no game."""
        return FrozenRules.thaw, (self.frozen(),)

    def __repr__(self) -> str:
        return repr(self.frozen())

    __str__ = __repr__

    @classmethod
    def preset(cls, name: str) -> Self:
        if (key := values.tidy(str(name))) not in cls.presets:
            raise unknown("preset", name, cls.presets)
        return cls(**cls.presets[key])

    @classmethod
    def declared(cls) -> dict[str, Any]:
        """Each rule's Parameter by name, in the order of declaration."""
        return {name: rule for name, rule in cls.param.objects(instance=False).items() if name != "name"}

    @classmethod
    def checked(cls, changes: Mapping[str, Any]) -> dict[str, Any]:
        """The changes as the rules store them, or a ValueError.

        `name` is passed over: it is no rule, but comes with `rules.param.values()`.
        """
        return {key: values.checked(cls.rule(key), value) for key, value in changes.items() if key != "name"}

    @classmethod
    def rule(cls, name: str) -> Any:
        declared = cls.declared()
        if name not in declared:
            raise unknown("rule", name, declared)
        return declared[name]

    def frozen(self) -> "FrozenRules":
        return FrozenRules(type(self), {name: getattr(self, name) for name in self.declared()})

    # An engine's rules are a `FrozenRules`, but are typed as their class, so it has their methods too.

    def replace(self, **changes: Any) -> Self:
        """A frozen copy, with these changes."""
        return cast(Self, self.frozen().replace(**changes))

    def as_json(self) -> dict[str, Any]:
        return self.frozen().as_json()


_SETTINGS = {name for name in Rules.__annotations__ if not name.startswith("_")}

R = TypeVar("R", bound=Rules, default=Any)
"""The type of a game's rules."""


class FrozenRules:
    """The rules' values as plain fields, which read a hundred times faster than Parameters."""

    __slots__ = ("__dict__", "_model")
    _model: type[Rules]

    def __init__(self, model: type[Rules], rules: Mapping[str, Any]) -> None:
        object.__setattr__(self, "_model", model)
        vars(self).update(rules)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"These rules are a frozen copy; change game.rules.{name} instead.")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FrozenRules) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenRules, (self._model, vars(self))

    def __repr__(self) -> str:
        return f"{self._model.__name__}({', '.join(f'{k}={v!r}' for k, v in vars(self).items())})"

    def replace(self, **changes: Any) -> "FrozenRules":
        return FrozenRules(self._model, vars(self) | self._model.checked(changes))

    def unusual(self) -> dict[str, Any]:
        """The rules that differ from their defaults."""
        declared = self._model.declared()
        return {name: value for name, value in vars(self).items() if value != declared[name].default}

    def thaw(self) -> Rules:
        return self._model(**vars(self))

    def as_json(self) -> dict[str, Any]:
        return {name: values.as_json(value) for name, value in vars(self).items()}


# These are no methods, since each public name of `Rules` is one that a rule could not have.


def rules_class(rules: Rules | FrozenRules) -> Any:
    """The subclass of `Rules` that declares them."""
    return rules._model if isinstance(rules, FrozenRules) else type(rules)  # noqa: SLF001


def check_change(rules: Rules, changes: Mapping[str, Any]) -> None:
    """What this one object's Parameters would refuse, which may be more than its class's would."""
    for name, value in changes.items():
        if value != getattr(rules, name):
            if rules.param[name].constant:
                raise ValueError(f"{name} is constant, so it cannot be changed.")
            values.checked(rules.param[name], value)


def send_changes_to(rules: Rules, game: Any) -> None:
    """Send each assignment to the game, which records it and then has it mirrored."""
    rules._game = game  # noqa: SLF001


def owner_of(rules: Rules) -> Any:
    """The class of the game whose `rules` these are, if any. Several games may share a class of rules."""
    game = rules._game  # noqa: SLF001
    return None if game is None else type(game)


def mirror_record(rules: Rules, recorded: FrozenRules) -> None:
    for name, value in vars(recorded).items():
        if value != getattr(rules, name):
            super(Rules, rules).__setattr__(name, value)


def _offer_to_game(rules: Rules, changes: dict[str, Any]) -> bool:
    """Whether a game took them. None does if they would change nothing."""
    game = rules._game  # noqa: SLF001
    if game is None or all(value == getattr(rules, name) for name, value in changes.items()):
        return False
    game.set(**changes)
    return True
