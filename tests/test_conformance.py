"""The promises that every game keeps. A new game adds one `Subject`."""

import copy
import json
import os
import pickle
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import ttest_ind

import playground as pg
from playground.ai.bots import SEARCHES
from playground.ai.engine.typed_tree import TypedTree
from playground.core.bots import Seen
from playground.core.outcomes import Sampled
from playground.core.registry import COMMON_BOTS, GAMES
from playground.course.marking import tournament
from playground.examples import ConnectFour, Gridworld, NoughtsAndCrosses, Pig, SealedBids, SlidingPuzzle
from playground.games.carjam.rules import LETTERS
from playground.games.eel.lines import pieces_on
from playground.games.shamano.cards import CARDS, CLASSES, COLORS
from playground.games.shamano.skills import SKILLS
from tests.examples import Pebbles
from tests.ui.harness import displayed, shown


@dataclass
class Subject:
    game: type
    rules: dict
    """A strategy for each rule."""
    attempts: st.SearchStrategy
    """Well-formed moves, legal or not."""
    stock: Callable
    """What a snapshot holds, which listed moves must never change."""


def characters_less_free_seats(now):
    count = Counter("".join(now["board"]).replace(".", "") + now["reserve"] + now["waiting"])
    count.subtract(now["cars"] * now["rules"]["car_capacity"])
    count.update(now["cars"][:1] * now["aboard"])
    return {color: n for color, n in count.items() if n}


def all_cards(now):
    held = (card for player in now["players"] for card in player["hand"])
    return Counter([now["top"], *now["draw_pile"], *now["discards"], *held])


place = st.integers(-1, 6)
SUBJECTS = [
    Subject(
        pg.CarJam,
        {
            "slots": st.integers(1, 10),
            "max_slots": st.integers(1, 10),
            "colors": st.lists(st.sampled_from(list(LETTERS)), min_size=1, unique=True),
            "characters": st.integers(1, 60),
            "car_capacity": st.integers(1, 6),
            "rows": st.integers(3, 7),
            "cols": st.integers(3, 7),
            "gaps": st.integers(0, 72),
            "tangle": st.floats(0, 1),
        },
        st.builds("tap {} {}".format, place, place)
        | st.builds("exchange {} {} {} {}".format, place, place, place, place)
        | st.sampled_from(["delete", "unlock", "continue"]),
        characters_less_free_seats,
    ),
    Subject(
        pg.Shamano,
        {
            "players": st.integers(2, 6),
            "shamans": st.lists(st.sampled_from(list(SKILLS)), min_size=1, max_size=6),
            "hand_size": st.integers(1, 12),
            "skills": st.booleans(),
            "reverse_colors": st.lists(st.sampled_from(COLORS), unique=True),
            "max_health": st.integers(1, 60),
            "shield_duration": st.integers(1, 10),
            "forced_draw": st.integers(0, 5),
            "stacking": st.booleans(),
            "anger": st.booleans(),
            "anger_limit": st.integers(1, 10),
            "priorities": st.permutations(CLASSES),
            "max_turns": st.integers(1, 300),
        },
        st.builds(
            "play {}{}".format, st.sampled_from(CARDS), st.sampled_from(["", " at 1", " at 5", " blue"])
        )
        | st.sampled_from(["draw", "pass", "rage heal", "rage at 1"]),
        all_cards,
    ),
    Subject(
        pg.Eel,
        {
            "size": st.integers(5, 10),
            "kinds": st.integers(2, 6),
            "players": st.integers(1, 2),
            "lines_to_finish": st.integers(1, 30),
            "wild_chance": st.floats(0, 0.5),
            "bucket_after": st.integers(0, 2),
            "immovable_after": st.integers(0, 2),
            "immovable_shields": st.booleans(),
            "hole_every": st.integers(1, 12),
            "patience": st.integers(1, 20),
            "move_limit": st.integers(1, 100),
            "shift_cost": st.floats(0, 30),
        },
        st.builds(
            "{} after {}".format,
            st.sampled_from(["row 0 left", "col 4 down", "row 9 right"]),
            st.integers(0, 99),
        )
        | st.just("shuffle"),
        # Only Holes take pieces, and never below a deal's minimum.
        lambda now: 3 * pieces_on("".join(now["board"])) >= 2 * len(now["board"]) ** 2,
    ),
    Subject(
        NoughtsAndCrosses,
        {"line_loses": st.booleans()},
        st.integers(-1, 9).map(str),
        lambda now: now["cells"].count("X") - now["cells"].count("O") - now["turn"],
    ),
    Subject(
        ConnectFour,
        {"connect": st.integers(3, 6), "columns": st.integers(3, 10), "rows": st.integers(3, 8)},
        st.builds("drop {}".format, st.integers(-1, 10)),
        lambda now: "".join(now["stacks"]).count("R") - "".join(now["stacks"]).count("Y") - now["turn"],
    ),
    Subject(
        Pig,
        {"target": st.integers(10, 30), "sides": st.integers(2, 12)},
        st.sampled_from(["roll", "hold", "roll 6"]),
        lambda now: (max(now["scores"]) >= now["rules"]["target"]) == (now["winner"] is not None),
    ),
    Subject(
        SealedBids,
        {"cards": st.integers(2, 13), "carry_over": st.booleans()},
        st.builds("bid {}".format, st.integers(0, 14)),
        lambda now: len(now["hands"][0]) - len(now["hands"][1]),
    ),
    Subject(
        SlidingPuzzle,
        {"size": st.integers(2, 5), "scramble": st.integers(1, 30)},
        st.sampled_from(["up", "down", "sideways"]),
        lambda now: sorted(now["tiles"]),
    ),
    Subject(
        Gridworld,
        {"map": st.sampled_from(["cliff", "bridge"]), "noise": st.floats(0, 1)},
        st.sampled_from(["up", "left", "jump"]),
        lambda now: now["rows"],
    ),
    Subject(TypedTree, {}, st.sampled_from("ABCDEZ"), lambda now: now["tree"]),
    Subject(
        Pebbles,
        {"pebbles": st.integers(1, 99), "most": st.integers(1, 5), "slippery": st.booleans()},
        st.builds("take {}".format, st.integers(0, 7)),
        lambda now: now["pile"] + sum(now["held"]),
    ),
]

