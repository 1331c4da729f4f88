"""Searches take the win, and what they remember changes no value."""

import time
from itertools import count
from math import inf
from random import Random

import param
import pytest

import playground as pg
from playground.core.game import Game
from playground.examples import ConnectFour, NoughtsAndCrosses, Pig, SealedBids
from tests.draughts import Draughts

DEPTH_FIRST = ["minimax", "alphabeta", "expectimax"]
REMEMBERING = [{"table": True}, {"ordering": True}, {"table": True, "ordering": True}]


def after(game, moves):
    for move in moves:
        game.play(f"drop {move}" if isinstance(game, ConnectFour) else move)
    return game


class Web(pg.Position):
    """A random game on a few spots: with cycles, extra turns, and perhaps dice or points."""

    seats = 2

    @classmethod
    def deal(cls, rules, rng):
        return cls(rules, web=rng.randrange(10**6), spot=0, turn=0)

    def of_spot(self, purpose):
        return Random(f"{self.web} {self.spot} {purpose}")

    def legal_moves(self):
        rng = self.of_spot("moves")
        return [] if self.spot > 8 else rng.sample(range(12), rng.randint(1, 3))

    def apply(self, move, rng):
        again = self.of_spot(move).random() < 0.2
        self.spot = rng.choice([move, (move + 5) % 12]) if self.rules.dice and move % 3 == 0 else move
        self.turn = self.turn if again else 1 - self.turn

    def returns(self):
        share = self.of_spot("end").choice([0.2, 0.7, 0.9] if self.rules.points else [0, 0.5, 1])
        return [share, 1 - share]

    def estimate(self):
        share = self.of_spot("guess").choice([0.25, 0.375, 0.625, 0.75])
        return [share, 1 - share]


class Tangle(Game):
    Engine = Web

    class Rules(pg.Rules):
        dice = param.Boolean(False)
        points = param.Boolean(False)


KINDS = pytest.mark.parametrize(
    "rules", [{}, {"dice": True}, {"points": True}, {"dice": True, "points": True}], ids=str
)


@KINDS
def test_a_table_and_an_order_keep_the_values_of_plain_minimax(rules):
    recalled = 0
    for seed in range(20):
        game = Tangle(Tangle.Rules(**rules), seed)
        plain = game.decide(pg.bot("minimax", depth=5))
        worths = {child.move: child.value for child in plain.tree.children}
        for settings in REMEMBERING:
            decision = game.decide(pg.bot("alphabeta", depth=5, **settings))
            assert (decision.value, worths[decision.move]) == pytest.approx((plain.value, plain.value))
            recalled += sum("seen before, by another order" in step.text for step in decision.steps)
    assert recalled > 20


def moves_to_the_end(position, depth):
    """For seat 0, with best play: 100 less the moves to a win, the opposite for a loss, and otherwise 0."""
    if position.over or not depth:
        return {1: 100, 0: -100}.get(position.returns()[0], 0) if position.over else 0
    values = [moves_to_the_end(position.after(move), depth - 1) for move in position.legal_moves()]
    best = min(values) if position.turn else max(values)
    return best - (best > 0) + (best < 0)


def test_every_search_takes_the_quickest_win_and_the_slowest_loss():
    decided = 0
    for seed in range(60):
        game = Tangle(seed=seed)
        if best := moves_to_the_end(game.position, 6):
            decided += 1
            for bot in (
                pg.bot("minimax", depth=6),
                pg.bot("alphabeta", depth=6),
                pg.bot("strong", budget=3000),
            ):
                then = moves_to_the_end(game.position.after(game.decide(bot).move), 5)
                assert abs(then) - 1 == abs(best), (seed, str(bot))
                assert then * best > 0
    assert decided > 15


@KINDS
def test_what_strong_proves_is_so(rules):
    proved = 0
    for seed in range(40):
        game = Tangle(Tangle.Rules(**rules), seed)
        if (decision := game.decide(pg.bot("strong", budget=1500))).proved:
            proved += 1
            deep = game.decide(pg.bot("alphabeta", depth=24, table=True))
            assert decision.value == pytest.approx(deep.value), seed
            assert "proved" in decision.steps[-1].text
    assert proved >= 2


SEARCHES = [*(pg.bot(name, depth=5) for name in DEPTH_FIRST), pg.bot("beam", depth=5), "mcts", "strong"]


@pytest.mark.parametrize("bot", SEARCHES, ids=str)
def test_a_win_in_one_is_taken_though_another_move_wins_too(bot):
    assert after(NoughtsAndCrosses(), [4, 1, 6, 2, 0, 7]).decide(bot).move == 3
    assert after(NoughtsAndCrosses(), [2, 1, 4, 7, 8, 3]).decide(bot).move == 0
    small = ConnectFour(ConnectFour.Rules(columns=6, rows=3))
    assert after(small, [2, 2, 3, 3, 4, 4]).decide(bot).move in ("drop 1", "drop 5")


@pytest.mark.parametrize("bot", ["minimax", "alphabeta", "mcts", "strong"])
def test_it_blocks_even_when_it_is_lost(bot):
    assert after(NoughtsAndCrosses(), [0, 1, 4]).decide(bot).move == 8


class Corridor(Game):
    class Engine(pg.Position):
        @classmethod
        def deal(cls, rules, rng):
            return cls(rules, at=1, won=False)

        def legal_moves(self):
            return [] if self.won else ["back", "forth"]

        def apply(self, move, rng):
            self.at = max(0, self.at + (1 if move == "forth" else -1))
            self.won = self.at == 4


