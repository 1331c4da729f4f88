import re
import sys
from itertools import pairwise
from math import inf
from urllib.parse import parse_qsl
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import playground as pg
from playground.ai.explain import own_search
from playground.ai.explain.layout import View, laid_out
from playground.ai.explain.steps import Figures, figure, percentage
from playground.app.pages.trees.comparison import compare, from_query
from playground.examples import NoughtsAndCrosses, Pig
from playground.runtime import background
from playground.ui.stepper.tree_view import TreeView
from tests.ai.games import Heap

SHEET = [[4, 9, 6], [3, 8, 5], [7, 1, 2]]
PANE = [430, 280]
sheets = st.lists(
    st.recursive(st.integers(-9, 9), lambda below: st.lists(below, min_size=1, max_size=3), max_leaves=8),
    min_size=1,
    max_size=3,
)


def drawn(trace, at, view=View(900, 500)):  # noqa: B008
    return {each.path: each for row in laid_out(trace.growth, at, view).root.rows() for each in row}


def step_of(trace, event):
    return [step.event for step in trace.steps].index(event)


def alphabeta(position, alpha=-inf, beta=inf):
    if position.over:
        return position.returns()[0]
    values = []
    for move in position.legal_moves():
        values.append(alphabeta(position.after(move), alpha, beta))
        alpha, beta = (alpha, min(beta, *values)) if position.turn else (max(alpha, *values), beta)
        if alpha >= beta:
            break
    return min(values) if position.turn else max(values)


def test_a_cut_is_drawn_from_its_step_on_with_the_bounds_that_caused_it():
    decision = pg.tree_game(SHEET).decide("alphabeta")
    cut = step_of(decision, "cut")
    before, after, end = (drawn(decision, at) for at in (cut - 1, cut, len(decision.steps) - 1))
    assert [before[1, n].look.state for n in range(3)] == ["reached", "waiting", "waiting"]
    assert [after[1, n].look.state for n in range(3)] == ["reached", "cut", "cut"]
    assert (after[1,].look.value, after[1,].look.notes, after[()].look.value) == ("≤3", ("α=4", "β=3"), "≥4")
    assert [end[path].look.value for path in [(), (0,), (1,), (2,)]] == ["4", "4", "≤3", "≤1"]