WITH_A_WINNER = [subject for subject in SUBJECTS if subject.game not in (TypedTree, SlidingPuzzle, Gridworld)]
SMALL_SEARCH = {name: {"playouts": 2} if name == "mcts" else {"depth": 2} for name in SEARCHES}
SMALL_SEARCH["strong"] = {"budget": 300}

every_game = pytest.mark.parametrize("subject", SUBJECTS, ids=lambda subject: subject.game.key)
# What the core does alike for any plain engine is slow to test, so Pebbles stands for the examples there.
every_kind_of_game = pytest.mark.parametrize(
    "subject",
    [subject for subject in SUBJECTS if subject.game in (pg.CarJam, pg.Eel, pg.Shamano, Pebbles)],
    ids=lambda subject: subject.game.key,
)


def goes_on(game):
    """Whether to play on at random, which would never solve the sliding puzzle."""
    return not game.over and not (isinstance(game, SlidingPuzzle) and len(game.history) > 30)


def new_game(subject, data):
    rules = data.draw(st.fixed_dictionaries({}, optional=subject.rules))
    return subject.game(subject.game.Rules(**rules) if rules else None, data.draw(st.integers(0, 2**128 - 1)))


def meddle(game, subject, data):
    """One thing that a user might do: mostly a listed move."""
    what = data.draw(st.sampled_from(["move"] * 6 + ["attempt", "attempt", "set", "set", "deal", "undo"]))
    if what == "move" and not game.over:
        game.play(data.draw(st.sampled_from(game.legal_moves())))
    elif what == "attempt":
        with suppress(pg.IllegalMove):
            game.play(data.draw(subject.attempts))
    elif what == "set" and subject.rules:
        name = data.draw(st.sampled_from(list(subject.rules)))
        game.set(**{name: data.draw(subject.rules[name])})
    elif what == "deal":
        game.deal(seed=data.draw(st.integers(0, 99)))
    elif what == "undo":
        game.undo()


