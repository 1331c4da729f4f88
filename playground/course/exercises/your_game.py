"""The exercises of "Your own game". Thin Ice itself is in the notebook alone, so these never import it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Real
from random import Random
from typing import Any

import pandas as pd
import param

from playground.core.errors import quoted
from playground.core.game import Game
from playground.core.history.record import Record
from playground.core.words import counted
from playground.course import Wrong, exercise
from playground.course.pictures import plain

ENTRIES = ["right 1", "set reach 3", "set bonus 5; diagonals true"]
LONGEST_GAME = 2_000


@exercise(
    "Read the record", hint="Follow the cell line by line. Does each line add an entry, or take one back?"
)
def entry_count(answer: Any, case: None) -> str:
    if not isinstance(answer, Real):
        raise Wrong(f"The answer is a number, not `{quoted(answer)}`.")
    if float(answer) < len(ENTRIES):
        raise Wrong(f"There are more than {answer}.", "A rule change is an entry, as a move is.")
    if answer != len(ENTRIES):
        hint = "An undone move is gone, a rule set to its own value is no change, and one `set` is one entry."
        raise Wrong(f"There are fewer than {answer}.", hint)
    return f"They are {', '.join(f'`{entry}`' for entry in ENTRIES)}."


@dataclass(frozen=True)
class Tree:
    """A made-up game, small enough to draw whole."""

    turn: int
    ahead: int
    """Seat 0's lead."""
    branches: tuple["Tree", ...] = ()

    @property
    def over(self) -> bool:
        return not self.branches

    def lead(self, seat: int) -> int:
        return -self.ahead if seat else self.ahead

    def legal_moves(self) -> list[str]:
        return list("abc"[: len(self.branches)])

    def after(self, move: str, rng: Random | None = None) -> "Tree":
        return self.branches[self.legal_moves().index(move)]

    def outlook(self, seat: int, depth: int, theirs: Any = min) -> int:
        if self.over or not depth:
            return self.lead(seat)
        best = max if self.turn == seat else theirs
        return best(branch.outlook(seat, depth - 1, theirs) for branch in self.branches)

    def lines(self, seat: int) -> list[str]:
        lines = [f"lead {self.lead(seat)}, {'over' if self.over else f'seat {self.turn} to move'}"]
        for move, branch in zip(self.legal_moves(), self.branches, strict=True):
            first, *rest = branch.lines(seat)
            fork, stem = ("└", " ") if move == self.legal_moves()[-1] else ("├", "│")
            lines += [f"{fork}─{move}─ {first}", *(f"{stem}    {line}" for line in rest)]
        return lines


def trees(rng: Random) -> Iterator[tuple[Tree, int, int]]:
    def grown(height: int, turn: int) -> Tree:
        forks = 2 if height and (height > 1 or rng.random() < 0.8) else 0
        return Tree(turn, rng.randint(-9, 9), tuple(grown(height - 1, 1 - turn) for _ in range(forks)))

    for height in range(4):
        for depth in range(height + 2):
            for turn, seat in [(0, 0), (1, 0), (1, 1), (0, 1)] * 2:
                yield grown(height, turn), seat, depth


@exercise(
    "Look ahead",
    cases=trees,
    draw=lambda case: plain("\n".join(case[0].lines(case[1])), f"With seat = {case[1]}, depth = {case[2]}"),
    hint="Stop if `depth == 0 or position.over`. Otherwise try each move, for the same `seat`.",
)
def outlook(answer: Any, case: tuple[Tree, int, int]) -> None:
    tree, seat, depth = case
    given, right = answer(tree, seat, depth), tree.outlook(seat, depth)
    if given != right:
        hint = ""
        if given == tree.outlook(seat, depth, theirs=max):
            hint = "That hopes for the opponent's help. On their turn, take the lowest."
        elif given == tree.outlook(seat, depth + 1):
            hint = "That looks too far. Each move uses up one of `depth`."
        raise Wrong(f"It gives `{quoted(given)}`, but seat {seat} can count on {right}.", hint)


