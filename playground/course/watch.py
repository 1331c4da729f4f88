"""A student's own code, in the games' steppers. Each function runs the code, and tells what it really did."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from playground.ai.explain.trace import Trace
from playground.core.bots import Bot, Step, name_of
from playground.core.game import Game
from playground.core.words import counted
from playground.course.checking.judging import run_to_watch
from playground.course.checking.visits import ReachedPosition, by_depth, in_play, noting_visits
from playground.games.carjam import scene
from playground.games.carjam.engine import Jam
from playground.games.carjam.game import CarJam
from playground.games.eel.bots import decisions as eel_bots
from playground.games.eel.bots.beam import Reached
from playground.games.eel.game import Eel
from playground.games.eel.scoring import LINE
from playground.games.shamano import words
from playground.games.shamano.game import Shamano

# A game's stepper by itself, without its dashboard.

MAX_STEPS = 1000


def decision(game: Game, bot: str | Bot) -> Any:
    """What a bot would play now, step by step."""
    if isinstance(decided := game.decide(bot), Trace):
        return decided.__panel__()
    steps = decided.steps or [Step("It gives no reasons.")]
    return stepper(type(game), f"How {name_of(bot)} decides", steps, height=440)


def stepper(game: type[Game], title: str, steps: Iterable[Step], height: int = 500) -> Any:
    from playground.ui.board import Board
    from playground.ui.stepper.stepper import CARD, DECISION, Story

    told = list(islice(steps, MAX_STEPS + 1))
    if len(told) > MAX_STEPS:
        told[-1] = Step(f"It goes on, but the stepper shows only the first {MAX_STEPS:,} steps.")
    part = (game.view() or Board).Stepper(height=height, max_width=600, styles=CARD)
    vars(part).update(tabs=(DECISION,), tab=DECISION)  # its other tabs need a board
    part.tell(DECISION, lambda: Story(title, told))
    return part


# A student's behaviour tree, target weights and playouts, in Shamano's pictures.

VisitsAndWins = Sequence[Sequence[int]]
"""Visits and wins for each move."""

PathInTree = tuple[int, ...]
"""Of a node: which child to take at each level."""

PATTERNS = 4
"""How many reasons the picture can tell apart."""


def tree_steps(tick: Callable[[Any, Any], object], tree: Any, mind: Any) -> Iterator[Step]:
    """Run `tick(tree, mind)` now. The steps tell which leaves it ran, and what each said."""
    ran: list[tuple[PathInTree, str, bool]] = []

    def noting(node: Any, place: PathInTree) -> Any:
        if not callable(node):
            kind, label, children = node
            return kind, label, [noting(child, (*place, n)) for n, child in enumerate(children)]

        def leaf(mind: Any) -> bool:
            ran.append((place, _label(node), succeeded := bool(node(mind))))
            return succeeded

        return leaf

    tick(noting(tree, ()), mind)
    return _tell_leaves(tree, ran)


def _tell_leaves(tree: Any, ran: list[tuple[PathInTree, str, bool]]) -> Iterator[Step]:
    results: dict[PathInTree, bool] = {}
    yield Step("Your tick starts at the root.", picture={"kind": "tree", "tree": _drawn(tree, (), {}, ())})
    for place, label, succeeded in ran:
        results[place] = succeeded
        drawn = _drawn(tree, (), results, place)
        text = f"It runs “{label}”, which {'succeeds' if succeeded else 'fails'}."
        if len(place) > 1 and (branch := drawn["children"][place[0]])["status"] != "trying":
            text += f" So “{branch['label']}” {'succeeds' if branch['status'] == 'success' else 'fails'}."
        yield Step(text, picture={"kind": "tree", "tree": drawn})


def _drawn(node: Any, place: PathInTree, results: dict[PathInTree, bool], lit: PathInTree) -> dict[str, Any]:
    if callable(node):
        status = {True: "success", False: "failure", None: None}[results.get(place)]
        return {"label": _label(node), "status": status, "lit": place == lit, "children": []}
    kind, label, nodes = node
    children = [_drawn(child, (*place, n), results, lit) for n, child in enumerate(nodes)]
    statuses = {child["status"] for child in children}
    decisive, other = ("success", "failure") if kind == "selector" else ("failure", "success")
    status = decisive if decisive in statuses else other if statuses == {other} else "trying"
    begun = statuses != {None} or not place
    return {"label": label, "status": status if begun else None, "lit": place == lit, "children": children}


def _label(leaf: Any) -> str:
    return str(getattr(leaf, "__name__", leaf)).replace("_", " ")


def aim(
    game: Shamano,
    reasons: Callable[[Any], Mapping[str, float]],
    pick: Callable[[list[float], float], int],
    roll: float,
) -> Any:
    """How `reasons(player)` weighs each opponent of the seat to move, and whom `pick` takes for this roll."""
    battle = game.position
    targets = battle.opponents(battle.players[battle.turn])
    terms = [dict(reasons(target.copy())) for target in targets]
    weights = [sum(each.values()) for each in terms]
    if (
        len(terms[0]) > PATTERNS
        or any(term < 0 for each in terms for term in each.values())
        or not any(weights)
    ):
        raise ValueError(f"Give up to {PATTERNS} reasons, none below 0 and not all 0, not {terms[0]}.")
    if not 0 <= roll < 1:
        raise ValueError(f"The roll must be at least 0 and below 1, not {roll}.")
    names, chosen = [words.name(battle, target.seat) for target in targets], pick(weights[:], roll)

    def step(text: str, count: int, shown: str) -> Step:
        rows = [
            {"name": name, "terms": [*each.values()][:count], "chance": weight / sum(weights)}
            for name, each, weight in zip(names, terms, weights, strict=True)
        ]
        drawn = {"kind": "aim", "names": [*terms[0]], "rows": rows, "top": max(weights), "shown": shown}
        return Step(text, picture=drawn | ({"roll": roll, "chosen": chosen} if shown == "roll" else {}))

    steps = [step(f"Each target gets weight for “{name}”.", n, "terms") for n, name in enumerate(terms[0], 1)]
    steps.append(step("Laid end to end, the weights become chances.", PATTERNS, "chances"))
    steps.append(step(f"For a roll of {roll:.2f}, your pick takes {names[chosen]}.", PATTERNS, "roll"))
    return stepper(Shamano, "Your aim", steps, height=340)


def tally_steps(moves: Sequence[object], tallies: Sequence[VisitsAndWins]) -> Iterator[Step]:
    """The steps of a student's playouts.

    `tallies` has the tally after each playout. The first few get a step each, and then ever fewer.
    """
    top, shown = max(visits for visits, _ in tallies[-1]), 0
    for played, tally in enumerate(tallies, 1):
        if played < shown * 1.3 and len(moves) + 4 < played < len(tallies):
            continue
        if played == shown + 1:
            before = tallies[played - 2] if shown else [(0, 0)] * len(moves)
            lit = max(range(len(moves)), key=lambda n: tally[n][0] - before[n][0])
            result = "wins" if tally[lit][1] > before[lit][1] else "loses"
            text = f"Playout {played} tries “{moves[lit]}”, and {result}."
        else:
            lit = max(range(len(moves)), key=lambda n: tally[n][0])
            text = f"After {counted(played, 'playout')}, “{moves[lit]}” has been tried most."
        shown = played
        rows = [
            {"name": str(move), "visits": tally[n][0], "wins": tally[n][1], "lit": n == lit}
            for n, move in enumerate(moves)
        ]
        yield Step(text, picture={"kind": "visits", "rows": rows, "top": top})


# A student's depth-first search and beam.

ROWS = 8


def depth_first(search: Callable[[Any], Any], start: Jam) -> Any:
    """Each tap that `search(start)` tries."""
    visits: list[ReachedPosition] = []
    plan = run_to_watch(search, noting_visits(start, visits))
    return stepper(CarJam, f"Your {name_of(search)}", _tell_taps(start, visits, plan))


def _tell_taps(start: Jam, visits: list[ReachedPosition], plan: Any) -> Iterator[Step]:
    yield Step(
        f"It starts here, with a choice of {counted(len(start.legal_moves()), 'tap')}.",
        picture=scene.picture(start, *start.legal_moves()),
    )
    depth = 0
    for visit in visits:
        assert visit.parent
        before, tap = visit.parent.position, visit.moves[-1]
        back = depth - len(visit.moves) + 1
        text = f"It takes back {counted(back, 'tap')}, and tries" if back > 0 else "It tries"
        ending = {"lost": " That fills the last spot: a dead end.", "won": " That wins."}
        depth = len(visit.moves)
        rows = [[number, str(move)] for number, move in enumerate(visit.moves, 1)]
        yield Step(
            f"{text} {scene.who(before, tap)}.{ending.get(visit.position.outcome, '')}",
            {"head": ["Depth", "Its plan"], "rows": rows, "lit": depth - 1},
            scene.picture(before, tap),
        )
    yield Step(_ending(visits, plan), picture=scene.picture(start, *(plan or [])[:1]))


def beam(search: Callable[..., Any], start: Any, trouble: Callable[[Any], float], width: int) -> Any:
    """What `search(start, trouble, width)` keeps and drops at each depth, in Car Chaos Jam or Eel."""
    visits: list[ReachedPosition] = []
    plan = run_to_watch(search, noting_visits(start, visits), trouble, width)
    game = CarJam if isinstance(start, Jam) else Eel
    return stepper(game, f"Your {name_of(search)}, {width} wide", _tell_levels(visits, trouble, plan))


def _tell_levels(visits: list[ReachedPosition], trouble: Callable[[Any], float], plan: Any) -> Iterator[Step]:
    step = Step("")
    for depth, level in enumerate(by_depth(visits), 1):
        ranked = sorted(in_play(level), key=lambda visit: trouble(visit.position))
        won = [visit for visit in ranked if visit.position.outcome == "won"]
        kept = won or [visit for visit in ranked if visit.continued]
        dropped = [visit for visit in ranked if visit not in kept]
        text = f"Depth {depth}: it tries {counted(len(level), 'move')}"
        if not ranked:
            yield Step(f"{text} from here, and finds only losses.", picture=step.picture)
            continue
        if won:
            text += ", and finds a win."
        else:
            text += f", which give {counted(len(ranked), 'position')} still in play. "
            text += f"It keeps {len(kept)} and drops {len(dropped)}."
        tell_level = _jam_level if isinstance(ranked[0].position, Jam) else _eel_level
        step = tell_level(text, kept, dropped, trouble)
        yield step
    yield Step(_ending(visits, plan), picture=step.picture)


def _jam_level(
    text: str, kept: list[ReachedPosition], dropped: list[ReachedPosition], trouble: Callable[[Any], float]
) -> Step:
    rows = [
        [str(visit.moves[-1]), f"{trouble(visit.position):g}", "kept" if visit in kept else "dropped"]
        for visit in [*kept, *dropped][: len(kept) + ROWS]
    ]
    table = {"head": ["Last tap", "Trouble", ""], "rows": rows, "lit": 0}
    return Step(f"{text} This is its best.", table, scene.picture([*kept, *dropped][0].position))


def _eel_level(
    text: str, kept: list[ReachedPosition], dropped: list[ReachedPosition], trouble: Callable[[Any], float]
) -> Step:
    rules = [*kept, *dropped][0].position.rules

    def thumbnail(visit: ReachedPosition) -> dict[str, Any]:
        assert visit.parent
        puzzle, before = visit.position, visit.parent.position
        # The board as it slid, since a line that is made is cleared at once.
        slid = {shift: board for shift, (board, _) in before.slides().items()}
        shifts = visit.moves[-1:] if visit.moves[-1] in slid else ()
        drawn = eel_bots.thumbnail(Reached(LINE, slid.get(visit.moves[-1], puzzle.board), 0, shifts))
        return drawn if puzzle.lines > before.lines else drawn | {"value": f"{trouble(puzzle):.0f}"}

    groups = [
        {"name": name, "count": len(some), "boards": [*map(thumbnail, some[: eel_bots.SHOWN])]}
        for name, some in {"Kept": kept, "Dropped": dropped}.items()
        if some
    ]
    return Step(text, picture={"kind": "boards", "size": rules.size, "groups": groups})


def _ending(visits: list[ReachedPosition], plan: Any) -> str:
    looked = f"After looking at {counted(len(visits), 'position')}, it returns"
    return f"{looked} None." if plan is None else f"{looked} a plan of {counted(len(plan), 'move')}."
