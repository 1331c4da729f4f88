import pickle
import random

import cloudpickle
import pytest
from hypothesis import given
from hypothesis import strategies as st

import playground as pg
from playground.ai.engine import depth_first
from playground.examples import ConnectFour, NoughtsAndCrosses
from tests.ai.games import Crosses, Heap, written
from tests.examples import Pebbles

pytestmark = pytest.mark.usefixtures("own_games")

SEARCHES = ["minimax", "alphabeta", "expectimax", "mcts", "beam"]


def small(name):
    return pg.bot(name, playouts=30) if name == "mcts" else pg.bot(name, depth=2)


def visited(node):
    return 0 if node.pruned else (node.position is not None) + sum(map(visited, node.children))


def choices(below):
    return st.tuples(
        st.integers(0, 2), st.lists(st.lists(below, min_size=1, max_size=2), min_size=1, max_size=3)
    )


trees = choices(st.recursive(st.integers(-9, 9), lambda below: choices(below).map(list), max_leaves=30))
trees = trees.map(lambda tree: [0, tree[1]])


def on_paper(tree, others):
    if not isinstance(tree, list):
        return tree
    return (others if tree[0] else max)(branch_values(tree, others))


def branch_values(tree, others):
    return [mean([on_paper(outcome, others) for outcome in branch]) for branch in tree[1]]


def mean(values):
    return sum(values) / len(values)


def test_noughts_and_crosses_is_a_draw_with_the_textbooks_counts():
    cut, whole = (NoughtsAndCrosses().decide(pg.bot(name, depth=9)) for name in ("alphabeta", "minimax"))
    assert (cut.move, cut.value, cut.nodes) == (0, 0.5, 18_297)
    assert (whole.move, whole.value, whole.nodes) == (0, 0.5, 549_946)
    assert visited(cut.tree) == 18_297
    assert len(whole.steps) <= 3 * depth_first.KEPT_NODES


def test_with_no_depth_a_small_game_is_solved():
    decision = NoughtsAndCrosses().decide("alphabeta")
    assert (decision.value, decision.nodes) == (0.5, 18_297)
    assert "to the end of the game" in decision.steps[-1].text


@pytest.mark.parametrize("pile", range(1, 14))
@pytest.mark.parametrize("bot", ["minimax", "alphabeta"])
def test_nims_losing_piles_are_the_multiples_of_four(bot, pile):
    decision = Heap(Heap.Rules(pile=pile)).decide(bot)
    assert (decision.value, decision.move) == ((1, f"take {pile % 4}") if pile % 4 else (0, "take 1"))


@given(trees)
def test_values_and_moves_are_those_on_paper(tree):
    game = written(tree)
    for bot, others in [("minimax", min), ("alphabeta", min), ("expectimax", mean)]:
        decision, values = game.decide(pg.bot(bot, depth=50)), branch_values(tree, others)
        assert decision.value == pytest.approx(max(values)) == values[decision.move]
        assert others is mean or decision.move == values.index(max(values))
        assert visited(decision.tree) == decision.nodes
        assert all(decision.tree.at(step.path) and step.text.endswith(".") for step in decision.steps)


@given(trees)
def test_a_wide_beam_finds_the_best_value_for_one_player(tree):
    def alone(tree):
        return [0, [[*map(alone, branch)] for branch in tree[1]]] if isinstance(tree, list) else tree

    decision = written(alone(tree)).decide(pg.bot("beam", width=1000))
    assert decision.value == pytest.approx(on_paper(alone(tree), max))


def test_a_narrow_beam_follows_its_evaluate():
    game = written([0, [[[0, [[1]]]], [[0, [[9], [2]]]]]])
    narrow = game.decide(
        pg.bot("beam", width=1, evaluate=lambda position, seat: -len(position.legal_moves()))
    )
    assert (narrow.move, narrow.value, narrow.tree.children[1].pruned) == (0, 1, True)
    assert game.decide(pg.bot("beam", width=2)).value == 9


