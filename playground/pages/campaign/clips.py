"""The ads: short clips in which the games' own algorithms are run for real."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from playground.games.carjam.game import CarJam
from playground.games.carjam.scene import picture
from playground.search.grid import Grid
from playground.search.path import Found, find_path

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
    """For a player's first ad, second ad and so on. They come round in turn."""
    return _made((number - 1) % len(CLIPS))


@cache
def _made(index: int) -> dict[str, Any]:
    return CLIPS[index]()
