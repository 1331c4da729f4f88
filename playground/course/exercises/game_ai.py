"""The exercises of "How a game AI decides"."""

import math
import numbers
from collections.abc import Iterator, Sequence
from itertools import accumulate, count, product
from random import Random
from typing import Any

from playground.ai.mcts import ucb
from playground.core.bots import Seen
from playground.core.errors import quoted
from playground.core.words import listed
from playground.course import Wrong, exercise
from playground.course.checking.visits import ReachedPosition, noting_visits
from playground.course.pictures import GROUND, INK, CasePicture, plain, tiles
from playground.games.shamano.bots import behaviour_tree
from playground.games.shamano.bots.mcts import EXPLORATION
from playground.games.shamano.cards import ROLES, card
from playground.games.shamano.game import Shamano

DILEMMA = {
    "players": [
        {"hand": ["R9", "B5", "Y5", "G2"], "health": 6},
        {"hand": ["R4", "Y1"], "health": 12},
        {"hand": ["B3", "G7", "G8", "Y6", "R2"], "health": 22, "shield": 4},
    ],
    "top": "R5",
    "draw_pile": ["R7", "B1", "G4"],
}
INKS = {"R": "#e5383b", "B": "#2563eb", "G": "#1f9d4d", "Y": "#ffcf24"}


@exercise("Read the tree", hint='Name one of the four cards as text, such as `"G2"`.')
def its_card(answer: Any, case: None) -> str:
    game = Shamano(Shamano.Rules(skills=False), start=DILEMMA)
    hand, named = list(map(str, game.position.players[0].hand)), str(answer).strip().upper()
    lit = [(0, hand.index(named))] if named in hand else []
    picture = tiles([hand], {each: INKS[each[0]] for each in hand}, "Wind’s hand, with R5 on top", lit)
    if not lit:
        raise Wrong(f"`{quoted(answer)}` is not in Wind’s hand.", picture=picture)
    if named not in [move.card for move in game.legal_moves()]:
        raise Wrong(f"{named} does not fit on R5.", "A card must match the colour or the number.", picture)
    if named != game.decide("priority").move.card:
        raise Wrong(
            f"{named} is of the {ROLES[str(card(named).color)]} class, and the tree never gets that far.",
            hint=f"It tries {listed(game.rules.priorities)}, in that order, and stops at the first fit.",
            picture=picture,
        )
    return "Control comes first, so it never even looks at the knockout."


def trees(rng: Random) -> Iterator[Any]:
    """A leaf is True or False here, and a branch is its kind and its children."""
    kinds = ("selector", "sequence")
    yield from (True, False)
    for size in (1, 2, 3):
        yield from product(kinds, product((True, False), repeat=size))

    def grown(depth: int) -> Any:
        if not depth:
            return rng.random() < 0.5
        return rng.choice(kinds), [grown(rng.randrange(depth)) for _ in range(rng.randint(2, 3))]

    yield from sorted((grown(3) for _ in range(60)), key=lambda shape: len(str(shape)))


def _outline(shape: Any, letters: Iterator[int], indent: str = "") -> str:
    if isinstance(shape, bool):
        return f"leaf {next(letters)} {'✓ succeeds' if shape else '✗ fails'}"
    *others, last = shape[1]
    lines = [f"{indent}├─ {_outline(child, letters, indent + '│  ')}" for child in others]
    return "\n".join([shape[0], *lines, f"{indent}└─ {_outline(last, letters, indent + '   ')}"])


