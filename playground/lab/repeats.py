"""Games that repeat each other, as those of bots that use no chance do, and so are no new evidence."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field

FEWEST_GAMES = 10
"""Fewer different games than this support no claim about the noise."""


@dataclass(frozen=True)
class Repeats:
    """Which of some numbered games were the same as an earlier one."""

    originals: Mapping[int, int] = field(default_factory=dict)
    """For each game that is a repeat, the one that it repeats."""
    by_chance: bool = False
    """Whether games that began alike ever went differently. Then a repeat is a fair draw like any other."""
    opened_at_random: bool = False

    def different(self, numbers: Iterable[int]) -> int:
        """How many of these games differ from each other."""
        return len({self.originals.get(number, number) for number in numbers})

    def independent(self, numbers: Iterable[int], games: int) -> int:
        """How many trials these `games` games count for in an interval; 0 if they support none."""
        if self.by_chance or not self.originals:
            return games
        different = self.different(numbers)
        return different if self.opened_at_random or different >= min(games, FEWEST_GAMES) else 0

    def matter(self, games: int) -> bool:
        """Whether a reader must be told of them: they widen the intervals, or are most of the games."""
        return len(self.originals) > (games / 2 if self.by_chance else 0)

    def in_words(self, games: int) -> str:
        """How many of all the games differed, and what follows from that."""
        different = games - len(self.originals)
        count = (
            f"Only {different:,} of {games:,} games differed"
            if different > 1
            else f"All {games:,} games were the same"
        )
        if self.by_chance:
            return f"{count} in their moves or result, though chance chose among them."
        if self.opened_at_random or different >= FEWEST_GAMES:
            return f"{count}, and an interval counts each once."
        return f"{count}, so there is no interval. A few random opening moves would vary them."


def repeats_in(
    games: Mapping[int, Hashable], beginning: Callable[[int], Hashable], opened_at_random: bool
) -> Repeats:
    """Find the repeats among games, each given by its number as all that tells it from another.

    `beginning` gives what was settled before a bot moved in that game: the seating and the opening.
    """
    firsts: dict[Hashable, int] = {}
    originals = {n: first for n, game in games.items() if (first := firsts.setdefault(game, n)) != n}
    if not originals:
        return Repeats()
    followed: dict[Hashable, Hashable] = {}
    by_chance = any(followed.setdefault(beginning(n), game) != game for n, game in games.items())
    return Repeats(originals, by_chance, opened_at_random)
