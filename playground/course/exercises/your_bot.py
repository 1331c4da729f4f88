"""The exercises of "Your own bot"."""

import math
from collections.abc import Iterator
from numbers import Real
from random import Random
from typing import Any

import numpy as np

from playground.core.bots import Decision, Seen
from playground.core.errors import quoted
from playground.core.words import counted
from playground.course import Wrong, exercise
from playground.course.pictures import CasePicture, plain
from playground.games.shamano.game import Shamano
from playground.games.shamano.rules import ShamanoRules

NAMES = ["my cards", "my health", "fewest cards of a rival", "rivals' health"]
PUZZLE = ["R7 R7 G3 B5 Wild", "Y1 Y2", "G8", "B2 B9 R1"]


def made_up(*hands: str, health: tuple[int, ...] = (), **more: Any) -> Any:
    players: list[dict[str, Any]] = [{"hand": hand.split()} for hand in hands]
    for player, left in zip(players, health, strict=False):
        player["health"] = left
    return Shamano(start={"players": players, "top": "R3", "draw_pile": ["Y5", "G1", "B4"], **more}).position


def battles(rng: Random) -> Iterator[Any]:
    """Small battles that each make a point, then some from real games under several rules."""
    yield made_up("R2 G4", "B1 B2 B3", health=(20, 9))
    yield made_up("B1 B2 B3", "R2 G4", health=(9, 20), turn=1)
    yield made_up("R2 G4", "B1 B2 B3", "Y4 Y5 Y6 Y7", health=(20, 9, 14))
    yield made_up("R2 G4", "", "B1 B2 B3", health=(20, 0, 14))
    yield made_up("G3 R7 B3", "B1 B2", health=(20, 2))
    yield made_up("B1 B2", "Y3 R9 B3", health=(3, 20), turn=1)
    yield made_up("G3", "B1 B2")
    for rules in (
        ShamanoRules(),
        ShamanoRules(players=2),
        ShamanoRules(players=6, anger=True, max_health=12),
    ):
        battle = Shamano(rules, seed=rng.randrange(10**6)).position
        while not battle.over:
            following = battle.after(rng.choice(battle.legal_moves()), rng)
            if following.over or rng.random() < 0.15:
                yield battle
            battle = following


def shown(battle: Any) -> CasePicture:
    return plain(str(battle), f"Seat {battle.turn} is to move")


def features_of(table: dict[str, Any], seat: int) -> list[int]:
    me = table["players"][seat]
    rivals = [player for player in table["players"] if player is not me and player["health"]]
    fewest = min((len(rival["hand"]) for rival in rivals), default=0)
    return [len(me["hand"]), me["health"], fewest, sum(rival["health"] for rival in rivals)]


def numbers_in(given: Any, count: int, each: str) -> list[float]:
    values = given.tolist() if isinstance(given, np.ndarray) else given
    if isinstance(values, list | tuple) and len(values) == count and all(isinstance(v, Real) for v in values):
        return [float(value) for value in values]
    raise Wrong(f"It should return {counted(count, 'number')}, one for each {each}, not `{quoted(given)}`.")


@exercise(
    "Count the moves",
    draw=lambda _: shown(made_up(*PUZZLE)),
    hint="Go card by card: does it fit, and in how many ways? Is there a move that needs no card?",
)
def move_count(answer: Any, case: None) -> str:
    moves = made_up(*PUZZLE).legal_moves()
    if not isinstance(answer, Real):
        raise Wrong(f"The answer is a number, not `{quoted(answer)}`.")
    if answer != len(moves):
        hints: dict[Any, str] = {
            len(moves) - 1: "Nearly. A player may draw, even with a card that fits.",
            len(moves) + 3: "The two red 7s are the same choice.",
        }
        raise Wrong(
            f"There are {'more' if answer < len(moves) else 'fewer'} than {answer}.", hints.get(answer, "")
        )
    return f"They are: {', '.join(f'`{move}`' for move in moves)}."


def tables(rng: Random) -> Iterator[tuple[Any, int]]:
    for battle in battles(rng):
        yield battle, battle.turn
        yield battle.after(battle.legal_moves()[0], Random(0)), battle.turn


@exercise(
    "A table in four numbers",
    cases=tables,
    draw=lambda case: plain(str(case[0]), f"The table, with seat = {case[1]}"),
    hint="List the rivals first: every other seat that has health. `min(..., default=0)` copes with none.",
)
def features(answer: Any, case: tuple[Any, int]) -> None:
    battle, seat = case
    given = numbers_in(answer(battle.snapshot(), seat), len(NAMES), "feature")
    for name, theirs, ours in zip(NAMES, given, features_of(battle.snapshot(), seat), strict=True):
        if theirs != ours:
            hint = ""
            if name.startswith("my"):
                hint = 'You are `table["players"][seat]`, whoever is to move.'
            elif theirs == 0:
                hint = "A rival who is out has no cards, but is no danger. Leave them out."
            raise Wrong(f"It gives {theirs:g} for “{name}”, which is {ours}.", hint)


