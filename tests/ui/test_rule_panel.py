import pytest

import playground as pg
from tests.examples import Pebbles
from tests.ui.harness import displayed, shown


@pytest.mark.parametrize("kind", [pg.CarJam, pg.Eel, pg.Shamano, Pebbles])
def test_the_dealers_rules_are_marked_for_as_long_as_the_position_is_a_given_one(kind):
    game = kind(start=kind(seed=1).snapshot())
    game.play(game.legal_moves()[0])
    game = pg.load(game.link())
    with displayed(game) as dashboard:
        assert shown(dashboard.rule_panel)["set_up"]
        game.deal()
        assert not shown(dashboard.rule_panel)["set_up"]
        game.undo()
        assert shown(dashboard.rule_panel)["set_up"]
