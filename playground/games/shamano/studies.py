"""The design's two open questions, as experiments. docs/lab.md has the answers."""

from playground.core.measures import Study, Trial
from playground.games.shamano.rules import ShamanoRules
from playground.games.shamano.skills import SKILLS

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
    "shamans": Study(
        "Are the four shamans equally strong?",
        {"original rules": Trial(), "fair start": Trial(ShamanoRules.presets["fair start"])},
        measures=[f"{shaman.title()} wins" for shaman in SKILLS],
        games=40_000,
    ),
}