def weighed(rng: Random) -> Iterator[tuple[Any, list[int]]]:
    for battle in battles(rng):
        yield battle, [rng.choice([-3, -2, -1, 1, 2, 3]) for _ in NAMES]


def seen_in(battle: Any) -> Seen:
    return Seen(battle.copy(), Shamano.bots, battle.turn)


@exercise(
    "Rate every move",
    cases=weighed,
    draw=lambda case: [shown(case[0]), plain(str(case[1]), "The weights")],
    hint="For each move, take `world.after(move, rng).snapshot()`, and weigh its features.",
)
def ratings(answer: Any, case: tuple[Any, list[int]]) -> None:
    battle, weights = case
    moves = battle.legal_moves()
    given = numbers_in(answer(seen_in(battle), moves[:], Random(0), weights[:]), len(moves), "move")
    for move, theirs in zip(moves, given, strict=True):
        after = battle.after(move, Random(0))
        numbers = features_of(after.snapshot(), battle.turn)
        pictures = [shown(battle), plain(str(after), f"After {move}")]
        if after.winner == battle.turn:
            if theirs != math.inf:
                hint = "Compare the winner with `seen.seat`. Seat 0 can win too, and `if 0:` is false."
                raise Wrong(f"`{move}` wins the game, but is rated {theirs:g}, not `np.inf`.", hint, pictures)
        elif not math.isclose(theirs, ours := np.dot(weights, numbers), abs_tol=1e-6):
            slips = {
                np.dot(
                    weights, features_of(battle.snapshot(), battle.turn)
                ): "That is the table before the move.",
                np.dot(weights, features_of(after.snapshot(), after.turn)): (
                    "That is the view of whoever moves next. Use `seen.seat`."
                ),
            }
            raise Wrong(
                f"It rates `{move}` at {theirs:g}. The features after it are {numbers}, "
                f"and with the weights {weights} they make {ours}.",
                slips.get(theirs, ""),
                pictures,
            )


@exercise(
    "A bot that says why",
    cases=battles,
    draw=shown,
    hint="`moves[np.argmax(rated)]` is the best move. Return `pg.Decision(best, steps=[...])`.",
    seconds=5,
)
def my_bot(answer: Any, battle: Any) -> None:
    """Judge a student's bot. It asks little, since students go on to make it their own."""
    moves = {str(move).lower(): move for move in battle.legal_moves()}
    decision = answer(seen_in(battle), battle.legal_moves(), Random(0))
    chosen = decision.move if isinstance(decision, Decision) else decision
    if (move := moves.get(str(chosen).lower())) is None:
        raise Wrong(f"It chose `{str(chosen)[:80]}`, which is not one of its moves.")
    if not isinstance(decision, Decision) or not decision.steps:
        raise Wrong(f"It chose `{move}`, but gave no steps, so the stepper has nothing to show.")
    wins = [each for each in moves.values() if battle.after(each, Random(0)).winner == battle.turn]
    if wins and move not in wins:
        hint = "A win has the highest rating of all. Are you taking the highest?"
        raise Wrong(f"It chose `{move}`, though `{wins[0]}` wins at once.", hint)


def lessons(rng: Random) -> Iterator[tuple[Any, Any, Any]]:
    yield np.zeros(2), np.array([[2.0, 1.0]]), np.array([1.0])
    yield np.zeros(2), np.array([[2.0, 1.0], [-1.0, 1.0], [0.0, 1.0]]), np.array([1.0, 0.0, 0.0])
    numbers = np.random.default_rng(rng.randrange(2**32))
    for rows, columns in [(1, 2), (2, 2), (3, 5), (5, 5), (12, 5)]:
        weights, inputs = numbers.normal(size=columns), numbers.normal(size=(rows, columns))
        yield weights.round(1), inputs.round(1), numbers.integers(2, size=rows).astype(float)


@exercise(
    "Learn from a surprise",
    cases=lessons,
    draw=lambda case: [*map(plain, map(str, case), ["weights", "inputs", "won"])],
    hint="The surprises are `won - chances(inputs, weights)`. Multiply by `inputs`, average, and add.",
)
def nudge(answer: Any, case: tuple[Any, Any, Any]) -> None:
    weights, inputs, won = case
    surprise = won - 1 / (1 + np.exp(-inputs @ weights))
    change = surprise @ inputs / len(won)
    given = np.array(numbers_in(answer(*(array.copy() for array in case)), len(weights), "weight"))
    if not np.allclose(given, weights + change):
        slips = {
            "It moves the wrong way. A surprise is `won` minus the chance.": weights - change,
            "That is the sum over the rows. Divide by their number.": weights + change * len(won),
            "That is only the change. Add it to the weights.": change,
        }
        raise Wrong(
            f"It returns {given.round(3).tolist()}. The surprises are {surprise.round(3).tolist()}, "
            f"so the weights should become {(weights + change).round(3).tolist()}.",
            next((hint for hint, slip in slips.items() if np.allclose(given, slip)), ""),
        )