def tables(rng: Random) -> Iterator[pd.DataFrame]:
    yield pd.DataFrame({"winner": [0, 1], "trapper": [0, 0]})
    yield pd.DataFrame({"winner": [1, None, 0], "trapper": [1, 0, 1]})
    for rows in (4, 6, 10):
        winners = [rng.choice([0, 0, 1, 1, None]) for _ in range(rows - 1)]
        yield pd.DataFrame({"winner": [*winners, 0], "trapper": rng.choices([0, 1], k=rows)})


@exercise(
    "A measure of your own",
    cases=tables,
    draw=lambda games: plain(str(games), "The games"),
    hint="Keep the games that have a winner, and compare their two columns.",
)
def trapper_wins(answer: Any, games: pd.DataFrame) -> None:
    decided = games.dropna()
    given, right = answer(games.copy()), decided.winner == decided.trapper
    if not isinstance(given, pd.Series):
        hint = "Return the comparison of the two columns as it is. The lab does the averaging."
        raise Wrong(f"It returns `{str(given)[:80]}`, not a column with a value for each game.", hint)
    if given.tolist() != right.tolist():
        hint = "A draw is not a defeat for the trapper. Leave it out." if len(given) > len(right) else ""
        raise Wrong(
            f"It gives {given.tolist()} for the rows {list(given.index)}, "
            f"and should give {right.tolist()} for {list(right.index)}.",
            hint,
        )


def thaws(rng: Random) -> Iterator[tuple[float, int, int]]:
    """The chance of melting, the size of the sea and a seed."""
    for melt, size in [(0, 3), (1, 3), (1, 4), (1, 1), (0.2, 8)]:
        yield melt, size, rng.randrange(10**6)


def floes(sea: Any) -> set[tuple[int, int]]:
    return {(r, c) for r, row in enumerate(sea.ice) for c, fish in enumerate(row) if fish}


LAST_FLOE = {
    "ice": [[0, 2, 0], [0, 0, 0], [0, 0, 0]],
    "penguins": [[0, 0], [2, 2]],
    "fish": [0, 0],
    "turn": 0,
}


@exercise(
    "The thaw",
    cases=thaws,
    draw=lambda case: None,
    hint="List the floes that are left. If there are any, and `rng.random() < self.rules.melt`, sink one.",
)
def Thaw(answer: Any, case: tuple[float, int, int]) -> None:
    melt, size, seed = case
    rules = answer.Rules(melt=melt, size=max(size, 3))
    sea = answer(rules, seed, start=LAST_FLOE if size == 1 else None).position
    move, tries = sea.legal_moves()[0], 200
    melted: list[tuple[int, int]] = []
    for roll in range(seed, seed + tries):
        after = sea.after(move, Random(roll))
        pictures = [plain(str(sea), f"With melt = {melt}"), plain(str(after), f"After {move}")]
        sunk = floes(sea) - floes(after) - {tuple(after.penguins[0])}
        if len(sunk) > (melt > 0) or (melt == 1 and floes(after) and not sunk):
            hint = "Choose among the floes only: water cannot sink." if melt == 1 and not sunk else ""
            raise Wrong(
                f"It melted {counted(len(sunk), 'floe')}, and should melt {int(melt > 0)}.", hint, pictures
            )
        if (again := sea.after(move, Random(roll))) != after:
            raise _not_repeated(f"`{move}`", after, again)
        melted += sunk
    if 0 < melt < 1 and abs(len(melted) / tries - melt) > 0.15:
        raise Wrong(f"With melt = {melt}, a floe sank after {len(melted)} of {tries} slides.")
    if len(floes(sea)) > 2 and len(set(melted)) == 1:
        raise Wrong(f"It is always the floe at {melted[0]} that sinks.", "Pick it with `rng.choice`.")


