"""Why a move or a card is not among the legal ones, in words that teach the rule."""

from playground.games.shamano.cards import DRAW2, Card
from playground.games.shamano.layout import Layout
from playground.games.shamano.moves import DRAW, PASS, Move, needs_target
from playground.games.shamano.rules import skills_of


def why_not(battle: Layout, move: Move) -> str:
    me = battle.players[battle.turn]
    if battle.winner is not None:
        return f"The game is over: seat {battle.winner} has won. Deal again, or undo."
    if move == PASS:
        return "You may pass only after drawing a card that fits."
    if move.card and move.card not in me.hand:
        return f"Seat {me.seat} is to move, and holds no {move.card}."
    if move.card and (reason := why_unplayable(battle, move.card)):
        return reason
    if not move.card:
        if battle.drawn or move == DRAW:
            return "You have drawn: play that card, or pass."
        if not battle.rules.anger:
            return "There is no rage while the rule 'anger' is off."
        if me.anger < battle.rules.anger_limit:
            return f"Rage needs a full gauge, and yours is at {me.anger} of {battle.rules.anger_limit}."
    alike = (way for way in battle.legal_moves() if (way.verb, way.card) == (move.verb, move.card))
    ways = ", ".join(repr(str(way)) for way in alike)
    if move.card and not needs_target(move.card, skills_of(me.shaman, battle.rules).targeted):
        takes = "takes no target or colour" if move.card.color else "names a colour"
        return f"{move.card} {takes}: write {ways}."
    return f"Aim at an opponent who is still in the game: write {ways}."


def why_unplayable(battle: Layout, card: Card) -> str | None:
    """None if the player to move can play it."""
    if battle.drawn:
        return None if card == battle.drawn else "After drawing, only the drawn card may be played."
    if card in battle.fitting(battle.players[battle.turn]):
        return None
    if battle.pending:
        stack = "a Draw2, a Wild4 or " if battle.top.rank == DRAW2 else "a Wild4 or "
        return f"Only {stack if battle.rules.stacking else ''}a reflect answers this penalty."
    return f"It does not fit: it needs to be {battle.color}" + (
        f", or a {battle.top.rank}." if battle.top.color else "."
    )