def test_the_lectures_tree_is_cut_where_the_lecture_cuts_it():
    game = written(
        [0, [[[1, [[leaf] for leaf in leaves]]] for leaves in [(3, 12, 8), (2, 4, 6), (14, 5, 2)]]]
    )
    decision = game.decide("alphabeta")
    assert (decision.move, decision.value, decision.nodes) == (0, 3, 11)
    assert [[leaf.pruned for leaf in node.children] for node in decision.tree.children] == [
        [False, False, False],
        [False, True, True],
        [False, False, False],
    ]
    [cut] = [step for step in decision.steps if step.event == "cut"]
    assert (cut.path, cut.numbers) == ((1,), {"value": 2, "alpha": 3, "beta": 2})
    assert "already sure of 3" in cut.text


def test_evaluate_is_asked_only_where_the_search_stops_and_for_the_mover():
    asked = []
    game = Heap(Heap.Rules(pile=4, players=3))
    game.play("take 1")
    decision = game.decide(
        pg.bot("minimax", depth=1, evaluate=lambda p, seat: asked.append((p.left, seat)) or 0)
    )
    assert (asked, decision.move, decision.value) == ([(2, 1), (1, 1)], "take 3", 1)


def test_mcts_wins_blocks_and_counts_its_visits():
    for moves, best in [((0, 3, 1, 4), 2), ((0, 4, 1), 2)]:
        game = NoughtsAndCrosses(seed=1)
        for move in moves:
            game.play(move)
        decision = game.decide(pg.bot("mcts", playouts=400))
        assert decision.move == best
        assert decision.tree.visits == sum(child.visits for child in decision.tree.children) == 400
        assert [child.move for child in decision.tree.children] == game.legal_moves()
        reply = decision.tree.children[-1].children[0]
        assert reply.position == game.position.after(game.legal_moves()[-1]).after(reply.move)
    assert {"select", "expand", "playout", "back up"} <= {step.event for step in decision.steps}
    assert all(decision.tree.at(step.path).visits for step in decision.steps)


def test_mcts_tells_outcomes_apart_and_takes_returns_of_any_size():
    knowing = [[0, [[900], [-900]]], [0, [[-900], [900]]]]
    assert written([0, [[400], knowing]]).decide("mcts").move == 1


def test_mcts_names_the_method_that_fails_only_late_in_a_game():
    def legal_moves(self):
        return [0] if len(self.cells) < 30 else [1 / 0]

    game = engine(legal_moves=legal_moves, apply=lambda self, *move: self.cells.append(0))
    with pytest.raises(ValueError, match=r"Cells.legal_moves raised ZeroDivisionError"):
        game.decide("mcts")


def test_sampled_chance_is_said_to_be():
    def apply(self, move, rng):
        self.cells[move] = int(10 * rng.random()) < 3

    with pytest.warns(UserWarning, match="cannot be listed, so its outcomes are 20 samples"):
        decision = engine(apply=apply).decide(pg.bot("minimax", depth=1))
    assert "sampled" in decision.steps[1].text
    assert [child.probability for child in decision.tree.children[0].children] == [0.3, 0.7]


@pytest.mark.parametrize("name", SEARCHES)
def test_a_search_sees_no_hidden_card(name):
    game = pg.Shamano(seed=3)
    other = pg.Shamano(start=game.position.sample(0, random.Random(1)).snapshot(), seed=3)
    assert other.snapshot()["players"] != game.snapshot()["players"]
    assert game.decide(small(name)).steps == other.decide(small(name)).steps


@pytest.mark.parametrize("name", SEARCHES)
def test_a_decision_comes_back_from_a_worker_whole(name):
    decision = Pebbles(seed=1).decide(small(name))
    twin = pickle.loads(cloudpickle.dumps(decision))
    assert (twin.move, twin.value, twin.nodes) == (decision.move, decision.value, decision.nodes)
    assert twin.steps == decision.steps


