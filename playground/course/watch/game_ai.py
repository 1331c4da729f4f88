"""A student's behaviour tree, target weights and playouts, in Shamano's pictures."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from playground.core.bots import Step
from playground.core.words import counted
from playground.course.watch.stepper import stepper
from playground.games.shamano import words
from playground.games.shamano.game import Shamano

Tally = Sequence[Sequence[int]]
"""Visits and wins for each move."""

Place = tuple[int, ...]
"""Of a node: which child to take at each level."""

PATTERNS = 4
"""How many reasons the picture can tell apart."""


def tree_steps(tick: Callable[[Any, Any], object], tree: Any, mind: Any) -> Iterator[Step]:
    """Run `tick(tree, mind)` now. The steps tell which leaves it ran, and what each said."""
    ran: list[tuple[Place, str, bool]] = []

    def noting(node: Any, place: Place) -> Any:
        if not callable(node):
            kind, label, children = node
            return kind, label, [noting(child, (*place, n)) for n, child in enumerate(children)]

        def leaf(mind: Any) -> bool:
            ran.append((place, _label(node), succeeded := bool(node(mind))))
            return succeeded

        return leaf

    tick(noting(tree, ()), mind)
    return _tell_leaves(tree, ran)


def _tell_leaves(tree: Any, ran: list[tuple[Place, str, bool]]) -> Iterator[Step]:
    results: dict[Place, bool] = {}
    yield Step("Your tick starts at the root.", picture={"kind": "tree", "tree": _drawn(tree, (), {}, ())})
    for place, label, succeeded in ran:
        results[place] = succeeded
        drawn = _drawn(tree, (), results, place)
        text = f"It runs “{label}”, which {'succeeds' if succeeded else 'fails'}."
        if len(place) > 1 and (branch := drawn["children"][place[0]])["status"] != "trying":
            text += f" So “{branch['label']}” {'succeeds' if branch['status'] == 'success' else 'fails'}."
        yield Step(text, picture={"kind": "tree", "tree": drawn})


def _drawn(node: Any, place: Place, results: dict[Place, bool], lit: Place) -> dict[str, Any]:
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


def tally_steps(moves: Sequence[object], tallies: Sequence[Tally]) -> Iterator[Step]:
    """`tallies` has the tally after each playout. The first few get a step each, and then ever fewer."""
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
