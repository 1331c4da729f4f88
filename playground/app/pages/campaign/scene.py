"""What the campaign's page draws, ads included."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from playground.app.pages.campaign.player import AD_SECONDS, Campaigner
from playground.app.pages.campaign.rounds import Rival, Round, pace, win_rate
from playground.app.pages.campaign.rules import LEVELS, MOST_STAMINA, Points, stars_for
from playground.games.carjam import scene as jam_scene
from playground.games.carjam.engine import Jam
from playground.games.carjam.game import CarJam
from playground.games.carjam.rules import LETTERS
from playground.games.carjam.scene import picture
from playground.pathfinding.find_path import Found, find_path
from playground.pathfinding.grid import Grid
from playground.store.database import decoding

# The ads: short clips in which the games' own algorithms are run for real.

START, GOAL = (3, 0), (3, 6)
NAMES = {"astar": "A*", "dijkstra": "Dijkstra", "greedy": "Greedy search", "bfs": "Breadth-first"}
PARK = "......./......./...#.../...#.../...#.../......./......."
HOOK = "......./......#/...#.../.#..#../.....#./.....#./......."
YARD = "..#..../..#..../...#.../...#.../..#..../##...../......."
MUD = "......./......./..999../..999../..999../......./......."
TRAP = {"board": ["GBR", "RBG", "GRB"], "cars": "RGB", "slots": 3}


def _searches(
    title: str, lesson: str, ground: str, algorithms: list[str], verdict: Callable[[Found], str]
) -> dict[str, Any]:
    grid = Grid.from_text(ground.replace("/", "\n"))
    runs = [find_path(grid, START, GOAL, algorithm) for algorithm in algorithms]
    panels = [
        {
            "name": NAMES[algorithm],
            "verdict": verdict(found),
            "grid": grid.lines,
            "ends": [START, GOAL],
            "steps": [step.cell for step in found.steps],
            "path": found.path,
        }
        for algorithm, found in zip(algorithms, runs, strict=True)
    ]
    return {"title": title, "lesson": lesson, "panels": panels}


def _bots() -> dict[str, Any]:
    def panel(bot: str) -> dict[str, Any]:
        game, pictures = CarJam(start=TRAP), []
        while not game.over:
            tap = game.decide(bot).move
            pictures.append(picture(game.position, tap))
            game.play(tap)
        verdict = "Wins" if game.position.outcome == "won" else "Jams"
        return {"name": bot.title(), "verdict": verdict, "steps": [*pictures, picture(game.position)]}

    return {
        "title": "Think before you tap",
        "lesson": "Greedy takes the tap that looks best now. The solver first looks ahead to the end.",
        "panels": [panel("greedy"), panel("solver")],
    }


CLIPS: list[Callable[[], dict[str, Any]]] = [
    partial(
        _searches,
        "A good guess saves work",
        "Both find a shortest way. A* also guesses the distance still to go, so it looks at far fewer cells.",
        PARK,
        ["dijkstra", "astar"],
        lambda found: f"Looked at {found.expanded} cells",
    ),
    _bots,
    partial(
        _searches,
        "Nearest is not shortest",
        "Greedy search only heads for the flag. A* also counts the steps already taken, so it is not fooled.",
        HOOK,
        ["greedy", "astar"],
        lambda found: f"A way of {found.cost:g} steps",
    ),
    partial(
        _searches,
        "Why some are asleep",
        "When A* runs out of open cells, it has proved that there is no way. That character is walled in.",
        YARD,
        ["astar"],
        lambda found: f"No way out of {found.expanded} cells",
    ),
    partial(
        _searches,
        "Mind the mud",
        "Breadth-first search counts steps. Dijkstra adds up what they cost, and mud costs 9.",
        MUD,
        ["bfs", "dijkstra"],
        lambda found: f"Its way costs {found.cost:g}",
    ),
]


def clip(number: int) -> dict[str, Any]:
    """The clip for a player's first ad, second ad and so on. They come round in turn."""
    return _made((number - 1) % len(CLIPS))


@cache
def _made(index: int) -> dict[str, Any]:
    return CLIPS[index]()


# What the page is told. Until a round is over, that holds neither its seed nor the AI's coming moves.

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


def player(player: Campaigner, points: Points) -> dict[str, Any]:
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
            "rate": win_rate(wins, losses),
            "pace": pace(wins, losses),
        },
        "stamina": {"points": player.stamina.points, "most": MOST_STAMINA, "next": player.stamina.next_in},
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


def _rivals_board(ai: Rival, deal: Jam) -> dict[str, Any]:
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
