"""Events in words: the log, and what a move would do."""

from random import Random
from typing import Any

from playground.core.faults import Fault
from playground.core.watcher import narrated
from playground.core.words import counted
from playground.games.shamano.engine import Battle
from playground.games.shamano.moves import DRAW, Move
from playground.games.shamano.words import deed, ending, name

SENTENCES = {
    "casts": "{seat} casts {skill}.",
    "reflects": "The penalty goes back to {target}.",
    "threatens": "{seat} faces a penalty of {count}.",
    "reverses": "Play changes direction.",
    "reshuffles": "The discards are reshuffled.",
    "resists": "{seat}’s shield is higher, and blocks it.",
    "heals": "{seat} heals {gained}.",
    "shields": "{seat}’s shield stands at {shield}.",
    "loses shield": "{seat}’s shield drops.",
    "burns": "{seat}’s shield burns {target}.",
    "swaps": "{seat} now has {health[0]} health, and {target} {health[1]}.",
    "is stunned": "{seat} will lose a turn.",
    "is skipped": "{seat} is skipped.",
    "plays again": "{seat} plays again.",
    "is out": "{seat} is out!",
}

BETWEEN_TURNS = ("is skipped", "loses shield", "reshuffles")


def event_text(battle: Battle, event: dict[str, Any]) -> str:
    named = event | {key: name(battle, event[key]) for key in ("seat", "target") if key in event}
    if event["kind"] == "is hurt":
        split = f"{event['absorbed']} to the shield, {event['lost']} to health"
        return f"{named['seat']} takes {event['damage']} damage{f': {split}' if event['absorbed'] else ''}."
    if event["kind"] == "draws":
        return f"{named['seat']} draws {counted(event['count'], 'card')}."
    return SENTENCES[event["kind"]].format(**named)


def log_line(before: Battle, move: Move, after: Battle) -> str:
    done = [] if move == DRAW else [f"{deed(before, move)}."]  # a draw's event says how many
    effects = [event_text(after, event) for event in after.events or []]
    return " ".join([*done, *effects, *([ending(after)] if after.over else [])])


def preview(battle: Battle, move: Move) -> str:
    """What a move would do, found by making it on a copy. Events never name a card that is drawn."""
    after = battle.copy()
    try:
        with narrated(after):
            after.apply(move, Random(0))
    except Fault as fault:  # the table must still be drawn, and the other cards played
        return str(fault)
    effects = [
        event_text(after, event)
        for event in after.events or []
        if event["kind"] not in (*BETWEEN_TURNS, "casts")
    ]
    return " ".join([*effects, *([ending(after)] if after.over else [])])
