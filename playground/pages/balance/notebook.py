"""The balance lab's dashboard, which imports Panel only when it is asked for."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playground.pages.balance.view import BalanceLab


def balance_lab(rules: Any, bots: Any = ()) -> "BalanceLab":
    """The lab as a Panel object, with these rules as B, and your own bots among the choices."""
    from playground.pages.balance.page import in_a_notebook

    return in_a_notebook(rules, bots)