@exercise(
    "Tick a behaviour tree",
    cases=trees,
    draw=lambda shape: _outline(shape, count(1)),
    hint="Call a leaf: `node(mind)`. A child may be a branch itself, so `tick` it. Return True or False.",
)
def tick(answer: Any, shape: Any) -> None:
    def built(shape: Any, leaves: Iterator[int]) -> tuple[Any, behaviour_tree.Behaviour]:
        """The student's form of it, and ours. The mind is a list of the leaves that have run."""
        if isinstance(shape, bool):
            number = next(leaves)

            def leaf(mind: list[int]) -> bool:
                mind.append(number)
                return shape

            return leaf, behaviour_tree.Leaf("", leaf, "")
        theirs, ours = zip(*(built(child, leaves) for child in shape[1]), strict=True)
        return (shape[0], "A branch", list(theirs)), behaviour_tree.Composite("", shape[0], ours)

    theirs, ours = built(shape, count(1))
    ran: list[int] = []
    needed: list[int] = []
    given, right = answer(theirs, ran), behaviour_tree.tick(ours, needed, [])
    if given is not right:
        raise Wrong(
            f"It returned `{quoted(given)}`, but this tree {'succeeds' if right else 'fails'}.",
            hint="A selector needs one child to succeed, and a sequence needs all."
            if isinstance(given, bool)
            else "",
        )
    if ran != needed:
        raise Wrong(
            f"The result is right, but it ran the leaves {ran}, and should run just {needed}.",
            hint="Leaves act, so stop as soon as the result is known. Making a list runs them all.",
        )


def rolls(rng: Random) -> Iterator[tuple[Sequence[float], float]]:
    yield from [([1], 0.5), ([1, 1], 0.25), ([1, 1], 0.75), ([1, 3], 0.1), ([1, 3], 0.4), ([0, 1], 0.0)]
    for size in (2, 3, 4, 5):
        for _ in range(25):
            weights = [rng.randrange(13) / 4 for _ in range(size)]
            if any(weights):
                yield (
                    weights,
                    (2 * rng.randrange(500) + 1.1) / 1000,
                )  # never on a border, where rounding decides


def _strip(case: tuple[list[float], float]) -> CasePicture:
    weights, roll = case
    stretches = "".join(
        f'<div style="flex:{weight / sum(weights)} 0 0;overflow:hidden;white-space:nowrap;padding:6px 0;'
        f'background:{GROUND};color:{INK};outline:1px solid {INK}">{index}</div>'
        for index, weight in enumerate(weights)
    )
    text = f"weights {weights}, roll {roll:g}"
    return CasePicture(
        f'<div style="width:360px;max-width:100%"><i>{text}</i>'
        f'<div style="display:flex;text-align:center;margin-top:4px">{stretches}</div>'
        f'<div style="margin-left:{roll:.1%};translate:-.45em">▲</div></div>',
        text,
    )


def _must_be_index(given: Any, size: int) -> None:
    if not isinstance(given, numbers.Integral) or not 0 <= int(given) < size:
        raise Wrong(f"It returned `{quoted(given)}`, which is not an index from 0 to {size - 1}.")


@exercise(
    "Pick by weight",
    cases=rolls,
    draw=_strip,
    hint="The roll is a share of the whole strip: compare `roll * sum(weights)` with a running total.",
)
def pick(answer: Any, case: tuple[list[float], float]) -> None:
    weights, roll = case
    _must_be_index(given := answer(weights[:], roll), len(weights))
    end = [*accumulate(weights)][given] / sum(weights)
    start = end - weights[given] / sum(weights)
    if not weights[given]:
        raise Wrong(
            f"It picked {given}, whose weight is 0.", "A stretch includes its start, but not its end."
        )
    if not start - 1e-9 <= roll < end:
        raise Wrong(f"It picked {given}, whose stretch is {start:.2f} to {end:.2f}, for a roll of {roll:g}.")


def endgames(rng: Random) -> Iterator[tuple[Any, Any, int]]:
    for players, cards in [(2, 1), (2, 2), (3, 2), (3, 3)]:
        rules = Shamano.Rules().replace(players=players, hand_size=cards, skills=False, max_health=10)
        for turn in [*range(players)] * 2:
            battle: Any = Shamano.Engine.deal(rules, rng)
            battle.turn = turn
            yield battle, rng.choice(battle.legal_moves()), rng.getrandbits(32)


