"""Where an entry leads: the frame after a move, a rule change or a deal."""

import numbers
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from playground.core.chance import stream
from playground.core.entries import Deal, Set, parse_entry
from playground.core.errors import quoted
from playground.core.faults import FAULTS, raised
from playground.core.position import Move, Position, check_state_names
from playground.core.rules import FrozenRules, rules_class
from playground.core.timeline import Frame
from playground.core.values import tidy
from playground.core.watcher import narrated

Dealer = Callable[[type[Position], FrozenRules, int], Position]
"""Gives an engine's first position under these rules and this seed."""


def deal(engine: type[Position], rules: FrozenRules, seed: int) -> Position:
    return engine.deal(rules, stream(seed, "deal"))


def frame_after(now: Frame, entry: Set | Deal | Move, dealer: Dealer = deal) -> Frame | None:
    """None if the entry would change nothing. A replay's `dealer` gives the positions that were stored."""
    rules = now.position.rules
    if isinstance(entry, Set):
        changes = {name: value for name, value in entry.changes.items() if value != getattr(rules, name)}
        return playable(_after_set(now, Set(changes), dealer)) if changes else None
    if isinstance(entry, Deal):
        return playable(_after_deal(now, entry, rules, entry.seed, dealer))
    return playable(_after_move(now, entry))


def entry_of(frame: Frame) -> Set | Deal | str:
    """The entry that made this frame, fit to be played again."""
    return (
        frame.entry if frame.kind == "move" else parse_entry(frame.entry, rules_class(frame.position.rules))
    )


def _after_move(now: Frame, move: Move) -> Frame:
    move = now.position.legal(move)
    position = now.position.copy()
    with narrated(position):
        position.apply(move, stream(now.seed, "move", now.moves))
    return Frame(str(move), "move", position, now.seed, now.moves + 1)


def _after_set(now: Frame, entry: Set, dealer: Dealer) -> Frame:
    rules = now.position.rules.replace(**entry.changes)
    if any(now.deals_again(name) for name in entry.changes):
        return _after_deal(now, entry, rules, now.seed, dealer)
    position = now.position.copy()
    with narrated(position):
        position.adopt(rules)
    return replace(now, entry=str(entry), kind="set", position=position, dealt=False, bot_rng_state=None)


def _after_deal(now: Frame, entry: Set | Deal, rules: FrozenRules, seed: int, dealer: Dealer) -> Frame:
    kind: Literal["set", "deal"] = "set" if isinstance(entry, Set) else "deal"
    return Frame(str(entry), kind, dealer(type(now.position), rules, seed), seed, dealt=True, unplayed=True)


def playable(frame: Frame) -> Frame:
    """A fault of the engine's shows here, before the frame is kept."""
    position = frame.position
    check_state_names(position)
    _ = position.legal_moves(), frame.over, position.seats  # any of which may raise
    if not isinstance(position.turn, numbers.Integral):
        when = f"After {quoted(frame.entry)}" if frame.entry else "At the start"
        raise ValueError(
            f"{when}, {type(position).__name__}.turn is {quoted(position.turn)}. It must be the number of a "
            "seat, also once the game is over."
        )
    return frame


def in_words(before: Frame, frame: Frame) -> str:
    """The game's own words for the move that made `frame`. Empty if it has none, or if that is no move."""
    position = before.position
    if frame.kind != "move" or type(position).move_in_words is Position.move_in_words:
        return ""
    try:
        return str(position.move_in_words(position.parse(tidy(frame.entry))))
    except FAULTS as error:  # a slip in somebody's wording must not stop their game
        return raised(error, "move_in_words()")
