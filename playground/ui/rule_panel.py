"""A live widget for every rule, made from its Parameter."""

from collections.abc import Callable, Mapping
from typing import Any

import param

from playground.core.game import Game
from playground.core.values import LONGEST_LINEUP, Lineup, Names, Order
from playground.ui.assets import script, styles
from playground.ui.part import Part


class RulePanel(Part):
    """One part with native inputs: each Material widget would put a whole bundle into the notebook."""

    _esm = script(__file__, "rule_panel.js")
    _stylesheets = styles(__file__, "rule_panel.css")

    def __init__(
        self, game: Game, swatches: Mapping[str, dict[str, str]], report: Callable[[str], None]
    ) -> None:
        super().__init__(report)
        self._game = game
        self._widgets: list[dict[str, Any]] = [
            _widget(rule, swatches) | {"group": game.Rules.groups.get(name)}
            for name, rule in game.Rules.declared().items()
        ]
        self._refusals = 0

    def refresh(self) -> None:
        history = self._game._history
        values = history.now.position.rules.as_json()
        dealing = [name for name in values if history.deals_again(name)]
        self.draw(
            {"widgets": self._widgets, "values": values, "dealing": dealing, "refusals": self._refusals}
        )

    def do_set(self, name: str, value: Any) -> None:
        try:
            self._game.set(**{name: value})
        except ValueError:
            self._refusals += 1  # a new state, which puts the widget back
            self.refresh()
            raise

    def do_toggle(self, name: str, option: str) -> None:
        """Worked out here, so that two quick clicks both count."""
        names = getattr(self._game.rules, name)
        self.do_set(
            name, [other for other in names if other != option] if option in names else [*names, option]
        )

    def do_reset(self, name: str | None = None) -> None:
        defaults = {widget["name"]: widget["default"] for widget in self._widgets}
        self._game.set(**(defaults if name is None else {name: defaults[name]}))


def _widget(rule: Any, swatches: Mapping[str, dict[str, str]]) -> dict[str, Any]:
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
