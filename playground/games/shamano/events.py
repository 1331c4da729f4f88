"""What a move did, for the board to animate and the log to tell. No event names a hidden card."""

from random import Random
from typing import Any

from playground.core.faults import Fault
from playground.core.watcher import Watcher, narrated
from playground.core.words import counted
from playground.games.shamano.cards import Player
from playground.games.shamano.engine import Battle
from playground.games.shamano.moves import DRAW, Move
from playground.games.shamano.skill import Skill
from playground.games.shamano.words import deed, ending, name


class Narrator(Watcher):
    def after_draw(self, battle: Battle, drawn: int, player: Player, count: int) -> None:
        if not battle.over:
            battle.tell("draws", seat=player.seat, count=drawn)

    def before_reshuffle(self, battle: Battle) -> None:
        if battle.discards:
            battle.tell("reshuffles")

    def before_skip(self, battle: Battle, player: Player) -> None:
        battle.tell("is skipped", seat=player.seat)

    def after_force_draw(self, battle: Battle, forced: bool, target: Player, number: int) -> None:
        if not forced:
            battle.tell("resists", seat=target.seat)

    def before_reverse(self, battle: Battle, me: Player) -> None:
        battle.tell("reverses")

    def before_cast(self, battle: Battle, me: Player, skill: Skill, target: Player | None) -> None:
        battle.tell("casts", seat=me.seat, skill=skill.title, shaman=me.shaman)

    def after_add_penalty(self, battle: Battle, _: None, me: Player, count: int) -> None:
        battle.tell("threatens", seat=battle.next_after(me).seat, count=battle.pending)

    def before_reflect(self, battle: Battle, me: Player) -> None:
        battle.tell("reflects", seat=me.seat, target=battle.pending_from)

    def before_stun(self, battle: Battle, player: Player) -> None:
        battle.tell("is stunned", seat=player.seat)

    def before_play_again(self, battle: Battle, me: Player) -> None:
        battle.tell("plays again", seat=me.seat)

    def before_burn(self, battle: Battle, attacker: Player, by: Player) -> None:
        battle.tell("burns", seat=by.seat, target=attacker.seat)

    def after_hit(
        self, battle: Battle, split: tuple[int, int], player: Player, damage: int, by: Player, piercing: bool
    ) -> None:
        absorbed, lost = split
        battle.tell("is hurt", seat=player.seat, by=by.seat, damage=damage, absorbed=absorbed, lost=lost)

    def after_heal(self, battle: Battle, gained: int, player: Player, health: int) -> None:
        battle.tell("heals", seat=player.seat, gained=gained)

    def after_swap_health(self, battle: Battle, _: None, me: Player, target: Player) -> None:
        battle.tell("swaps", seat=me.seat, target=target.seat, health=[me.health, target.health])

    def after_raise_shield(self, battle: Battle, _: None, player: Player, shield: int) -> None:
        battle.tell("shields", seat=player.seat, shield=player.shield)

    def before_drop_shield(self, battle: Battle, player: Player) -> None:
        if player.shield:
            battle.tell("loses shield", seat=player.seat)

    def before_knock_out(self, battle: Battle, player: Player) -> None:
        battle.tell("is out", seat=player.seat)


# Events in words: the log, and what a move would do.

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