def game_under_way(subject, data):
    game = new_game(subject, data)
    for _ in range(data.draw(st.integers(0, 25))):
        meddle(game, subject, data)
    return game


def everything(game):
    return game.snapshot(), game.history, game.seed, game.over, game.turn, game.rules.frozen(), game.record()


def test_every_shipped_game_is_a_subject():
    shipped = {game for game in GAMES.values() if game.__module__.startswith("playground.")}
    assert shipped <= {subject.game for subject in SUBJECTS}


@every_game
@given(data=st.data())
def test_listed_moves_are_playable_as_moves_and_as_notation(subject, data):
    game = game_under_way(subject, data)
    assert game.over == (game.legal_moves() == [])
    for move in game.legal_moves():
        game.play(move)
        after = game.snapshot()
        game.undo()
        game.play("  " + str(move).upper().replace(" ", "   "))
        assert (game.snapshot(), game.history[-1]) == (after, str(move))
        game.undo()


@every_kind_of_game
@given(data=st.data())
def test_a_refused_entry_changes_nothing(subject, data):
    game = game_under_way(subject, data)
    for entry in [*data.draw(st.lists(subject.attempts | st.text(), max_size=8)), "set nothing 1", "deal x"]:
        before = everything(game), game.revision
        try:
            game.play(entry)
        except ValueError:
            assert (everything(game), game.revision) == before


@every_game
@given(data=st.data(), rng=st.integers().map(Random))
@settings(max_examples=12)  # each is a whole game
def test_nothing_is_created_or_lost(subject, data, rng):
    game = new_game(subject, data)
    stock = subject.stock(game.snapshot())
    while goes_on(game):
        game.play(rng.choice(game.legal_moves()))
        assert subject.stock(game.snapshot()) == stock


@every_kind_of_game
@given(data=st.data())
def test_undo_and_redo_restore_exactly(subject, data):
    game = new_game(subject, data)
    seen = {0: everything(game)[:-1]}
    for _ in range(20):
        meddle(game, subject, data)
        seen[len(game.history)] = everything(game)[:-1]
    end = len(game.history)
    for entries in reversed(range(end)):
        game.undo()
        assert everything(game)[:-1] == seen[entries]
    for entries in range(1, end + 1):
        game.redo()
        assert everything(game)[:-1] == seen[entries]


@every_game
@given(data=st.data(), rng=st.integers().map(Random))
@settings(max_examples=12)  # each is a whole game
def test_a_snapshot_resumes_the_same_game(subject, data, rng):
    game = game_under_way(subject, data)
    resumed = subject.game(start=json.loads(json.dumps(game.snapshot())))
    assert resumed.snapshot() == game.snapshot()
    while goes_on(game):
        assert resumed.legal_moves() == game.legal_moves()
        move = rng.choice(game.legal_moves())
        game.play(move)
        resumed.play(move)
        assert resumed.snapshot() == game.snapshot()
    assert pg.load(resumed.link()).snapshot() == game.snapshot()


@every_kind_of_game
@given(data=st.data())
def test_a_save_a_link_and_a_copy_replay_to_the_same_position(subject, tmp_path_factory, data):
    game = game_under_way(subject, data)
    file = tmp_path_factory.getbasetemp() / "conformance.json"
    game.save(file)
    for twin in [pg.load(file), pg.load(game.link()), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]:
        assert type(twin) is type(game)
        assert everything(twin) == everything(game)


@every_kind_of_game
@given(data=st.data())
def test_the_history_replays_as_notation(subject, data):
    game = game_under_way(subject, data)
    history, end = game.history, game.snapshot()
    game.seek(0)
    twin = subject.game(game.rules, seed=game.seed)
    for entry in history:
        twin.play(entry)
    assert twin.snapshot() == end