@given(sheets)
def test_a_drawn_value_is_true_and_no_nodes_overlap(sheet):
    decision = pg.tree_game(sheet).decide("alphabeta")
    for each in drawn(decision, len(decision.steps) - 1, View(3000, 500)).values():
        if each.look.state == "reached":
            shown, true = int(each.look.value.lstrip("≤≥").replace("−", "-")), alphabeta(each.node.position)
            assert {"≤": true <= shown, "≥": true >= shown}.get(each.look.value[0], true == shown)
    for row in laid_out(decision.growth, len(decision.steps) // 2, View(200, 200)).root.rows():
        assert all(b.x - a.x >= (a.width + b.width) / 2 - 1e-6 for a, b in pairwise(row))


@pytest.mark.parametrize(
    "bot",
    [pg.bot(name, depth=2) for name in ("minimax", "alphabeta", "expectimax", "beam")]
    + [pg.bot("mcts", playouts=70)],
    ids=str,
)
def test_each_step_shows_its_node_and_a_position(bot):
    decision = Pig(seed=1).decide(bot)
    view = TreeView(decision)
    for at in range(0, len(decision.steps), 5):
        frame = view.frame(at, PANE)
        assert frame["svg"].count("data-current") == 1
        assert frame["node"]["picture"].startswith("<svg")
    assert decision.steps[-1].text in "".join(ElementTree.fromstring(decision.picture().svg).itertext())


def test_mcts_shows_the_visits_and_the_ucb_of_its_step_and_not_those_of_the_end():
    decision = NoughtsAndCrosses(seed=1).decide(pg.bot("mcts", playouts=100))
    at = step_of(decision, "select")
    nodes = drawn(decision, at)
    assert nodes[()].look.notes == ("9×",)
    assert "√(ln 9 / 1)" in decision.steps[at].text
    assert {nodes[n,].kind for n in range(9)} == {"min"}
    assert [nodes[n,].look.notes for n in range(9)] == [
        ("1×", f"UCB {row[-1]}") for row in decision.steps[at].table["rows"]
    ]
    assert drawn(decision, len(decision.steps) - 1)[()].look.notes == ("100×",)


def test_a_large_tree_is_folded_and_a_folded_node_is_stepped_by_itself():
    decision = NoughtsAndCrosses().decide(pg.bot("alphabeta", depth=9))
    view, at = TreeView(decision), step_of(decision, "folded")
    frame = view.frame(at, PANE)
    assert frame["svg"].count('class="node"') < 50
    assert frame["node"]["action"] == "Step into it"
    inside = view.frame(10**9, PANE, inside=[frame["node"]["key"]])
    assert inside["steps"] > 10
    assert inside["node"]["text"] == frame["node"]["text"]


def test_siblings_that_do_not_fit_are_counted_and_can_be_reached():
    decision = pg.tree_game(list(range(60))).decide("minimax")
    for selected in [(0,), (30,), (59,)]:
        row = drawn(decision, 0, View(300, 200, selected))[()].children
        assert len(row) < 15
        assert sum(each.stands_for or 1 for each in row) == 60
        assert selected in [each.path for each in row if not each.stands_for]


def test_a_moves_name_stays_text():
    name = "<b>&\x00\"'"
    engine = type("Marked", (Heap.Engine,), {"legal_moves": lambda self: [f"{name}1"] if self.left else []})
    decision = type("Markup", (Heap,), {"Engine": engine})().decide("minimax")
    for svg in (decision.picture(1).svg, TreeView(decision).frame(0, PANE)["svg"]):
        assert "<b>&" in "".join(ElementTree.fromstring(svg).itertext())
    with pytest.raises(ValueError, match="from 1 to"):
        decision.picture(0)


@pytest.mark.parametrize("text", ["[[1, -2], 3.5]", " ((1 −2)\n 3.5) ", "[[+1,-2,],\xa03.50]"])
def test_a_tree_is_read_as_people_type_it(text):
    assert pg.tree_game(text).position.lists() == [[1, -2], 3.5]


@pytest.mark.parametrize(
    ("tree", "words"),
    [
        ("[[1, 2]", "character 1 is never closed"),
        ("[1, 2)", "character 6 has no opening"),
        ("[1, print(2)]", "'print' at character 5 is not a number"),
        ("[1], [2]", "one pair of brackets"),
        ("", "one pair of brackets"),
        ("7", "A tree is a list"),
        ("[1, []]", "[] is neither"),
        ([1, float("nan")], "nan is neither"),
        ("[" * 1900 + "1" + "]" * 1900, "12 moves deep"),
        ("[[(0.5, 3), (0.4, 8)]]", "add up to 0.9, not to 1"),
        ("[[(0.5, 3), (0.5, 8), 4]]", "and 4.0 is none"),
        ("[[(3, 0.5), (8, 0.5)]]", "a chance node? Then write"),
        ([((0.5, 3), (0.5, 8))], "a chance node? Then write"),
        ([(0.5, 3), (0.5, 8)], "inside one more list"),
        ("[[(1/0, 3)]]", "'1/0' at character 4 is not a number"),
        ([0] * 400, "400 nodes"),
        ("1" * 5000, "4,000 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_wrong_tree_is_refused_with_the_reason(tree, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        pg.tree_game(tree)


def test_the_quiz_takes_only_the_next_cut():
    growth = pg.tree_game(SHEET).decide("alphabeta").growth
    wrong = [growth.mark(0, answer) for answer in [None, (), (1, 0), (2, 2)]]
    assert [(each.right, each.step) for each in wrong] == [(False, 0)] * 4
    assert "another branch comes first" in wrong[-1].text
    first = growth.mark(0, (1, 2))
    assert (first.right, growth.steps[first.step].event) == (True, "cut")
    assert "already" in growth.mark(first.step, (1, 1)).text
    assert {each.question for each in [*wrong, growth.mark(first.step, (1, 1))]} == {first.question}
    second = growth.mark(first.step, (2, 2))
    end = growth.mark(second.step, None)
    assert (end.right, len({first.question, second.question, end.question})) == (True, 3)
    assert growth.mark(end.step, None).question == end.question


def test_an_address_opens_the_same_comparison():
    opened = from_query({"tree": "((1 2) 3)", "quiz": "1"})
    assert opened.address == "?page=trees&tree=%5B%5B1,2%5D,3%5D&left=alphabeta&right=none&quiz=1"
    with pytest.raises(ValueError, match="Did you mean 'minimax'"):
        from_query({"left": "minmax"})


@given(sheets)
def test_ones_own_alphabeta_leaves_the_same_tree_as_ours(sheet):
    def outline(node):
        return node.move, node.value, node.pruned, [outline(child) for child in node.children]

    game = pg.tree_game(sheet)
    own, ours = pg.trace_search(alphabeta, game.position), game.decide("alphabeta")
    assert (own.value, own.nodes, outline(own.tree)) == (ours.value, ours.nodes, outline(ours.tree))
    cuts = [
        [(s.path, s.numbers["alpha"], s.numbers["beta"]) for s in t.steps if s.event == "cut"]
        for t in (own, ours)
    ]
    assert cuts[0] == cuts[1]


def test_ones_own_search_may_be_two_functions_with_a_helper_and_return_its_move(monkeypatch):
    def worth(position):
        return position.returns()[0]

    def highest(position):
        return (
            (worth(position), None)
            if position.over
            else max((lowest(position.after(m)), m) for m in position.legal_moves())
        )

    def lowest(position):
        return min(highest(position.after(move))[0] for move in position.legal_moves())

    position = pg.tree_game(SHEET).position
    trace = pg.trace_search(highest, position)
    assert (trace.value, trace.nodes, [child.value for child in trace.tree.children]) == (4, 13, [4, 3, 1])
    with pytest.raises(ValueError, match="return its value, but gave None"):
        pg.trace_search(lambda position: None, position)
    monkeypatch.setattr(own_search, "MOST_CALLS", 5)
    with pytest.raises(ValueError, match="smaller depth"):
        pg.trace_search(highest, position)
    assert sys.getprofile() is None


def glance(position):
    return sum(map(ord, position.at)) % 3


def by_a_key(position):
    return sorted(position.legal_moves(), key=lambda move: glance(position.after(move)))


def by_a_table(position):
    guesses = {move: glance(position.after(move)) for move in position.legal_moves()}
    return sorted(guesses, key=guesses.get)


@pytest.mark.parametrize("depth", [1, 2, 9])
@pytest.mark.parametrize("ordered", [by_a_key, by_a_table, None])
def test_the_calls_that_order_moves_are_no_part_of_ones_own_tree(ordered, depth):
    def search(position, depth, alpha=-inf, beta=inf, counts=True):
        if counts:
            visited.append(position.at)
        moves = ordered(position) if ordered else position.legal_moves()
        if position.over or not depth:
            return position.returns()[0] if position.over else 0
        if not ordered and counts:  # by a shallow search
            moves.sort(key=lambda move: search(position.after(move), 0, counts=False))
        for move in moves:
            value = search(position.after(move), depth - 1, alpha, beta)
            alpha, beta = (alpha, min(beta, value)) if position.turn else (max(alpha, value), beta)
            if alpha >= beta:
                break
        return beta if position.turn else alpha

    visited = []
    trace = pg.trace_search(search, pg.tree_game([*SHEET, [[1, 2], [0, 9]]]).position, depth)
    calls = list(trace.tree.with_all_below())
    assert ([call.position.at for call in calls], trace.nodes) == (visited, len(visited))
    assert [call.move for call in calls[1:]] == visited[1:]
    assert "?" not in "".join(trace.picture().svg.split("</title>")[1:])


def test_a_key_that_is_the_search_and_a_move_searched_twice_are_drawn():
    def by_max(position):
        if position.over:
            return position.returns()[0]
        best = (min if position.turn else max)(
            position.legal_moves(), key=lambda m: by_max(position.after(m))
        )
        return by_max(position.after(best))

    trace = pg.trace_search(by_max, pg.tree_game([4, 9]).position)
    assert [child.move for child in trace.tree.children] == ["B", "C", "C"]
    assert [each.label for each in drawn(trace, len(trace.steps) - 1).values()] == ["", "B", "C", "C"]


def is_empty(position):
    return not position.left


class Terse(Heap.Engine):
    def legal_moves(s):
        return [] if is_empty(s) else super().legal_moves()

    def apply(s, move, rng):
        super().apply(move, rng)
        s.done = is_empty(s)


def test_an_engine_in_the_searchs_own_file_adds_no_nodes_and_a_search_may_be_a_method():
    class Searcher:
        def value(self, position):
            values = [self.value(position.after(move)) for move in position.legal_moves()]
            return (min if position.turn else max)(values) if values else position.returns()[0]

    game = type("Tersely", (Heap,), {"Engine": Terse})()
    assert pg.trace_search(Searcher().value, game.position).nodes == game.decide("minimax").nodes == 28


GAMBLE = [[(0.5, [3, 9]), (0.5, [8, 6])], [(0.9, 2), (0.1, [20, 30])], 4]


@pytest.mark.parametrize(
    ("search", "value", "move"), [("minimax", 4.5, "B"), ("alphabeta", 4.5, "B"), ("expectimax", 6.5, "B")]
)
def test_pairs_are_a_chance_node_which_takes_no_turn(search, value, move):
    decision = pg.tree_game(GAMBLE).decide(search)
    assert (decision.value, decision.move) == (value, move)
    for at in (0, len(decision.steps) - 1):
        nodes = drawn(decision, at)
        other = "random" if search == "expectimax" else "min"
        assert [nodes[path].kind for path in [(), (1,), (1, 0), (1, 1)]] == ["max", "chance", "leaf", other]
        assert [nodes[1, n].label for n in range(2)] == ["G · 90%", "H · 10%"]
        assert all(TreeView(decision).frame(at, PANE, selected=key)["node"]["text"] for key in ["1", "1.1"])


@pytest.mark.parametrize(
    ("tree", "value"),
    [
        ("[[(1/3 3) (2/3 6)] 1]", 5),
        ([[(0.5, 2), (0.5, 4)], [(1, 5)], [(0, 9), (1, 1)]], 5),
        ([[(0.5, [(0.5, 0), (0.5, 8)]), (0.5, 2)]], 3),
        ([[0.5, 3], [0.5, 8]], 0.5),
        ([(1, 2), (0, 3)], 1),
        ("((0.2 0.7) (0.4 0.9))", 0.4),
    ],
)
def test_a_tree_keeps_its_value_in_its_link_and_its_save(tree, value):
    lab = compare(tree, "minimax", None, False)
    linked = from_query(dict(parse_qsl(lab.address[1:])))
    assert (linked.text, "0.33" in lab.text) == (lab.text, False)
    lab.game.play("B")
    saved = pg.load(lab.game.link())
    assert saved.position == lab.game.position
    saved.undo()
    assert [lab.sides[0].trace.value, linked.sides[0].trace.value, saved.decide("minimax").value] == [
        value
    ] * 3


@pytest.mark.parametrize("tree", ["%5B%5B0.5,3%5D,%5B0.5,8%5D%5D", "((0.5+3)(0.5+8))"])
def test_a_link_from_before_chance_nodes_opens_the_same_tree(tree):
    assert from_query(dict(parse_qsl(f"page=trees&tree={tree}"))).text == "[[0.5, 3], [0.5, 8]]"


def test_a_branch_below_chance_is_cut_and_quizzed_and_ones_own_search_may_average():
    def average(position):
        if position.over:
            return position.returns()[0]
        means = [sum(p * average(after) for p, after in position.outcomes(m)) for m in position.legal_moves()]
        return min(means) if position.turn else max(means)

    growth = pg.tree_game([[(0.5, [3, [4, [(0.5, 1), (0.5, 2)]]]), (0.5, 1)]]).decide("alphabeta").growth
    assert growth.mark(0, (0, 0, 1, 1, 0)).right
    own = pg.trace_search(average, pg.tree_game(GAMBLE).position)
    row = drawn(own, len(own.steps) - 1)[()].children
    assert (own.value, [each.label for each in row[2:]]) == (4.5, ["C G · 90%", "C H · 10%", "D"])


@pytest.mark.parametrize("bot", [pg.bot("expectimax", depth=2), pg.bot("beam", depth=1), "mcts"], ids=str)
def test_an_outcome_says_what_fell(bot):
    decision = Pig(seed=1).decide(bot)
    outcomes = drawn(decision, len(decision.steps) - 1, View(2000, 500, (0, 0)))[0,].children
    assert [each.label.removesuffix(" · 17%") for each in outcomes] == [
        str(each.node.position.die) for each in outcomes
    ]
    assert len(outcomes) == 6


def test_another_seats_turn_is_not_drawn_as_a_roll():
    decision = Pig(seed=1).decide(pg.bot("expectimax", depth=2))
    nodes = drawn(decision, 2)
    assert [nodes[path].kind for path in [(0,), (0, 0), (0, 1)]] == ["chance", "random", "max"]
    assert decision.steps[2].text == "At the outcome “1” another seat moves, which has only one move."


def test_a_folded_step_says_that_its_value_is_only_a_bound():
    steps = NoughtsAndCrosses().decide(pg.bot("alphabeta", depth=9)).steps
    words = {"≤": "gets at most ", "≥": "gets at least "}
    bounded = [step for step in steps if step.event == "folded" and step.shows[0] in words]
    assert bounded
    assert all(step.text.endswith(f"{words[step.shows[0]]}{step.shows[1:]}.") for step in bounded)


@pytest.mark.parametrize(
    ("leaves", "words"),
    [
        ([100.2, 100.4], "100.4, higher than 100.2"),
        ([0.58312, 0.58341], "0.5834, higher than 0.5831"),
        ([0.3, 0.1 + 0.2], "0.3, higher only by a rounding error"),
    ],
)
def test_numbers_that_are_compared_are_told_apart(leaves, words):
    assert words in pg.tree_game(leaves).decide("alphabeta").steps[-2].text


@given(
    st.lists(st.integers(0, 10**5), unique=True), st.sampled_from([1e-12, 1e-7, 1e-4]), st.integers(0, 200)
)
def test_different_numbers_are_written_differently_and_in_order(steps, size, least):
    values = sorted({least * size * 1e4 + step * size for step in steps})
    written = [float(text.replace(",", "").replace("−", "-")) for text in map(Figures(values), values)]
    assert all(low < high for low, high in pairwise(written))


def test_a_figure_has_no_exponent_near_a_thousand_and_no_negative_zero():
    values = [999.77777, -999.77777, 123.4, 99.99999, -0.0, 3, -inf, 1e-5, 2 / 3]
    assert " ".join(map(figure, values)) == "1,000 −1,000 123.4 100 0 3 −∞ 1e−05 0.667"
    assert " ".join(map(percentage, [1 / 6, 1 / 8, 1 / 216, 0.9999, 1])) == "17% 12.5% 0.46% 99.99% 100%"


def test_a_seats_tree_is_sent_only_while_its_cards_may_be_seen(monkeypatch):
    from playground.ui.dashboard import Dashboard
    from playground.ui.driver import Advice, Driver

    game, bot = pg.Shamano(seed=3), pg.bot("minimax", depth=1)
    while game.turn == 0:
        game.play(game.legal_moves()[-1])
    driver = Driver(game)
    driver.advice = Advice(bot, game.timeline.now, game.decide(bot))
    dashboard, sent = Dashboard(driver), []
    monkeypatch.setattr(type(dashboard.stepper), "send_message", lambda self, message: sent.append(message))
    for reveal in (False, True, False):
        dashboard.board.do_reveal(reveal)
        dashboard.stepper.do_open("Bot’s decision")
        sent.clear()
        with background.all_inline():
            for number in range(20):
                dashboard.stepper.do_tree(0.5, number, step=0, size=PANE)
        assert (len(sent), sum("frame" in reply for reply in sent)) == (20, int(reveal))
        assert ("could give its cards away" in dashboard.stepper.state) != reveal