def engine(**methods):
    return type("Broken", (Crosses,), {"Engine": type("Cells", (Crosses.Engine,), methods)})(seed=1)


@pytest.mark.parametrize("name", ["minimax", "alphabeta", "expectimax"])
def test_a_huge_game_is_answered_within_the_budget(name):
    applied = []
    game = engine(legal_moves=lambda self: list(range(30)), apply=lambda self, *move: applied.append(1))
    decision = game.decide(pg.bot(name, budget=2000, evaluate=lambda position, seat: 0))
    assert decision.nodes == 1 + 30 + 30**2 < len(applied) < 2000 + 20


def test_a_depth_that_would_take_hours_is_refused(monkeypatch):
    monkeypatch.setattr(depth_first, "MOST_NODES", 1000)
    with pytest.raises(ValueError, match="Depth 9 takes more than 1,000 positions"):
        Crosses().decide(pg.bot("minimax", depth=9))


@pytest.mark.parametrize("name", SEARCHES)
@pytest.mark.parametrize(
    ("methods", "cause"),
    [
        ({"copy": lambda self: type(self)(**vars(self))}, "Cells.apply changes a shared object"),
        ({"legal_moves": lambda self: random.sample(range(9), 9)}, "Cells.legal_moves gives different moves"),
        ({"legal_moves": lambda self: [0], "apply": lambda *_: None}, "Cells seems to have no end"),
        ({"apply": lambda self, *_: setattr(self, "cells", [random.random()] * 9)}, "other than its rng"),
        ({"apply": lambda *_: 1 / 0}, r"Cells.apply\('\d'\) raised ZeroDivisionError"),
        ({"returns": lambda self: [1]}, r"Cells.returns must give a number for each seat, but gave \[1\]"),
    ],
)
def test_a_wrong_engine_is_named_with_the_position_and_the_game_is_untouched(name, methods, cause):
    game = engine(**methods)
    with pytest.raises(ValueError, match=f"(?s){cause}.*in this position:\ncells: "):
        game.decide(name)
    assert game.position.cells == [None] * 9


@pytest.mark.parametrize(
    ("body", "cause"),
    [(lambda: {}["x"], "raised KeyError"), (lambda: None, "must give a number, but gave None")],
)
def test_a_wrong_evaluate_is_named_with_the_position(body, cause):
    def my_guess(position, seat):
        return body()

    with pytest.raises(ValueError, match=rf"(?s)my_guess {cause}.*cells: \[0, 1, None"):
        Crosses().decide(pg.bot("alphabeta", depth=2, evaluate=my_guess))


def test_a_games_own_bots_come_first_and_win_a_clash_of_names():
    assert list(Crosses.bots) == ["random", *SEARCHES, "strong", "value_iteration", "policy_iteration"]
    assert list(pg.Eel.bots)[:3] == ["beam", "greedy", "random"]
    assert pg.Eel.bots["beam"] is not Crosses.bots["beam"]


@pytest.mark.parametrize("name", SEARCHES)
def test_a_search_plays_in_the_lab(name):
    assert len(pg.simulate(NoughtsAndCrosses, 2, [small(name), "random"], workers=1).table) == 2


def test_a_depth_far_past_the_limit_is_refused_without_searching(monkeypatch):
    monkeypatch.setattr(
        "playground.ai.engine.depth_first.DepthFirstSearch.run", lambda *_: pytest.fail("It searched.")
    )
    with pytest.raises(ValueError, match="Depth 9 takes more than 3,000,000 positions"):
        ConnectFour().decide(pg.bot("minimax", depth=9))


@pytest.mark.parametrize(("kind", "depth"), [(ConnectFour, 7), (NoughtsAndCrosses, 100)])
def test_a_depth_that_fits_is_searched(kind, depth, monkeypatch):
    monkeypatch.setattr("playground.ai.engine.depth_first.DepthFirstSearch.run", lambda *_: {}["searched"])
    with pytest.raises(ValueError, match="searched"):
        kind().decide(pg.bot("minimax", depth=depth))