@every_game
@pytest.mark.parametrize("seed", range(3))
def test_every_bot_decides_legally_repeatably_and_with_reasons(subject, seed):
    game = subject.game(seed=seed)
    for name, function in game.bots.items():
        if hasattr(
            function, "suits"
        ):  # solvers and planners, which refuse a large game, have tests of their own
            continue
        bot = pg.bot(name, **SMALL_SEARCH.get(name, {})) if function is COMMON_BOTS.get(name) else name
        before = everything(game)
        decision, again = game.decide(bot), game.decide(bot)
        assert decision.move == again.move
        assert list(decision.steps) == list(again.steps)
        assert decision.steps
        assert all(step.text.endswith(".") for step in decision.steps)
        assert everything(game) == before
        game.play(decision.move)
        if game.over:
            game.deal(seed)


@every_game
def test_looking_ahead_leaves_the_game_alone(subject):
    def look(seen, moves, rng):
        world = seen.sample(rng)
        assert world.legal_moves() == moves
        assert world.after(moves[0], rng).snapshot() != world.snapshot()
        for _ in range(600):
            if not world.over:
                world.apply(world.legal_moves()[0], rng)
        return moves.pop()

    game = subject.game(seed=1)
    before = everything(game)
    assert game.decide(look).move == game.legal_moves()[-1]
    assert everything(game) == before


@every_game
@settings(max_examples=15)
@given(data=st.data(), rng=st.integers().map(Random))
def test_estimates_lie_among_the_returns_and_need_no_secret(subject, data, rng):
    position = game_under_way(subject, data).position.copy()
    for _ in range(10):
        if position.over:
            break
        estimate = list(position.estimate())
        assert len(estimate) == position.seats
        assert (
            estimate == [position.score] if subject.game is Gridworld else all(0 <= x < 1 for x in estimate)
        )
        assert list(position.sample(position.turn, rng).estimate()) == estimate
        position.apply(rng.choice(position.legal_moves()), rng)


@pytest.mark.parametrize("subject", WITH_A_WINNER, ids=lambda subject: subject.game.key)
@pytest.mark.parametrize("seed", range(4))
def test_returns_and_the_result_agree_on_who_won(subject, seed):
    position, rng = subject.game(seed=seed).position.copy(), Random(seed)
    while not position.over:
        position.apply(rng.choice(position.legal_moves()), rng)
    result, seats = position.result(), range(position.seats)
    if "winner" in result:
        expected = [float(seat == result["winner"]) for seat in seats]
    elif subject.game is Pebbles:  # it names no winner
        expected = [0.5, 0.5]
    else:
        expected = [float(result["won"]) for _ in seats]
    assert list(position.returns()) == expected
    if type(position).estimate is not pg.Position.estimate:
        assert list(position.estimate()) == expected


def ended(seats, state, returns=None):
    """A game of one move, which ends in this state."""

    class Ends(pg.Position):
        @classmethod
        def deal(cls, rules, rng):
            return cls(rules, done=False, **state)

        def legal_moves(self):
            return [] if self.done else ["end"]

        def apply(self, move, rng):
            self.done = True

    body = {"seats": seats} | ({"returns": lambda self: returns} if returns else {})
    return type("Ended", (pg.Game,), {"Engine": type("Ends", (Ends,), body)})


