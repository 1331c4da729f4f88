"""The rules of the campaign: what a player may do, what it costs, and what time does meanwhile."""

from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

from playground.app.pages.campaign.rounds import RACE_RULES, Round, RoundResult, pace
from playground.app.pages.campaign.rules import LEVELS, MOST_STAMINA, Stamina, stars_for
from playground.core.checks import whole_number
from playground.core.errors import IllegalMove
from playground.games.carjam.moves import Tap

AD_SECONDS = 6
STAMINA = "stamina"

Count = Annotated[int, Meta(ge=0)]


@dataclass
class Ad:
    number: int
    reward: str
    """A help's move, or STAMINA."""
    left: float = AD_SECONDS


@dataclass
class Campaigner:
    """A request names the round, move or ad that it was aimed at, so that a repeat of it does nothing."""

    name: str
    stars: list[int] = field(default_factory=list)
    """The best for each level won."""
    wins: Count = 0
    losses: Count = 0
    stamina: Stamina = field(default_factory=Stamina)
    ad: Ad | None = None
    ads: int = 0
    rounds: list[Round] = field(default_factory=list)
    """The latest, last. Older ones stay in the store."""

    @property
    def latest(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def playing(self) -> Round | None:
        return self.latest if self.latest and not self.latest.result else None

    def elapse(self, seconds: float) -> None:
        self.stamina.elapse(seconds)
        if self.ad:
            self.ad.left = max(0, self.ad.left - seconds)
        if self.playing and (rival := self.playing.rival):
            rival.elapse(seconds)
            if rival.finished:
                self._end(self.playing, "outraced")

    # Starting. `after` is the id of the latest round that the page knew of.

    def start_level(self, number: int, after: str | None) -> None:
        level = LEVELS[whole_number(number, "The level", low=1, high=len(LEVELS)) - 1]
        if level.number > len(self.stars) + 1:
            raise ValueError(f"Win level {level.number - 1} to open level {level.number}.")
        if self._leave_latest(after):
            self.stamina.spend()
            self.rounds.append(Round.dealt("level", level.rules, level.number))

    def start_race(self, after: str | None) -> None:
        if self._leave_latest(after):
            self.stamina.spend()
            self.rounds.append(Round.dealt("race", RACE_RULES, pace=pace(self.wins, self.losses)))

    def start_challenge(self, shared: Round, after: str | None) -> None:
        """Start a shared deal. Its solution may be known, so it costs nothing and counts for nothing."""
        if self._leave_latest(after):
            self.rounds.append(shared.as_challenge())

    def restart(self, after: str) -> None:
        """A level is dealt afresh, since a finished deal can be solved in the sandbox."""
        if self.latest and self.latest.mode == "level":
            self.start_level(self.latest.level, after)
        elif self.latest and self.latest.mode == "challenge":
            self.start_challenge(self.latest, after)

    def _leave_latest(self, after: str | None) -> bool:
        """Give up the round in play. Returns False, and changes nothing, if the page did not know of it."""
        if after != (self.latest and self.latest.id):
            return False
        if self.playing:
            self.give_up(self.playing.id)
        self.ad = None
        return True

    # Playing

    def move(self, round_id: str, ply: int, text: str) -> None:
        """A tap is made at once. A help starts its ad."""
        current = self.playing
        if not current or current.id != round_id or self.ad or (move := current.meant(text, ply)) is None:
            return
        if current.rival and current.rival.seconds < 0:
            raise IllegalMove("The race has not started yet.")
        current.game.position.check(move)
        if isinstance(move, Tap):
            self._play(current, str(move))
        else:
            self._show_ad(str(move))

    def give_up(self, round_id: str) -> None:
        if (current := self.playing) and current.id == round_id:
            self._end(current, "jammed" if current.game.position.over else "left")

    def _play(self, current: Round, move: str) -> None:
        current.play(move)
        if current.game.position.outcome == "won":
            self._end(current, "won")

    def _end(self, current: Round, result: RoundResult) -> None:
        current.result = result
        if self.ad and self.ad.reward != STAMINA:
            self.ad = None
        if current.mode == "race" and result == "won":
            self.wins += 1
        elif current.mode == "race":
            self.losses += 1
        elif current.mode == "level" and result == "won":
            self.stars += [0] * (current.level - len(self.stars))
            self.stars[current.level - 1] = max(self.stars[current.level - 1], stars_for(current.helps))

    # Ads

    def ask_for_stamina(self) -> None:
        if self.stamina.points == MOST_STAMINA:
            raise ValueError("Your stamina is full.")
        if not self.ad:
            self._show_ad(STAMINA)

    def _show_ad(self, reward: str) -> None:
        self.ads += 1
        self.ad = Ad(self.ads, reward)

    def close_ad(self, number: int) -> None:
        """Close an ad. It pays if it has run to its end."""
        if not (ad := self.ad) or ad.number != number:
            return
        self.ad = None
        if ad.left:
            return
        if ad.reward == STAMINA:
            self.stamina.gain(1)
        elif self.playing:
            self._play(self.playing, ad.reward)