def _not_repeated(what: str, once: object, again: object) -> Wrong:
    return Wrong(
        f"With the same dice, {what} came out in two ways, so the game could not be replayed.",
        "Take all chance from `rng`, never from the `random` module, and keep all that changes in `self`.",
        [plain(str(once), "Once"), plain(str(again), "And again")],
    )


def _rule_sets(model: Any) -> Iterator[dict[str, Any]]:
    """The defaults a few times, then each rule at its limits."""
    yield from [{}] * 5
    for name, rule in model.declared().items():
        values = [not rule.default] if isinstance(rule, param.Boolean) else getattr(rule, "bounds", None)
        if isinstance(rule, param.Selector):
            values = rule.objects
        yield from ({name: value} for value in values or () if value is not None)


@exercise(
    "A game of your own",
    cases=lambda rng: [rng.randrange(10**6)],
    draw=lambda seed: None,
    hint="Compare it with `Floes`: `deal` returns `cls(rules, ...)`, and `apply` changes `self`.",
    seconds=10,
)
def MyGame(answer: Any, seed: int) -> str:
    if not (isinstance(answer, type) and issubclass(answer, Game) and hasattr(answer, "Engine")):
        raise Wrong("It should be a subclass of `pg.Game`, with its `Rules` and its `Engine`.")
    if answer.Engine.apply.__qualname__.startswith(("Floes.", "Thaw.")):
        raise Wrong("That is still Thin Ice.", "Give it an engine with an `apply` of its own.")
    lengths = [
        _keeps_its_promises(answer, changes, seed + number)
        for number, changes in enumerate(_rule_sets(answer.Rules))
    ]
    if not answer.Rules.declared():
        raise Wrong("It has no rule to change.", "Move a number from the engine into `Rules`.")
    return f"It kept its promises in {len(lengths)} random games, of {min(lengths)} to {max(lengths)} moves."


def _keeps_its_promises(kind: Any, changes: dict[str, Any], seed: int) -> int:
    game, twin = (kind(kind.Rules(**changes), seed) for _ in range(2))
    under = "".join(f" with {name} = {value}" for name, value in changes.items())
    if not isinstance(game.position, kind.Engine) or (game.over and not changes):
        raise Wrong("The deal has no legal moves, so there is nothing to play.")
    rng, what = Random(seed), "the deal"
    for _ in range(LONGEST_GAME):
        _fit_to_save(game.position)
        if game.position != twin.position:
            raise _not_repeated(what, game, twin)
        if game.over:
            break
        move = rng.choice(game.legal_moves())
        game.play(move)
        twin.play(move)
        what = f"`{move}`"
    else:
        hint = "Does `legal_moves` return `[]` once the game is decided? Can random players get there?"
        raise Wrong(f"A random game{under} is not over after {LONGEST_GAME:,} moves.", hint, str(game))
    result = game.position.result()
    if not result.keys() & {"winner", "won", "score"}:
        hint = "Give the engine a `winner`, as an attribute or a property; for one player, `won` or `score`."
        raise Wrong("It ends without saying how, so the lab has nothing to count.", hint, str(game))
    if result.get("winner") not in (None, *range(game.position.seats)):
        hint = "Seats count from 0, and a draw is `None`."
        raise Wrong(f"The winner{under} is `{quoted(result['winner'])}`, which is no seat.", hint, str(game))
    saved = game.record().to_json()
    kind.from_record(Record.from_json(saved))  # which checks its own replay
    return len(game.history)


def _fit_to_save(position: Any) -> None:
    for name, value in position.state().items():
        try:
            same = json.loads(json.dumps(value)) == value
        except (TypeError, ValueError):
            same = False
        if not same:
            raise Wrong(
                f"`{name}` is `{quoted(value)}`, which would not come back from a saved file as it went in.",
                "Use lists for sets and tuples, and text for the keys of a dictionary.",
                str(position),
            )