@pytest.mark.usefixtures("own_games")
@pytest.mark.parametrize(
    ("seats", "state", "returns", "winners", "status"),
    [
        (2, {"won": True}, None, {0, 1}, "The game is won!"),
        (2, {"won": False}, None, set(), "The game is lost."),
        (1, {"winner": 0}, None, {0}, "The game is won!"),
        (1, {"won": True}, [0.2], {0}, "The game is won!"),
        (1, {"score": 1}, None, set(), "The game is over, with a score of 1."),
        (2, {"winner": -1}, None, set(), "It is a draw."),
        (2, {"winner": 0}, None, {0}, "You win!"),
        (2, {"winner": 0}, [0, 1], {1}, "Seat 1 (strong) wins."),
        (2, {}, [3, -3], {0}, "You win!"),
        (2, {}, [0, 0], set(), "It is a draw."),
    ],
)
def test_everybody_agrees_on_who_won(seats, state, returns, winners, status):
    kind = ended(seats, state, returns)
    game = pg.load(kind().link(task="Win"))
    with displayed(game) as dashboard:
        game.play("end")
        assert shown(dashboard.board)["scene"]["status"] == status
        assert (shown(dashboard.sound)["cue"][1][-1] == "won") == (0 in winners)
        assert shown(dashboard.task)["won"] == (0 in winners)
    row = pg.simulate(kind, 1, "random", workers=1).table.iloc[0]
    assert {seat for seat in range(seats) if row.get("won") or row.get("winner") == seat} == winners
    table = [tournament.Entrant("", pg.bot("random")) for _ in range(seats)]
    tournament._game(kind, table, clock=1, seed=0, opening=0)
    assert {seat for seat, each in enumerate(table) if each.wins} == winners


@every_game
@settings(max_examples=15)
@given(data=st.data())
@pytest.mark.filterwarnings("ignore:The chance in .* cannot be listed")
def test_outcomes_are_what_a_move_can_lead_to(subject, data):
    position = game_under_way(subject, data).position
    before = position.snapshot()
    for move in position.legal_moves()[:3]:
        outcomes = position.outcomes(move)
        assert sum(chance for chance, _ in outcomes) == pytest.approx(1)
        for chance, after in outcomes:
            assert chance > 0
            assert type(after) is type(position)
            assert after.snapshot() != before
        if not isinstance(outcomes, Sampled):
            assert position.after(move, Random(1)) in [after for _, after in outcomes]
    assert position.snapshot() == before


@every_game
@settings(max_examples=15)
@given(data=st.data(), rng=st.integers().map(Random))
def test_a_copy_is_equal_and_shares_nothing_that_changes(subject, data, rng):
    position = game_under_way(subject, data).position
    before, twin = copy.deepcopy(position.snapshot()), position.copy()
    assert (type(twin), twin.snapshot(), twin.events) == (subject.game.Engine, before, None)
    assert twin.legal_moves() == position.legal_moves()
    for _ in range(30):
        if not twin.over:
            twin.apply(rng.choice(twin.legal_moves()), rng)
    assert position.snapshot() == before


@pytest.mark.parametrize(
    ("kind", "rules", "bot", "games"),
    [
        (pg.CarJam, {"characters": 30, "slots": 3, "tangle": 0.6}, "greedy", 50),
        (pg.Eel, {"size": 5, "kinds": 2, "lines_to_finish": 4, "move_limit": 20}, "greedy", 60),
        (pg.Shamano, {}, "eager", 200),
    ],
)
def test_halfway_through_a_game_its_winner_has_the_higher_estimate(kind, rules, bot, games):
    rules, rng, by_return = kind.Rules(**rules).frozen(), Random(1), {0.0: [], 1.0: []}
    for _ in range(games):
        position, estimates = kind.Engine.deal(rules, rng), []
        while moves := position.legal_moves():
            estimates.append(position.estimate())
            position.apply(kind.bots[bot](Seen(position, {}, position.turn), moves, rng).move, rng)
        for guess, worth in zip(estimates[len(estimates) // 2], position.returns(), strict=True):
            by_return[worth].append(guess)
    assert ttest_ind(by_return[1.0], by_return[0.0], alternative="greater").pvalue < 0.01


@every_kind_of_game
def test_another_process_plays_the_same_game(subject):
    script = f"""
from {subject.game.__module__} import {subject.game.__name__} as Game
game = Game(seed=5)
while not game.over:
    game.play(game.decide("random").move)
print(game.link())
"""
    links = {
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": hashing}, text=True
        )
        for hashing in ("1", "2")
    }
    assert len(links) == 1
