"""The design's open questions, as experiments. docs/lab.md has the answers."""

from playground.core.measures import Study, Trial
from playground.games.shamano.measures import CastTally, casts_of, wins_of
from playground.games.shamano.roster import skills_in
from playground.games.shamano.rules import ShamanoRules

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
    """Of those that these rules seat by default, which in a game of one's own are not the usual four."""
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