@pytest.mark.parametrize("bot", SEARCHES, ids=str)
def test_stepping_back_and_forth_comes_to_an_end(bot):
    game = Corridor()
    for _ in range(3):
        game.play(game.decide(bot).move)
    assert game.over


def test_a_tie_break_leaves_the_tree_as_the_textbook_has_it():
    decision = Corridor().decide(pg.bot("minimax", depth=5))
    assert (decision.move, decision.value, decision.nodes) == ("forth", 1, 57)
    assert "wins soonest" in decision.steps[-1].text
    assert pg.tree_game([[[1], [1]], 1]).decide("alphabeta").move == "B"


@pytest.mark.parametrize("guess", [1, 100, -100, inf])
@pytest.mark.parametrize("name", [*DEPTH_FIRST, "beam", "strong"])
def test_no_guess_outranks_a_win(name, guess):
    bot = pg.bot(name, evaluate=lambda position, seat: guess, **({} if name == "strong" else {"depth": 2}))
    decision = after(ConnectFour(), [6, 0, 6, 0, 6, 1]).decide(bot)
    assert (decision.move, decision.value) == ("drop 6", 1)


@pytest.mark.parametrize("name", ["minimax", "alphabeta", "beam"])
def test_no_guess_is_worse_than_a_loss(name):
    bot = pg.bot(name, depth=2, evaluate=lambda position, seat: -100)
    assert after(ConnectFour(), [6, 0, 6, 0, 6]).decide(bot).move == "drop 6"


@pytest.mark.parametrize("bot", ["mcts", "alphabeta", "strong"])
def test_an_infinite_return_is_a_win(bot):
    class Boundless(NoughtsAndCrosses):
        class Engine(NoughtsAndCrosses.Engine):
            def returns(self):
                return {0: [inf, -inf], 1: [-inf, inf], None: [0, 0]}[self.winner]

    assert after(Boundless(), [0, 3, 1, 4]).decide(bot).move == 2
    assert after(Boundless(), [0, 3, 1]).decide(bot).move == 2


@pytest.mark.parametrize("settings", REMEMBERING, ids=str)
def test_each_memory_saves_positions_and_its_tree_can_be_read(settings):
    game = NoughtsAndCrosses()
    decision = game.decide(pg.bot("alphabeta", depth=9, **settings))
    assert (decision.move, decision.value) == (0, 0.5)
    assert decision.nodes < 0.7 * game.decide(pg.bot("alphabeta", depth=9)).nodes
    folded = next(step for step in decision.steps if step.event == "folded")
    assert decision.below(folded.path).picture().svg != decision.picture().svg


@pytest.mark.parametrize(
    ("game", "method"),
    [
        (ConnectFour(), "one move deeper at a time"),
        (Draughts(), "one move deeper at a time"),
        (Pig(seed=1), "one move deeper at a time"),
        (SealedBids(seed=1), "sampled afresh for each playout"),
        (pg.Shamano(seed=1), "sampled afresh for each playout"),
        (pg.Eel(seed=1), "keeps only the"),
        (pg.CarJam(seed=1), "keeps only the"),
    ],
    ids=lambda each: getattr(each, "key", ""),
)
def test_strong_picks_the_search_that_suits_the_game(game, method):
    decision = game.decide(bot := pg.bot("strong", budget=1500))
    assert method in decision.steps[0].text
    assert not decision.proved
    assert decision.move == game.decide(bot).move
    assert all(decision.picture(step).svg for step in (1, len(decision.steps) // 2, len(decision.steps)))


def test_strong_is_the_default_where_a_game_names_no_bot_but_not_in_the_lab():
    assert [str(game.usual_bot()) for game in (Corridor, Pig, pg.Eel)] == ["strong", "expectimax", "beam"]
    assert Corridor().decide().proved
    assert pg.simulate(Corridor, 20, workers=1).table.moves.max() > 3


@pytest.mark.parametrize(
    "game", [ConnectFour(), SealedBids(seed=1), pg.Eel(seed=1)], ids=lambda game: game.key
)
@pytest.mark.parametrize("cost", [0.001, 0.5])
def test_with_a_time_it_stops_by_the_clock_whatever_a_position_costs(game, cost, monkeypatch):
    ticks = count()
    monkeypatch.setattr(time, "monotonic", lambda: next(ticks) * cost)
    monkeypatch.setattr(time, "thread_time", time.monotonic)
    assert game.decide_at("strong", game.timeline.now, seconds=1).move in game.legal_moves()
    assert time.monotonic() < 1 + 12 * cost


def test_it_explains_the_move_that_it_made_with_more_or_less_time():
    game = after(ConnectFour(), [3, 3, 2])
    made = {str(game.decide(pg.bot("strong", budget=budget)).move) for budget in (20, 60, 200, 600)}
    assert len(made) > 1
    for move in made:
        assert str(game.decide_at(pg.bot("strong", budget=300), game.timeline.now, played=move).move) == move


def test_the_review_proves_what_is_too_large_to_list():
    class Proving(ConnectFour):
        class Reviewer(pg.Reviewer):
            budget, effort = 3_000, 0

    table = after(Proving(), [3, 3, 4, 4, 2, 1, 5]).review().table
    assert list(table.basis) == ["not proved"] * 4 + ["proved"] * 3
