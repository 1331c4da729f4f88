"""Reviewing Shamano: by playouts that go on as those of `mcts` do."""

from random import Random
from typing import Any

from playground.ai.review.reviewer import Reviewer
from playground.core.words import counted
from playground.games.shamano import words
from playground.games.shamano.bots.mcts import rule_of_thumb
from playground.games.shamano.cards import card
from playground.games.shamano.engine import Battle
from playground.games.shamano.moves import DRAW, PASS, RAGE_HEAL, Move
from playground.games.shamano.start import FACE_DOWN

DOING = {DRAW: "drawing", PASS: "passing", RAGE_HEAL: "raging to heal"}


class BattleReviewer(Reviewer[Battle]):
    effort = 2_500
    noticeable = 0.05

    def playout_move(self, position: Battle, moves: list[Move], rng: Random) -> Move:
        return rule_of_thumb(position, moves, rng)

    def name_move(self, position: Battle, move: Move) -> str:
        aim = "" if move.target is None else f" at {words.name(position, move.target)}"
        if move.card:
            return f"{words.card_name(move.card)}{aim}{f' naming {move.color}' if move.color else ''}"
        return DOING.get(move, f"raging{aim}")

    def name_seat(self, position: Battle, seat: int) -> str:
        return words.name(position, seat)

    def describe(self, state: dict[str, Any]) -> dict[str, str]:
        facts: dict[str, str] = {}
        shamans = [player["shaman"] for player in state["players"]]
        for seat, player in enumerate(state["players"]):
            name, hand = words.name_among(shamans, seat), player["hand"]
            shown = "" if FACE_DOWN in hand else ", ".join(sorted(words.card_name(card(c)) for c in hand))
            facts |= {
                f"{name}’s health": counted(player["health"], "point") if player["health"] else "out",
                f"{name}’s hand": counted(len(hand), "card") + (shown and f": {shown}"),
                f"{name}’s shield": counted(player["shield"], "point") + ", burning" * player["burning"],
                f"{name}’s anger": counted(player["anger"], "point"),
                f"{name} will skip": counted(player["lost_turns"], "turn"),
            }
        return facts | {
            "Top card": words.card_name(card(state["top"])),
            "Colour to match": state["color"],
            "Penalty": counted(state["pending"], "card"),
            "Direction of play": "clockwise" if state["direction"] > 0 else "reversed",
            "Draw pile": counted(len(state["draw_pile"]), "card"),
        }
