"""What the lab measures of Shamano."""

from collections import Counter
from collections.abc import Iterable
from operator import itemgetter
from typing import Any

from playground.core.measures import Measure, Study, Trial, Wins
from playground.core.watcher import Watcher
from playground.games.shamano.cards import Player
from playground.games.shamano.engine import Battle
from playground.games.shamano.rules import LAST_CARD, LAST_STANDING, TURN_LIMIT, ShamanoRules, skills_of
from playground.games.shamano.shaman import skills_in
from playground.games.shamano.skill import Skill
from playground.games.shamano.skills import ROSTER


def wins_of(shamans: Iterable[str]) -> dict[str, Measure]:
    """Each shaman's wins, for each seat that it had."""

    def measure(shaman: str) -> Measure:
        def wins(games: Any) -> Wins:
            seats = {lineup: lineup.split(", ").count(shaman) for lineup in games.shamans.unique()}
            return Wins(games.winner_shaman == shaman, games.shamans.map(seats))

        return wins

    return {f"{shaman.title()} wins": measure(shaman) for shaman in shamans}


MEASURES: dict[str, Measure] = {
    "first hit wins": lambda games: (games.winner == games.first_hit)[games.first_hit.notna()],
    "turns": lambda games: games.turns,
    "won by knock-out": lambda games: games.won_by == LAST_STANDING,
    "won by last card": lambda games: games.won_by == LAST_CARD,
    "won at the turn limit": lambda games: games.won_by == TURN_LIMIT,
    "comebacks": lambda games: games.comeback,
    **wins_of(ROSTER),
}


class Tally(Watcher):
    """Notes who first lost health to an opponent, and who has been down to a quarter of their health."""

    def __init__(self) -> None:
        self.first_hit: int | None = None  # None if nobody was hit, or if several were hit in that one turn
        self.first_hit_turn: int | None = None
        self.down: set[int] = set()

    def after_hit(
        self, battle: Battle, split: tuple[int, int], player: Player, damage: int, by: Player, piercing: bool
    ) -> None:
        _, lost = split
        if lost and by is not player:
            if self.first_hit_turn is None:
                self.first_hit_turn, self.first_hit = battle.turns, player.seat
            elif self.first_hit_turn == battle.turns and self.first_hit != player.seat:
                self.first_hit = None
        if player.health * 4 <= battle.rules.max_health:
            self.down.add(player.seat)

    def after_swap_health(self, battle: Battle, _: None, me: Player, target: Player) -> None:
        self.down |= {player.seat for player in (me, target) if player.health * 4 <= battle.rules.max_health}

    def result(self, battle: Battle) -> dict[str, Any]:
        return {
            "first_hit": self.first_hit,
            "comeback": battle.winner in self.down,
            "shamans": ", ".join([player.shaman for player in battle.players]),
        }


class CastTally(Tally):
    """Also counts how often each skill is cast, with a column for each that is at the table."""

    def __init__(self) -> None:
        super().__init__()
        self.casts: Counter[str] = Counter()

    def before_cast(self, battle: Battle, me: Player, skill: Skill, target: Player | None) -> None:
        self.casts[skill.name] += 1

    def result(self, battle: Battle) -> dict[str, Any]:
        seated = (skills_of(player.shaman, battle.rules).by_color.values() for player in battle.players)
        casts = {f"{skill.name}_casts": self.casts[skill.name] for skills in seated for skill in skills}
        return super().result(battle) | casts


def casts_of(skills: Iterable[Skill]) -> dict[str, Measure]:
    """A measure for each skill's casts, from the columns of a `CastTally`."""
    return {f"{skill.title} casts": itemgetter(f"{skill.name}_casts") for skill in skills}


# The design's open questions, as experiments. docs/shamano-findings.md has the answers.

EVEN_CHANCES = dict.fromkeys(["base_weight", "health_weight", "shield_weight", "cards_weight"], 0)

STUDIES = {
    "first-hit": Study(
        "Does the first player hit lose too often, and what cures it?",
        {
            "original rules": Trial(),
            "health weight 0": Trial({"health_weight": 0}),
            "40 health": Trial({"max_health": 40}),
            "anger": Trial({"anger": True}),
            "anger, weight 0": Trial(ShamanoRules.presets["fair start"]),
            "40 health, weight 0": Trial({"max_health": 40, "health_weight": 0}),
            "even chances": Trial(EVEN_CHANCES),
            "even chances, 200 health": Trial(EVEN_CHANCES | {"max_health": 200}),
        },
        measures=["first hit wins", "turns", "won by knock-out"],
        games=10_000,
    ),
    "skill": Study(
        "Does skill beat luck?",
        {
            "priority against its equals": Trial(bot="priority", challenger="priority"),
            "priority against random": Trial(bot="random", challenger="priority"),
            "priority against eager": Trial(bot="eager", challenger="priority"),
            "eager against random": Trial(bot="random", challenger="eager"),
            "eager against priority": Trial(bot="priority", challenger="eager"),
            "random against priority": Trial(bot="priority", challenger="random"),
        },
        measures=["challenger wins"],
        games=10_000,
    ),
}


def studies_of_the_shamans(model: type[ShamanoRules]) -> dict[str, Study]:
    """The studies of the shamans that these rules seat by default."""
    seated = {name: model.roster[name] for name in model.rule("shamans").default}
    wins, skills = wins_of(seated), skills_in(seated)
    trials = {"all skills": Trial(measures=wins | casts_of(skills.values()), Tally=CastTally)}
    for name, skill in skills.items():
        owners = [shaman for shaman in seated if skill in seated[shaman].by_color.values()]
        trials[f"without {skill.title}"] = Trial({"without_skills": [name]}, measures=wins_of(owners))
    return {
        "shamans": Study(
            "Are the shamans equally strong?",
            {"original rules": Trial(), "fair start": Trial(ShamanoRules.presets["fair start"])},
            measures=list(wins),
            games=40_000,
        ),
        "skills": Study(
            "How often is each skill cast, and what is it worth to its shaman?",
            trials,
            measures=[*wins, *casts_of(skills.values())],
            games=4_000,
        ),
    }
