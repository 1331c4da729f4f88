"""A battle as JSON data, and reading one that somebody wrote or saved."""

from collections.abc import Callable
from typing import Any

from playground.core.checks import MAX_COUNT, fields, whole_number
from playground.core.errors import quoted, unknown
from playground.games.shamano import words
from playground.games.shamano.cards import COLORS, PENALTIES, SKILL, Card, Player, card
from playground.games.shamano.rules import ENDINGS, LAST_CARD, LAST_STANDING, ShamanoRules
from playground.games.shamano.words import B, BattleState

FACE_DOWN = "?"
MAX_CARDS = 500
"""In the whole battle, since every entry of a game keeps a copy of them."""
COUNTS = {"shield": MAX_COUNT, "shield_age": MAX_COUNT, "anger": MAX_COUNT, "lost_turns": 30}
"""With the most of each. Lost turns are sat out one by one, all within a move."""
PLAIN = ("color", "turn", "turns", "direction", "pending", "pending_from", "winner", "won_by")


def write(battle: BattleState) -> dict[str, Any]:
    def names(cards: list[Card]) -> list[str]:
        return list(map(str, cards))

    own = ("shaman", "health", *COUNTS, "burning")
    return {
        "players": [{"hand": names(p.hand)} | {key: getattr(p, key) for key in own} for p in battle.players],
        "top": str(battle.top),
        **{key: getattr(battle, key) for key in PLAIN},
        "drawn": battle.drawn and str(battle.drawn),
        "draw_pile": names(battle.draw_pile[::-1]),
        "discards": names(battle.discards[::-1]),
    }


def face_down(state: dict[str, Any], seat: int) -> dict[str, Any]:
    """Turn over, in place, every card that this seat may not know."""
    state["draw_pile"] = [FACE_DOWN] * len(state["draw_pile"])
    for other, player in enumerate(state["players"]):
        if other != seat:
            player["hand"] = [FACE_DOWN] * len(player["hand"])
    if state["drawn"] and seat != state["turn"]:
        state["drawn"] = FACE_DOWN
    return state


def read(engine: Callable[..., B], state: dict[str, Any], rules: ShamanoRules) -> B:
    fields(state, "The position", ("players", "top", "draw_pile"), (*PLAIN, "drawn", "discards"))
    if not isinstance(state["players"], list | tuple) or not 2 <= len(state["players"]) <= 6:
        raise ValueError(
            f"'players' must list 2 to 6 players, each with a 'hand', not {quoted(state['players'])}."
        )
    players = [_player(seat, data, rules) for seat, data in enumerate(state["players"])]
    rules = rules.replace(players=len(players))
    if any(player.shaman != rules.shamans[player.seat % len(rules.shamans)] for player in players):
        rules = rules.replace(shamans=[player.shaman for player in players])

    [top] = _cards([state["top"]], "'top'", rules)
    color = state.get("color", top.color)
    if color not in COLORS:
        raise ValueError(
            f"With {top} on top, 'color' must be one of {', '.join(COLORS)}, not {quoted(color)}."
        )
    battle = engine(rules, players, top, color, _cards(state["draw_pile"], "'draw_pile'", rules)[::-1])
    battle.discards = _cards(state.get("discards", []), "'discards'", rules)[::-1]
    piles = [battle.draw_pile, battle.discards, *(player.hand for player in players)]
    if (count := 1 + sum(map(len, piles))) > MAX_CARDS:
        raise ValueError(f"The position has {count:,} cards; the limit is {MAX_CARDS}.")
    battle.update_seating()
    _read_end(battle, state)
    _read_turn(battle, state)
    return battle


def _player(seat: int, data: object, rules: ShamanoRules) -> Player:
    name = f"Player {seat}"
    given = fields(data, name, ("hand",), ("shaman", "health", *COUNTS, "burning"))
    [shaman] = rules.replace(shamans=[given.get("shaman", rules.shamans[seat % len(rules.shamans)])]).shamans
    health = whole_number(given.get("health", rules.max_health), f"{name}'s health", high=rules.max_health)
    player = Player(seat, shaman, _cards(given["hand"], f"{name}'s hand", rules), health)
    for key, most in COUNTS.items():
        setattr(player, key, whole_number(given.get(key, 0), f"{name}'s {key}", high=most))
    if not isinstance(burning := given.get("burning", False), bool):
        raise ValueError(f"{name}'s 'burning' must be true or false, not {quoted(burning)}.")
    player.burning = burning and player.shield > 0
    return player


def _cards(names: object, place: str, rules: ShamanoRules) -> list[Card]:
    if not isinstance(names, list | tuple) or len(names) > MAX_CARDS:
        raise ValueError(
            f"{place} must list up to {MAX_CARDS} cards, such as ['R7', 'Wild'], not {quoted(names)}."
        )
    try:
        cards = [card(name) for name in names]
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None
    if not rules.skills and any(each.rank == SKILL for each in cards):
        raise ValueError(f"{place} has a Skill card, but the rule 'skills' is off.")
    return cards


def _seat(battle: BattleState, state: dict[str, Any], key: str) -> int | None:
    return (
        None if state.get(key) is None else whole_number(state[key], repr(key), high=len(battle.players) - 1)
    )


def _read_end(battle: BattleState, state: dict[str, Any]) -> None:
    living = [player for player in battle.players if player.health]
    if (winner := _seat(battle, state, "winner")) is not None:
        how = state.get("won_by") or (LAST_STANDING if battle.players[winner].hand else LAST_CARD)
        if how not in ENDINGS:
            raise unknown("way of winning", how, ENDINGS)
        battle.winner, battle.won_by = winner, how
    elif len(living) < 2:
        raise ValueError("Until somebody has won, at least two players need health.")
    elif emptied := [words.name(battle, player.seat) for player in living if not player.hand]:
        raise ValueError(f"{emptied[0]} has no cards. While players have health, give each of those a card.")


def _read_turn(battle: BattleState, state: dict[str, Any]) -> None:
    battle.turn = _seat(battle, state, "turn") or 0
    battle.turns = whole_number(state.get("turns", 0), "'turns'", high=MAX_COUNT)
    battle.direction = whole_number(state.get("direction", 1), "'direction'", -1, 1)
    battle.pending = whole_number(state.get("pending", 0), "'pending'", high=MAX_CARDS)
    battle.pending_from = _seat(battle, state, "pending_from") if battle.pending else None
    battle.drawn = None if state.get("drawn") is None else card(state["drawn"])
    if not battle.direction:
        raise ValueError("'direction' must be 1 or -1, not 0.")
    if battle.winner is not None:
        return
    me = battle.players[battle.turn]
    if not me.health:
        raise ValueError(
            f"It is {words.name(battle, me.seat)}’s turn, but with no health that player is out."
        )
    if battle.pending and battle.top.rank not in PENALTIES:
        raise ValueError(
            f"A pending penalty needs a Draw2 or a Wild4 on top, not {words.card_name(battle.top)}."
        )
    if battle.pending and battle.pending_from is None:
        battle.pending_from = battle.next_after(me, -1).seat
    if battle.drawn and (
        battle.pending or battle.drawn not in me.hand or battle.drawn not in battle.fitting(me)
    ):
        raise ValueError(
            f"'drawn' must be a card that fits, in the hand of the player to move, not {battle.drawn}."
        )