class _Counting(Seen):
    samples = 0

    def sample(self, rng: Random) -> Any:
        self.samples += 1
        return super().sample(rng)


@exercise(
    "One playout",
    cases=endgames,
    draw=lambda case: plain(str(case[0]), f"Seat {case[0].turn} asks about “{case[1]}”"),
    hint="`after` returns a new position and leaves the old one alone: `world = world.after(move, rng)`.",
)
def playout(answer: Any, case: tuple[Any, Any, int]) -> None:
    battle, move, seed = case

    def played(seed: int) -> list[ReachedPosition]:
        visits: list[ReachedPosition] = []
        seen = _Counting(noting_visits(battle, visits), {}, battle.turn)
        given = answer(seen, move, Random(seed))
        if not seen.samples:
            raise Wrong("It never dealt the unseen cards.", "Start each playout from `seen.sample(rng)`.")
        if not visits or visits[-1].moves[0] != move:
            raise Wrong(f"Its game did not begin with `{move}`, the move that it was asked about.")
        if not (end := visits[-1].position).over:
            raise Wrong("It stopped before the game was over.", picture=plain(str(end), "Where it stopped"))
        if given is not (end.winner == battle.turn):
            raise Wrong(
                f"It returned `{quoted(given)}` for seat {battle.turn}, and seat {end.winner} won.",
                hint="Return True or False: whether `world.winner` is `seen.seat`.",
                picture=[plain(str(battle), "The start"), plain(str(end), "How its playout ended")],
            )
        return visits

    games = [played(seed + number) for number in range(8)]
    if [game[-1].moves for game in games] != [played(seed + number)[-1].moves for number in range(8)]:
        raise Wrong(
            "The same `rng` gave two different games.", "Take all chance from `rng`, not from `random`."
        )
    choices = [
        (visit.moves[-1], moves)
        for game in games
        for visit in game[1:]
        if visit.parent and len(moves := visit.parent.position.legal_moves()) > 1
    ]
    if len(choices) >= 40 and any(all(chosen == moves[n] for chosen, moves in choices) for n in (0, -1)):
        raise Wrong(
            "Its players never choose at random.", "`rng.choice(world.legal_moves())` picks any move."
        )


def tallies(rng: Random) -> Iterator[list[tuple[int, int]]]:
    yield from [[(0, 0)], [(1, 1), (0, 0)], [(1, 0), (1, 1)], [(9, 3), (1, 0)], [(4, 1), (20, 18)]]
    for size in (2, 3, 5):
        for _ in range(60):
            yield [(visits, rng.randint(0, visits)) for visits in rng.choices(range(30), k=size)]


@exercise(
    "Explore or exploit",
    cases=tallies,
    draw=lambda tally: "\n".join(
        f"move {n}: {wins} won of {visits}" for n, (visits, wins) in enumerate(tally)
    ),
    hint="Look for an untried move first, since the formula divides by the visits. Return the index.",
)
def next_to_try(answer: Any, tally: list[tuple[int, int]]) -> None:
    _must_be_index(given := answer(tally[:]), len(tally))
    if untried := [n for n, (visits, _) in enumerate(tally) if not visits]:
        if given not in untried:
            raise Wrong(f"It chose move {given}, though move {untried[0]} has never been tried.")
        return
    total = sum(visits for visits, _ in tally)
    promise = [ucb(wins / visits, visits, total, EXPLORATION) for visits, wins in tally]
    if not math.isclose(promise[given], max(promise)):
        lines = [
            f"{n:4}{visits:8}{wins:6}{wins / visits:7.3f}{promise[n] - wins / visits:7.3f}{promise[n]:9.3f}"
            for n, (visits, wins) in enumerate(tally)
        ]
        raise Wrong(
            f"It chose move {given}, but move {promise.index(max(promise))} has more promise.",
            hint=f"The bonus is `{EXPLORATION} * sqrt(log(total) / visits)`, with all visits as `total`.",
            picture="\n".join(["move  visits  wins   rate  bonus  promise", *lines]),
        )
