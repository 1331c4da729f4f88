"""Shamano's position editor."""

from typing import Any, ClassVar

from playground.core.game import Game
from playground.core.words import listed
from playground.games.shamano import palette, scene, words
from playground.games.shamano.cards import CARDS, SKILL
from playground.ui.assets import script, styles
from playground.ui.editor import DrawnEditor


class BattleEditor(DrawnEditor):
    left_out = ("winner", "won_by")
    warning = "The editor shows every hand and the draw pile. If you play on afterwards, you will know them."

    _esm = script(__file__, "editor.js")
    _stylesheets: ClassVar = [*styles(__file__, "../../ui/editor.css", "editor.css"), palette.STYLE]

    def scene(self, game: Game) -> dict[str, Any]:
        cards = [card for card in CARDS if game.rules.skills or card.rank != SKILL]
        return super().scene(game) | {
            "cards": {card: scene.face(card) for card in cards},
            "shamans": list(game.Rules.rule("shamans").objects),
            "people": game.human_seats,
        }

    def preview(self, game: Game) -> dict[str, Any]:
        cards = dict.fromkeys(words.card_name(move.card) for move in game.legal_moves() if move.card)
        mover = words.name(game.position, game.turn)
        return {
            "remark": f"{mover} can play {listed(cards)}." if cards else f"{mover} has no card that fits."
        }
