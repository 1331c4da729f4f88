"""How `beam` does on the same deal."""

from typing import Any

from playground.core.playout import play_out
from playground.core.timeline import Frame
from playground.games.eel.career import rating
from playground.games.eel.game import Eel


def beams_round(deal: Frame, rules: Any) -> dict[str, Any]:
    """Under the rules that the round ended with. It takes seconds, so it runs in a worker."""
    shop: Any = deal.position.copy()
    shop.adopt(rules)
    moves = play_out(shop, [Eel.bots["beam"]] * shop.seats, Eel.bots, deal.seed)
    return {"moves": len(moves), "score": shop.score, "rating": rating(shop)}
