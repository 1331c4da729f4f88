"""A tournament's games: who beat whom, and each of them as a saved game."""

import io
from collections import Counter, defaultdict
from itertools import permutations
from zipfile import ZIP_DEFLATED, ZipFile

from playground.core.game import HUMAN, Game
from playground.course.marking.tournament import Entrant, GamePlayed
from playground.runtime.files import csv_text


def _games(entrants: list[Entrant]) -> list[GamePlayed]:
    """Each once, though every seat has noted it."""
    return list(
        {(id(each.table), each.seed): each for entrant in entrants for each in entrant.results}.values()
    )


def head_to_head(entrants: list[Entrant]) -> tuple[list[str], list[list[object]]]:
    """How often the row ended ahead of the column, in one game or, if they play alone, on one deal."""
    by_deal: dict[int, list[tuple[Entrant, float]]] = defaultdict(list)
    for game in _games(entrants):
        by_deal[game.seed] += zip(game.table, game.returns, strict=True)
    met: Counter[tuple[Entrant, Entrant]] = Counter()
    ahead: Counter[tuple[Entrant, Entrant]] = Counter()
    for players in by_deal.values():
        for (one, its), (other, theirs) in permutations(players, 2):
            met[one, other] += 1
            ahead[one, other] += its > theirs
    ranked = sorted((each for each in entrants if each.player), key=lambda each: -each.score)
    rows: list[list[object]] = [
        [
            one.name,
            *(f"{ahead[one, other]} of {met[one, other]}" if met[one, other] else "" for other in ranked),
        ]
        for one in ranked
    ]
    return ["ahead of", *(each.name for each in ranked)], rows


def saved_games(kind: type[Game], entrants: list[Entrant]) -> bytes:
    """A zip of saved games, with `games.csv` to say who had each seat."""
    games, packed = _games(entrants), io.BytesIO()
    rows = []
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for number, played in enumerate(games, 1):
            game, name = kind(seed=played.seed), f"{number:0{len(str(len(games)))}}.json"
            game.take_seats(
                [HUMAN] * len(played.table)
            )  # or a bot of ours would be shown in a student's seat
            for choice in played.choices:
                game.play(game.legal_moves()[choice])
            archive.writestr(name, game.record().to_json(compact=True))
            seats = [each.name or "(a bot of the game's)" for each in played.table]
            rows.append([name, *seats, *map(float, played.returns), len(played.choices)])
        numbers = range(len(games[0].table) if games else 0)
        head = [
            "file",
            *(f"seat {seat}" for seat in numbers),
            *(f"returns {seat}" for seat in numbers),
            "moves",
        ]
        archive.writestr("games.csv", csv_text(head, rows).encode(errors="replace"))
    return packed.getvalue()
