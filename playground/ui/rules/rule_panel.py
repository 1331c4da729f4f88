"""A live widget for every rule, made from its Parameter."""

from collections.abc import Callable, Mapping
from typing import Any

import param

from playground.core.errors import unknown
from playground.core.game import Game
from playground.core.rules import FrozenRules, Rules
from playground.core.values import LONGEST_LINEUP, Lineup, Names, Order
from playground.ui.assets import script, styles
from playground.ui.part import Part
from playground.ui.wording import by_label

Swatches = Mapping[str, dict[str, str]]


class RuleForm(Part):
    """One part with native inputs: each Material widget would put a whole bundle into the notebook."""

    _esm = script(__file__, "rule_panel.js")
    _stylesheets = styles(__file__, "rule_panel.css")

    def __init__(self, rules: Rules, swatches: Swatches, report: Callable[[str], None]) -> None:
        super().__init__(report)
        self._rules = rules
        self._widgets: list[dict[str, Any]] = [
            _widget(rule, swatches) | {"group": rules.groups.get(name)}
            for name, rule in rules.declared().items()
        ]
        # A preset leaves alone the rules that no preset is about.
        about = [name for changes in rules.presets.values() for name in changes]
        self._presets = {
            preset: {name: getattr(rules.preset(preset), name) for name in about} for preset in rules.presets
        }
        self._refusals = 0
        self._drawn: object = None

    # What a subclass may replace

    def change(self, rules: dict[str, Any]) -> None:
        self._rules.param.update(rules)

    def current(self) -> FrozenRules:
        return self._rules.frozen()

    def locked(self) -> list[str]:
        return []

    def dealing(self) -> list[str] | None:
        """The rules whose change would deal again. None if no game is being played."""
        return None

    def set_up(self) -> bool:
        """Whether the game began from a given position, of which the dealer's rules say nothing."""
        return False

    # What it gets

    def refresh(self) -> None:
        rules, dealing, locked, set_up = self.current(), self.dealing(), self.locked(), self.set_up()
        if (news := (rules, dealing, locked, set_up, self._refusals)) == self._drawn:
            return  # as after most moves, and the widgets are long to write out
        self._drawn = news
        self.draw(
            {
                "widgets": self._widgets,
                "values": rules.as_json(),
                "presets": {
                    name: preset.items() <= vars(rules).items() for name, preset in self._presets.items()
                },
                "dealing": dealing,
                "set_up": set_up,
                "locked": locked,
                "refusals": self._refusals,
            }
        )

    def do_set(self, name: str, value: Any) -> None:
        try:
            with by_label(self._rules.rule(name)):
                self.change({name: value})
        except ValueError:
            self._refusals += 1  # a new state, which puts the widget back
            self.refresh()
            raise

    def do_toggle(self, name: str, option: str) -> None:
        """Add a name to a list or take it out. That is worked out here, so two quick clicks both count."""
        if not isinstance(self._rules.rule(name), Names):
            raise ValueError(f"{name} is not a list to choose from.")
        names = getattr(self._rules, name)
        self.do_set(
            name, [other for other in names if other != option] if option in names else [*names, option]
        )

    def do_reset(self, name: str | None = None) -> None:
        names = self._rules.declared() if name is None else [name]
        self.change({each: self._rules.rule(each).default for each in names})

    def do_preset(self, name: str) -> None:
        if name not in self._presets:
            raise unknown("preset", name, self._presets)
        self.change(self._presets[name])


class RulePanel(RuleForm):
    """The rules of a game in progress."""

    def __init__(self, game: Game, swatches: Swatches, report: Callable[[str], None]) -> None:
        super().__init__(game.rules, swatches, report)
        self._game = game

    def change(self, rules: dict[str, Any]) -> None:
        self._game.set(**rules)

    def current(self) -> FrozenRules:
        rules: FrozenRules = self._game.timeline.now.position.rules
        return rules

    def locked(self) -> list[str]:
        return list(vars(self.current())) if self._game.task else []

    def dealing(self) -> list[str] | None:
        if self._game.task:
            return None
        return [name for name in vars(self.current()) if self._game.timeline.now.deals_again(name)]

    def set_up(self) -> bool:
        timeline = self._game.timeline
        return not timeline.frames[timeline.last_deal()].dealt


def _widget(rule: Any, swatches: Swatches) -> dict[str, Any]:
    widget = {"name": rule.name, "label": rule.label, "help": rule.doc or "", "default": rule.default}
    if isinstance(rule, Order):
        return widget | {"kind": "order"}
    if isinstance(rule, Lineup):
        return widget | {"kind": "lineup", "options": rule.objects, "longest": LONGEST_LINEUP}
    if isinstance(rule, Names):
        return widget | {
            "kind": "names",
            "options": [swatches.get(o, {}) | {"name": o} for o in rule.objects],
        }
    if isinstance(rule, param.Selector):
        return widget | {"kind": "choice", "options": list(rule.objects)}
    if isinstance(rule, param.Boolean):
        return widget | {"kind": "switch"}
    low, high = rule.get_soft_bounds()
    if low is None or high is None:
        return widget | {"kind": "number"}
    step = rule.step or (1 if isinstance(rule, param.Integer) else (high - low) / 100)
    return widget | {"kind": "slider", "min": low, "max": high, "step": step}
