"""Handed-in bots against each other at one game, each in its own process."""

import math
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from playground.core.bots import Bot, Seen, as_bot, name_of
from playground.core.chance import stream
from playground.core.ending import ending_of
from playground.core.faults import BotFault
from playground.core.game import Game
from playground.core.history.timeline import deal
from playground.core.playout import play_out
from playground.core.position import Position
from playground.course.checking.cells import notebook_cells, script_cells
from playground.course.marking.processes import ProcessEnded, StudentProcess, StudentProcesses
from playground.course.marking.student import BOT
from playground.course.marking.submissions import HandedFile, Submission
from playground.games.shamano.game import Shamano
from playground.lab.statistics import Repeats, repeats_in, wilson

SHAMANO_YARDSTICKS = ("priority", "eager", "random")


class GamePlayed(NamedTuple):
    won: bool
    score: float
    """What the end was worth, by the game's `returns`."""
    table: list["Entrant"]
    choices: tuple[int, ...]
    """Where in `legal_moves()` each move stood."""
    seed: int
    returns: tuple[float, ...]


@dataclass(eq=False)
class Entrant:
    name: str
    player: Bot | None = None
    problem: str = ""
    """Why it is out."""
    id: str = ""
    results: list[GamePlayed] = field(default_factory=list)

    @property
    def wins(self) -> int:
        return sum(result.won for result in self.results)

    @property
    def score(self) -> float:
        return fmean(result.score for result in self.results)

    def repeats(self, opening: int) -> Repeats:
        games = [(tuple(result.table), result.choices, result.score) for result in self.results]
        return repeats_in(dict(enumerate(games)), lambda n: (games[n][0], games[n][1][:opening]), opening > 0)


class LoadedBots:
    """The bots' processes. Where too few files may be open for all, the longest idle ones are ended."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._processes: dict[Remote, StudentProcess] = {}  # the longest idle first
        self._lock = threading.Lock()

    def keep(self, bot: "Remote", process: StudentProcess) -> None:
        with self._lock:
            self._processes[bot] = process
            if len(self._processes) > self._most:
                self.end(next(iter(self._processes)))

    def process_of(self, bot: "Remote") -> StudentProcess:
        self.keep(bot, process := self._processes.pop(bot, None) or bot.start()[0])
        return process

    def end(self, bot: "Remote") -> None:
        if process := self._processes.pop(bot, None):
            process.close()


@dataclass(eq=False)
class Remote:
    """Stands in for the bot in a student's process."""

    start: Callable[[], tuple[StudentProcess, list[str]]]
    loaded: LoadedBots
    game: str
    new_clock: float | None = None
    """The seconds that it has for a game in which it has not moved yet."""

    def __call__(self, seen: Seen, moves: list[Any], rng: Random) -> str:
        try:
            process = self.loaded.process_of(self)
            if self.new_clock:
                process.allow(self.new_clock)
                self.new_clock = None
            # A sample, so that the real hidden cards never reach the student's process.
            answer = process.ask("move", self.game, seen.sample(rng), rng.getrandbits(64))
        except ProcessEnded as why:
            raise ProcessEnded(f"The bot {why}.") from None
        if "fault" in answer:
            raise ProcessEnded(answer["fault"])
        return str(answer["move"])


def enter(
    processes: StudentProcesses, loaded: LoadedBots, submission: Submission, game: type[Game], seconds: float
) -> Entrant:
    try:
        file, cells = _bot_file(submission)
        bot = Remote(partial(processes.run, cells, file.folder, seconds), loaded, game.key)
        process, errors = bot.start()
        if not process.ask("has_bot"):
            process.close()
            raise ValueError(" ".join([f"It defines no function {BOT}.", *errors[:1]]))
    except ValueError as error:
        return Entrant(
            submission.student, problem=" ".join([*submission.problems, str(error)]), id=submission.id
        )
    loaded.keep(bot, process)
    return Entrant(submission.student, bot, id=submission.id)


