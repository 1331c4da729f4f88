"""What a class has done: for the host's page, and as a spreadsheet."""

from collections import Counter, defaultdict
from typing import Any

from playground.app.pages.tables.classes.attempts import Attempt
from playground.app.pages.tables.classes.classroom import Classroom
from playground.runtime.files import csv_text

MISTAKES_LISTED = 6


def level_rows(room: Classroom, with_names: bool) -> list[dict[str, Any]]:
    """For each level: who is there now, and how many have started, won and lost it.

    A player has lost a level while they have lost a try at it and won none.
    """
    tries: Counter[int] = Counter()
    people: dict[tuple[int, str], set[str]] = defaultdict(set)
    for attempt in room.attempts:
        tries[attempt.level] += 1
        people[attempt.level, "started"].add(attempt.person)
        people[attempt.level, attempt.outcome].add(attempt.person)
    here = defaultdict(list)
    for person, player in room.players.items():
        if person in room.present:
            won = person in people[player.level, "won"]
            here[player.level].append({"name": player.name if with_names else None, "won": won})
    rows = []
    for number, level in enumerate(room.pack.contents):
        rate = room.rates.get(number)
        rows.append(
            {
                "game": level.kind.title,
                "text": level.text,
                # In the order of joining, a dot would tell who it is.
                "here": sorted(
                    here[number], key=lambda each: (not each["won"], str(each["name"]).casefold())
                ),
                "started": len(people[number, "started"]),
                "won": len(people[number, "won"]),
                "lost": len(people[number, "lost"] - people[number, "won"]),
                "tries": tries[number],
                "bot": rate and {"name": rate.bot, "share": rate.share},
            }
        )
    return rows


def first_moves(room: Classroom, level: int) -> Counter[str]:
    """One vote for each player: the first move of their first try."""
    votes: dict[str, str] = {}
    for attempt in room.attempts:
        if attempt.level == level:
            votes.setdefault(attempt.person, attempt.first_move)
    return Counter(votes.values())


def worst_mistakes(room: Classroom) -> list[list[Attempt]]:
    """The tries of each move that has lost the most games. Those from its commonest position come first.

    A move goes by its words, since few players reach the very same position.
    """
    tries: dict[tuple[int, str], list[Attempt]] = defaultdict(list)
    for attempt in room.attempts:
        if attempt.mistake:
            tries[attempt.level, attempt.mistake.words].append(attempt)
    alike = Counter(attempt.mistake for attempt in room.attempts)
    worst = sorted(tries.values(), key=len, reverse=True)[:MISTAKES_LISTED]
    return [sorted(attempts, key=lambda each: -alike[each.mistake]) for attempts in worst]


def results_csv(room: Classroom) -> str:
    head = ["class", "name", "level", "game", "task", "won", "tries", "lost", "fewest_moves", "first_move"]
    rows = []
    for player in sorted(room.players.values(), key=lambda player: player.name.casefold()):
        for number, level in enumerate(room.pack.contents):
            attempts = room.attempts_of(player.person, number)
            wins = [each.moves for each in attempts if each.outcome == "won"]
            lost = sum(each.outcome == "lost" for each in attempts)
            done = [int(bool(wins)), len(attempts), lost, min(wins, default=None)]
            first_move = attempts[0].first_move if attempts else None
            rows.append([room.code, player.name, number + 1, level.kind.title, level.text, *done, first_move])
    return csv_text(head, rows)
