"""What the page is told. Until a round is over, that holds neither its seed nor the AI's coming moves."""

from collections.abc import Sequence
from typing import Any

from playground.games.carjam import scene as jam_scene
from playground.games.carjam.rules import LETTERS
from playground.pages.campaign import rival, stamina
from playground.pages.campaign.clips import clip
from playground.pages.campaign.levels import LEVELS, stars_for
from playground.pages.campaign.player import AD_SECONDS, Player
from playground.pages.campaign.points import Points
from playground.pages.campaign.rounds import Round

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
    waits = [LOOK_SECONDS, ad and ad.left, playing and playing.rival and playing.rival.next_in]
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
        "wake": min(wait for wait in waits if wait),
    }


def summary(played: Round) -> dict[str, Any]:
    return {
        "id": played.id,
        "mode": played.mode,
        "level": played.level,
        "result": played.result,
        "helps": played.helps,
        "stars": stars_for(played.helps),
        "characters": len(played.after([]).everybody()),
        "seconds": played.rival and played.rival.seconds,
    }


def _round(played: Round, held: bool) -> dict[str, Any]:
    ai = played.rival
    held = held or bool(played.result) or bool(ai and ai.seconds < 0)
    return summary(played) | {
        "board": board(played, played.moves) | {"held": held},
        "rival": ai and board(played, ai.moves) | {"pace": ai.pace},
    }


def board(played: Round, moves: Sequence[str]) -> dict[str, Any]:
    """The state that the sandbox's board is drawn from, too."""
    jam = played.after(moves)
    return {
        "ply": len(moves),
        "revision": len(moves),
        "entry": moves[-1] if moves else "",
        "follows": True,
        "scene": jam_scene.scene(jam, jam_scene.walk(jam, played.after(moves[:-1]))),
        "remaining": len(jam.everybody()),
    }
