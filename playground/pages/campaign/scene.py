"""What the page is told. Until a round is over, that holds neither its seed nor the AI's coming moves."""

from typing import Any

from playground.games.carjam import scene as jam_scene
from playground.games.carjam.engine import Jam
from playground.games.carjam.rules import LETTERS
from playground.pages.campaign import rival, stamina
from playground.pages.campaign.clips import clip
from playground.pages.campaign.levels import LEVELS, stars_for
from playground.pages.campaign.player import AD_SECONDS, Player
from playground.pages.campaign.points import Points
from playground.pages.campaign.rounds import Round
from playground.store.database import decoding

LOOK_SECONDS = 1
"""The page looks at least this often, which keeps two tabs alike."""


def levels() -> list[dict[str, Any]]:
    return [
        {
            "number": number,
            "name": name,
            "colors": "".join(LETTERS[color] for color in vars(rules)["colors"]),
            "characters": vars(rules)["characters"],
        }
        for number, name, rules in LEVELS
    ]


def player(player: Player, points: Points) -> dict[str, Any]:
    wins, losses, ad, playing = player.wins, player.losses, player.ad, player.playing
    waits: list[float] = [LOOK_SECONDS]
    if ad and ad.left:
        waits.append(ad.left)
    if playing and playing.rival:
        waits.append(playing.rival.next_in)
    return {
        "name": player.name,
        "stars": player.stars,
        "pk": {
            "wins": wins,
            "losses": losses,
            "score": points.score(wins, losses),
            "rate": rival.win_rate(wins, losses),
            "pace": rival.pace(wins, losses),
        },
        "stamina": {"points": player.stamina.points, "most": stamina.MOST, "next": player.stamina.next_in},
        "ad": ad and vars(ad) | {"seconds": AD_SECONDS, "clip": clip(ad.number)},
        "round": player.latest and _round(player.latest, held=bool(ad)),
        "wake": min(waits),
    }


def summary(played: Round) -> dict[str, Any]:
    return {
        "id": played.id,
        "mode": played.mode,
        "level": played.level,
        "result": played.result,
        "helps": played.helps,
        "stars": stars_for(played.helps),
        "characters": len(played.deal.everybody()),
        "seconds": played.rival and played.rival.seconds,
    }


def _round(played: Round, held: bool) -> dict[str, Any]:
    ai, timeline = played.rival, played.game.timeline
    held = held or bool(played.result) or bool(ai and ai.seconds < 0)
    before = timeline.before or timeline.now
    return summary(played) | {
        "board": board(played.game.history, before.position, timeline.now.position) | {"held": held},
        "rival": ai and _rivals_board(ai, played.deal),
    }


def _rivals_board(ai: rival.Rival, deal: Jam) -> dict[str, Any]:
    with decoding("this round"):
        return board(ai.moves, *ai.last_step(deal)) | {"pace": ai.pace}


def board(moves: list[str], before: Jam, jam: Jam) -> dict[str, Any]:
    """The state that the sandbox's board is drawn from, too."""
    return {
        "ply": len(moves),
        "revision": len(moves),
        "entry": moves[-1] if moves else "",
        "follows": True,
        "scene": jam_scene.scene(jam, jam_scene.walk(jam, before)),
        "remaining": len(jam.everybody()),
    }
