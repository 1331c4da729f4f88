"""`pg.levels`: deals that a bot wins about as often as is asked.

Deals under the same rules differ more than neighbouring rules do. So many deals get a few games, the
promising ones more, and one is taken only when fresh games confirm it.
"""

import math
from collections.abc import Generator, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from numbers import Real
from statistics import NormalDist
from typing import Any

from playground.core.bots import name_of
from playground.core.chance import below, checked_seed, stream
from playground.core.checks import whole_number
from playground.core.errors import quoted
from playground.core.game import HUMAN, Game
from playground.core.pack import MOST_LEVELS, NEAR, Level, Pack, Rate
from playground.core.position import Position
from playground.lab.batch import FINGERPRINT, play_batch
from playground.lab.plan import MOST_GAMES, Plan, Setup, plan, setup_of
from playground.lab.results import Arm, Results
from playground.lab.simulate import carry_out
from playground.runtime.time_limit import TimeLimit

FIRST_LOOK, CLOSE_LOOK, CONFIRMING = 8, 128, 320
"""A deal's games: at first, before it may be confirmed, and to confirm it."""
ALIKE = 16
"""So many games that are all the same confirm that the bot always plays a deal that way."""
WANTED = NEAR / 2
"""How near a confirmed rate must be. The other half is for its noise, which is under 3 points."""
PROMISING = 0.15
GAMES_A_LEVEL, DEALS_A_ROUND = 3_000, 24


@dataclass(eq=False)
class Candidate:
    plan: Plan
    position: Position
    wins: int = 0
    games: int = 0
    ways: set[int] = field(default_factory=set)
    """The fingerprints of its games."""

    @property
    def never_varies(self) -> bool:
        return len(self.ways) == 1

    @property
    def is_known(self) -> bool:
        return self.games >= CLOSE_LOOK or self.never_varies

    def chance_of_meeting(self, aim: float) -> float:
        """How likely its true win rate is to be near enough, by the games so far."""
        if self.never_varies:
            return float(round(abs(self.wins / self.games - aim), 9) <= NEAR)
        mean = (self.wins + 0.5) / (self.games + 1)
        belief = NormalDist(mean, math.sqrt(mean * (1 - mean) / (self.games + 2)))
        return belief.cdf(aim + WANTED) - belief.cdf(aim - WANTED)

    def next_games(self, count: int) -> Plan:
        return replace(self.plan, games=count, skipped=self.games)

    def take_in(self, arm: Arm) -> int:
        """Add an arm's games, and give its wins."""
        wins = wins_in(arm, 0)
        self.wins, self.games = self.wins + wins, self.games + arm.played
        self.ways |= {way for batch in arm.batches for way in batch.columns[FINGERPRINT]}
        return wins


def wins_in(arm: Arm, seat: int) -> int:
    columns = arm.columns()
    if "winner" in columns:
        return columns["winner"].count(seat)
    if "won" not in columns:
        raise ValueError(
            f"{arm.plan.game.title} is never won or lost. Give its engine a `won` or a `winner`."
        )
    return sum(map(bool, columns["won"]))


def stand_in(game: type[Game]) -> Any:
    """The bot that plays for a person: by choice one that slips, since a flawless one ranks nothing."""
    return "erring" if "erring" in game.bots else game.quick_bot or next(iter(game.bots))