def _bot_file(submission: Submission) -> tuple[HandedFile, list[str]]:
    handed, found = [file for file in submission.files if file.is_script or file.is_notebook], []
    for file in handed:
        try:
            cells = (script_cells if file.is_script else notebook_cells)(file.path)
        except ValueError:
            if len(handed) == 1:
                raise
        else:
            if any(BOT in cell for cell in cells):
                found.append((file, cells))
    if not found:
        raise ValueError(f"It defines no function {BOT}.")

    def rank(each: tuple[HandedFile, list[str]]) -> tuple[bool, bool]:
        """A notebook may import its bot from a script beside it, and may lie beside a blank copy."""
        file, cells = each
        return any(BOT in cell and "NotImplementedError" in cell for cell in cells), file.is_script

    return min(found, key=rank)


def seats_of(game: type[Game]) -> int:
    return _dealt(game, 0).seats


def _dealt(game: type[Game], seed: int) -> Position:
    return deal(game.Engine, game.Rules().frozen(), seed)


def play(
    game: type[Game],
    students: list[Entrant],
    games: int,
    clock: float,
    seed: int,
    opening: int,
    tell: Callable[[float], object],
) -> list[Entrant]:
    """Seat those with the fewest games until all have enough, and `tell` how far that has got."""
    yardsticks = (
        SHAMANO_YARDSTICKS
        if issubclass(game, Shamano)
        else (game.opponent or next(iter(game.bots)), "random")
    )
    ours = {name_of(each): as_bot(each, game.bots) for each in yardsticks}
    entrants = [*students, *(Entrant(f"({name})", player) for name, player in ours.items())]
    seats, rng = seats_of(game), stream(seed, "tournament")
    while min(len(each.results) for each in entrants if each.player) < games:
        playing = [each for each in entrants if each.player]
        table = sorted(playing, key=lambda each: (len(each.results), rng.random()))[:seats]
        table += [Entrant("", as_bot(yardsticks[0], game.bots)) for _ in range(seats - len(table))]
        rng.shuffle(table)
        for turn in range(seats):  # everybody gets every seat, and so every shaman
            # Those who play alone all get the same deals.
            deals = rng if seats > 1 else stream(seed, "alone", len(table[0].results))
            if out := _game(game, table[turn:] + table[:turn], clock, deals.getrandbits(64), opening):
                # Its games are struck out and played again, so that nobody else gains or loses by it.
                for each in entrants:
                    each.results = [result for result in each.results if out not in result.table]
                break
        tell(sum(min(games, len(each.results)) for each in playing) / (games * len(playing)))
    return entrants


def _game(game: type[Game], table: list[Entrant], clock: float, seed: int, opening: int) -> Entrant | None:
    """Play one game. If a bot fails, it is out, and is returned."""
    players = [each.player for each in table if each.player]
    for player in players:
        if isinstance(player, Remote):
            player.new_clock = clock
    position = _dealt(game, seed)
    try:
        choices = tuple(play_out(position, players, game.bots, seed, opening))
    except BotFault as fault:
        out: Entrant = table[position.turn]
        if not isinstance(out.player, Remote):
            raise
        out.player.loaded.end(out.player)
        out.player, out.problem = None, str(fault.__cause__ or fault).partition("\n")[0]
        return out
    ending = ending_of(position)
    for seat, each in enumerate(table):
        each.results.append(
            GamePlayed(seat in ending.winners, ending.returns[seat], table, choices, seed, ending.returns)
        )
    return None


def standings(entrants: list[Entrant], opening: int) -> tuple[list[str], list[list[object]]]:
    """The head, and a row an entrant from the best score down. Equal scores share a place."""
    scores = {each: each.score for each in entrants if each.player}
    rows: list[list[object]] = []
    for each in sorted(scores, key=lambda each: -scores[each]):
        place = 1 + sum(other > scores[each] for other in scores.values())
        games, repeats = len(each.results), each.repeats(opening)
        found = wilson(each.wins, games, repeats.independent(range(games), games))
        shares = ["" if math.isnan(share) else round(share, 3) for share in found[:3]]
        different = repeats.different(range(games))
        rows.append(
            [place, each.name, games, each.wins, *shares, "", round(each.score, 3), each.id, different]
        )
    out = [each for each in entrants if not each.player]
    rows += [["", each.name, 0, 0, "", "", "", each.problem, "", each.id, 0] for each in out]
    head = ["place", "student", "games", "wins", "win rate", "low", "high", "problem", "score", "id"]
    return [*head, "different games"], rows
