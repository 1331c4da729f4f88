"""Handed-in bots against each other at Shamano, each in its own process."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

from playground.core.bots import Bot, BotFault, Seen, bot
from playground.core.chance import stream
from playground.core.playout import play_out
from playground.course.processes import ProcessEnded, StudentProcess, StudentProcesses
from playground.course.student import BOT
from playground.course.submissions import Submission, notebook_cells, script_cells
from playground.games.shamano.game import Shamano
from playground.lab.statistics import wilson

BASELINES = ("priority", "eager", "random")
"""Our own bots, which take part for comparison."""


@dataclass(eq=False)
class Entrant:
    name: str
    player: Bot | None = None
    problem: str = ""
    """Why it is out."""
    results: list[tuple[bool, list["Entrant"]]] = field(default_factory=list)
    """For each game, whether it won, and who was at the table."""

    @property
    def wins(self) -> int:
        return sum(won for won, _ in self.results)


@dataclass(frozen=True)
class Remote:
    """Stands in for the bot in a student's process."""

    process: StudentProcess

    def __call__(self, seen: Seen, moves: list[Any], rng: Random) -> str:
        # A sample, so that the real hidden cards never reach the student's process.
        try:
            answer = self.process.ask("move", seen.sample(rng), rng.getrandbits(64))
        except ProcessEnded as why:
            raise ProcessEnded(f"The bot {why}.") from None
        if "fault" in answer:
            raise ProcessEnded(answer["fault"])
        return str(answer["move"])


def enter(processes: StudentProcesses, submission: Submission, seconds: float) -> Entrant:
    try:
        path, cells = _bot_file(submission)
        process = processes.start(submission.beside(path))
        errors = process.run(cells, seconds)
        if not process.ask("has_bot"):
            process.close()
            raise ValueError(" ".join([f"It defines no function {BOT}.", *errors[:1]]))
    except ValueError as error:
        return Entrant(submission.student, problem=str(error))
    return Entrant(submission.student, Remote(process))


def _bot_file(submission: Submission) -> tuple[Path, list[str]]:
    paths, found = submission.files(".ipynb", ".py"), []
    for path in paths:
        try:
            cells = (script_cells if path.suffix.lower() == ".py" else notebook_cells)(path)
        except ValueError:
            if len(paths) == 1:
                raise
        else:
            if any(BOT in cell for cell in cells):
                found.append((path, cells))
    if not found:
        raise ValueError(f"It defines no function {BOT}.")
    # A notebook may import its bot from a script beside it.
    return min(found, key=lambda each: each[0].suffix.lower() == ".py")


def play(
    students: list[Entrant], games: int, clock: float, seed: int, tell: Callable[[float], object]
) -> list[Entrant]:
    """Seat those with the fewest games until all have enough, and `tell` how far that has got."""
    entrants = [*students, *(Entrant(f"({name})", bot(name)) for name in BASELINES)]
    rules: Any = Shamano.Rules().frozen()
    rng = stream(seed, "tournament")
    while min(len(each.results) for each in entrants if each.player) < games:
        playing = [each for each in entrants if each.player]
        table = sorted(playing, key=lambda each: (len(each.results), rng.random()))[: rules.players]
        table += [Entrant("", bot(BASELINES[0])) for _ in range(rules.players - len(table))]
        rng.shuffle(table)
        for turn in range(len(table)):  # everybody gets every seat, and so every shaman
            if out := _game(table[turn:] + table[:turn], rules, clock, rng.getrandbits(64)):
                # Its games are struck out and played again, so that nobody else gains or loses by it.
                for each in entrants:
                    each.results = [result for result in each.results if out not in result[1]]
                break
        tell(sum(min(games, len(each.results)) for each in playing) / (games * len(playing)))
    return entrants


def _game(table: list[Entrant], rules: Any, clock: float, seed: int) -> Entrant | None:
    """Play one game. If a bot fails, it is out, and is returned."""
    players = [each.player for each in table if each.player]
    for player in players:
        if isinstance(player, Remote):
            player.process.allow(clock)
    position: Any = Shamano.Engine.deal(rules, stream(seed, "deal"))
    try:
        play_out(position, players, Shamano.bots, seed)
    except BotFault as fault:
        out: Entrant = table[position.turn]
        if not isinstance(out.player, Remote):
            raise
        out.player.process.close()
        out.player, out.problem = None, str(fault.__cause__ or fault).partition("\n")[0]
        return out
    for seat, each in enumerate(table):
        each.results.append((seat == position.winner, table))
    return None


def standings(entrants: list[Entrant]) -> tuple[list[str], list[list[object]]]:
    """The head, and a row an entrant from the best down. Equal rates share a place."""
    rates = {each: wilson(each.wins, len(each.results)) for each in entrants if each.player}
    rows: list[list[object]] = []
    for each in sorted(rates, key=lambda each: -rates[each].value):
        place = 1 + sum(other.value > rates[each].value for other in rates.values())
        shares = [round(share, 3) for share in rates[each][:3]]
        rows.append([place, each.name, len(each.results), each.wins, *shares, ""])
    rows += [["", each.name, 0, 0, "", "", "", each.problem] for each in entrants if not each.player]
    return ["place", "student", "games", "wins", "win rate", "low", "high", "problem"], rows