class LevelSearch:
    """An experiment that is played in rounds, until every aim has a deal or the games are spent."""

    def __init__(self, setup: Setup, aims: list[float], bots: Any, seed: int, games: int) -> None:
        self._setup, self._aims, self.wanted, self.played = setup, aims, games, 0
        self._plan = plan(setup, 1, bots, seed)
        self._seeds = stream(seed, "levels")
        self._dealt: set[Position] = set()
        self._candidates: list[Candidate] = []
        self._games_vary, self._unwinnable = False, 0
        self.chosen: dict[int, Level] = {}
        """By the number of their aim."""

    @property
    def partial(self) -> bool:
        return len(self.chosen) < len(self._aims)

    def rounds(self) -> Generator[Results, None, None]:
        yield from self._look_at_new_deals()
        while self.partial and self.played < self.wanted:
            picks = self._picks()
            if len(picks) < len(self._aims) - len(self.chosen):
                more = self._new_deals_may_help() and (yield from self._look_at_new_deals())
                if not (more or picks):
                    break
            yield from self._try(picks)
        while self.partial:
            yield from self._settle_for_the_nearest()

    def _open_aims(self) -> dict[int, float]:
        return {number: aim for number, aim in enumerate(self._aims) if number not in self.chosen}

    def _picks(self) -> dict[Candidate, int]:
        """For each open aim, the deal that is most likely to meet it, if any is promising."""
        picks: dict[Candidate, int] = {}
        for number, aim in self._open_aims().items():
            chances = {each: each.chance_of_meeting(aim) for each in self._candidates if each not in picks}
            if chances and chances[best := max(chances, key=chances.__getitem__)] >= PROMISING:
                picks[best] = number
        return picks

    def _new_deals_may_help(self) -> bool:
        """A bot without chance wins a deal always or never."""
        extreme = any(min(aim, 1 - aim) <= NEAR for aim in self._open_aims().values())
        few = len(self._dealt) < 2 * DEALS_A_ROUND + len(self._aims)
        return (extreme and few) or self._games_vary

    def _look_at_new_deals(self) -> Generator[Results, None, int]:
        setup, new = self._setup, []
        for seed in (below(10**9, self._seeds) for _ in range(DEALS_A_ROUND)):
            position = setup.first_position(setup.game.Engine, seed)
            if not position.over and position not in self._dealt:
                self._dealt.add(position)
                started = replace(self._plan, setup=Setup.at(setup.game, position), seed=seed)
                new.append(Candidate(started, position))
        if len(self._dealt) < min(2, len(self._aims)):
            self._refuse_too_few_deals()
        self._candidates += new
        for some in (new[:4], new[4:]):  # the first few tell whether one look at each is enough
            enough = any(each.games for each in self._candidates) and not self._games_vary
            yield from self._play(dict.fromkeys(some, 2 if enough else FIRST_LOOK))
        return len(new)

    def _try(self, picks: dict[Candidate, int]) -> Generator[Results, None, None]:
        ready = {each for each in picks if each.is_known}
        games = {each: _to_confirm(each) if each in ready else each.games for each in picks}
        wins = yield from self._play(games)
        for each, number in picks.items():
            near = abs(wins[each] / games[each] - self._aims[number]) <= WANTED
            if each in ready and (each.never_varies or (near and games[each] == CONFIRMING)):
                self._choose(each, number, wins[each], games[each])

    def _settle_for_the_nearest(self) -> Generator[Results, None, None]:
        number, aim = next(iter(self._open_aims().items()))
        if not self._candidates and not (yield from self._look_at_new_deals()):
            self._refuse_too_few_deals()
        while True:  # a first look may have been lucky
            best = min(self._candidates, key=lambda each: abs(each.wins / each.games - aim))
            if best.is_known:
                break
            yield from self._play({best: best.games})
        games = 4 * _to_confirm(best)  # it may lie at the edge of what counts as near
        self._choose(best, number, (yield from self._play({best: games}))[best], games)

    def _play(self, games: dict[Candidate, int]) -> Generator[Results, None, dict[Candidate, int]]:
        if not games:
            return {}
        results = Results([each.next_games(count) for each, count in games.items()])
        yield results
        self.played += results.played
        wins = {each: each.take_in(arm) for each, arm in zip(games, results.arms, strict=True)}
        self._games_vary |= not all(each.never_varies for each in games)
        return wins

    def _choose(self, candidate: Candidate, number: int, wins: int, games: int) -> None:
        """Take a deal, unless it is proved that it cannot be won. A bot's win is proof that it can."""
        self._candidates.remove(candidate)
        setup, players = candidate.plan.setup, candidate.plan.players
        game = setup.game(setup.rules.thaw(), candidate.plan.seed, start=setup.start)
        game.take_seats([HUMAN, *players[1:]])
        if candidate.wins or not _cannot_be_won(game):
            self.chosen[number] = Level.of(game, Rate(self._plan.names[0], wins, games, self._aims[number]))
            return
        self._unwinnable += 1
        if self._unwinnable > DEALS_A_ROUND * (1 + len(self._aims)):
            self._refuse_too_few_deals()

    def _refuse_too_few_deals(self) -> None:
        raise ValueError(
            f"Under these rules, {self._setup.game.title} has too few different deals that can be won. "
            "Play or edit positions of your own, and give them to pg.Pack."
        )


def _to_confirm(candidate: Candidate) -> int:
    return ALIKE if candidate.never_varies else CONFIRMING


def _cannot_be_won(game: Game) -> bool:
    proof = game.review().moments[0].proved
    return proof is not None and (
        proof[0] <= 0 or (not game.position.has_chance and proof[0] < max(1, *proof))
    )


def levels(
    rules: Any,
    win_rates: Iterable[float],
    bots: Any = None,
    seed: int = 0,
    *,
    title: str | None = None,
    games: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Pack:
    """A pack with a deal for each of these win rates of a bot in the first seat. See docs/packs.md.

    `games` limits the search, by default to 3,000 a level. An interrupt keeps the levels that were found.
    """
    setup, aims = setup_of(rules), _aims(win_rates)
    if setup.start is not None:
        raise ValueError("Levels are chosen among fresh deals. Give this game's rules, not its start.")
    budget = GAMES_A_LEVEL * len(aims) if games is None else whole_number(games, "games", 1, MOST_GAMES)
    empty = Pack([], setup.game.title if title is None else title)
    search = LevelSearch(
        setup, aims, stand_in(setup.game) if bots is None else bots, checked_seed(seed), budget
    )
    carry_out(search, workers, executor)
    return Pack((level for _, level in sorted(search.chosen.items())), empty.title)


def _aims(win_rates: Any) -> list[float]:
    aims = list(win_rates) if isinstance(win_rates, Iterable) and not isinstance(win_rates, str) else []
    if not aims or not all(isinstance(aim, Real) and 0 <= float(aim) <= 1 for aim in aims):
        raise ValueError(f"win_rates lists shares from 0 to 1, such as [0.9, 0.5], not {quoted(win_rates)}.")
    if len(aims) > MOST_LEVELS:
        raise ValueError(f"A pack holds up to {MOST_LEVELS} levels.")
    return list(map(float, aims))


def rate_of(level: Level, games: int = 200, seconds: float = 5) -> Rate | None:
    """How often a bot wins a level made by hand, in up to this many games. None if it cannot play."""
    game, bot, limit = level.game(), stand_in(level.kind), TimeLimit(seconds)
    players = [bot if player == HUMAN else player for player in game.seated]
    arm = Arm(plan(Setup.at(level.kind, game.position), games, players))
    while arm.played < games and not limit.passed:
        if (batch := play_batch(arm.plan, arm.played, games - arm.played, seconds)).fault:
            break
        arm.batches.append(batch)
    return Rate(name_of(bot), wins_in(arm, game.human_seats[0]), arm.played) if arm.played else None
