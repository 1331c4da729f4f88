"""A game's lines as the timeline shows them: under its track, and in a list."""

from typing import Any

from playground.core.ending import has_won
from playground.core.game import Game
from playground.core.lines import Branch, Node
from playground.core.words import counted
from playground.ui.wording import in_a_phrase

UNDER_THE_TRACK = 2
MOST_LISTED = 50


def nearby_branches(game: Game) -> list[dict[str, Any]]:
    """Where the latest lines leave the entries on the track."""
    tree, length = game.tree, len(game.timeline.frames) - 1
    if tree.entries == length:
        return []
    track = set(tree.path[: length + 1])
    nearby: list[dict[str, Any]] = []
    for end in reversed(tree.ends):
        if end not in track:
            first = next(node for node in end.path() if node not in track)
            nearby.insert(
                0, {"line": end.line, "fork": first.depth - 1, "length": end.depth, "words": told(first)}
            )
        if len(nearby) == UNDER_THE_TRACK:
            break
    return nearby


def listed_lines(game: Game) -> list[dict[str, Any]]:
    """The latest ones and the present one, each with where it leaves the lines before it."""
    tree = game.tree
    branches = tree.branches(0)
    return [
        {
            "line": line,
            "fork": branches[line].fork.depth,
            "length": tree.ends[line].depth,
            "start": _start(branches[line]),
            "ending": ending(game, tree.ends[line]),
        }
        for line in sorted({tree.present, *range(len(branches))[-MOST_LISTED:]})
    ]


def _start(branch: Branch) -> str:
    if not branch.nodes:
        return "Nothing played yet"
    if branch.source is None:
        return f"From the start: {told(branch.nodes[0])}"
    return f"Leaves line {branch.source} after entry {branch.fork.depth}: {told(branch.nodes[0])}"


def told(node: Node) -> str:
    assert node.parent
    return in_a_phrase(node.parent.frame, node.frame)


def ending(game: Game, end: Node) -> str:
    """For the people who play, or else for the first seat."""
    position, moves = end.frame.position, counted(end.frame.moves, "move")
    if not position.over:
        return f"Open after {moves}"
    people = [seat for seat in game.human_seats if seat < position.seats]
    if position.seats > 1 and len(people) != 1:
        return f"Over after {moves}"
    return f"Won in {moves}" if has_won(position, people) else f"Not won, after {moves}"
