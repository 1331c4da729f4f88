"""A game that says nothing of tables is played at one."""

import param
import pytest

import playground as pg
from playground.app.pages.tables.registry import Registry
from playground.core.registry import GAMES
from playground.examples import SealedBids
from playground.ui.board.scene import common_knowledge
from tests.tables.helpers import ANA, BEN, finish, gathered, move, refused


@pytest.fixture
def race(own_games):
    class Race(pg.Game):
        class Rules(pg.Rules):
            runners = param.Integer(2, bounds=(1, 4))
            length = param.Integer(3, bounds=(1, 9))

        class Engine(pg.Position):
            @classmethod
            def deal(cls, rules, rng):
                return cls(rules, steps=0, turn=0, winner=None)

            @property
            def seats(self):
                return self.rules.runners

            def legal_moves(self):
                return ["run"] if self.winner is None else []

            def parse(self, text):
                return text

            def check(self, move):
                pass

            def apply(self, move, rng):
                self.steps += 1
                self.winner = self.turn if self.steps >= self.rules.length else None
                self.turn = (self.turn + 1) % self.seats

    return Race


@pytest.mark.parametrize("key", ["noughts-and-crosses", "connect-four", "sealed-bids"])
def test_an_example_is_played_to_a_result_with_its_usual_bot_on_offer(registry, key):
    table = gathered(registry, game=key)
    table.start(ANA)
    [result] = finish(table).results
    returns = list(table.game.position.returns())
    assert [seat["score"] for seat in result.seats] == returns
    assert [seat["won"] for seat in result.seats] == [int(each == 1) for each in returns]
    assert (
        result.about["outcome"]
        == {1: "Seat 0 (Ana) wins.", 0: "Seat 1 (Ben) wins.", 0.5: "A draw."}[returns[0]]
    )
    assert next(iter(table.bots.values())) == table.game.usual_bot()


def test_seats_follow_the_rules_but_never_in_mid_game(registry, race):
    table = gathered(registry, game="race")
    with refused(table, "two seats or more"):
        table.set_rules(ANA, {"runners": 1})
    table.set_rules(ANA, {"runners": 3})
    table.start(ANA)
    assert list(map(str, table.game.seated)) == ["human", "human", "strong"]
    with refused(table, "number of seats"):
        table.set_rules(ANA, {"runners": 4})
    table.set_rules(ANA, {"length": 5})
    assert table.game.rules.length == 5


def test_an_engine_that_takes_any_text_lets_nobody_deal_or_change_a_rule(registry, race):
    table = gathered(registry, game="race")
    table.start(ANA)
    for text in ("deal 1", "set length 1"):
        with refused(table, "no move here"):
            move(table, text)


def test_a_table_whose_game_is_not_loaded_names_it_and_is_kept(registry, race, store, clock):
    table = gathered(registry, game="race")
    table.start(ANA)
    move(table)
    del GAMES["race"]
    with pytest.raises(ValueError, match=r"no game 'race' .* is kept"):
        Registry(store, clock).find(table.code)
    assert list(Registry(store, clock).tables_of(BEN)) == [table.code]
    GAMES["race"] = race
    assert Registry(store, clock).find(table.code).game.history == ["run"]


def test_a_watcher_is_shown_only_what_both_seats_are():
    game = SealedBids(seed=1)
    game.play("bid 3")
    assert "points: [0, 0]" in common_knowledge(game.position)
    assert "sealed" not in common_knowledge(game.position)
