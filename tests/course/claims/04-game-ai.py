import json

from playground.course.exercises.game_ai import DILEMMA

assert dilemma.position == pg.Shamano(plain, start=DILEMMA).position
assert dilemma.position.after("play R9 at 1").players[1].health == 0
assert plain.priorities == ("control", "attack", "shield", "healing")

assert [step.text for step in dilemma.decide(careful).steps][1:] == [
    "It runs “wounded”, which succeeds.",
    "It runs “play blue”, which succeeds. So “Recover” succeeds.",
]
thrown = json.loads(watch.aim(dilemma, reasons, pick, roll=0.8).state)[1]["steps"][-1]
assert thrown["text"] == "For a roll of 0.80, your pick takes Fire."

unseen = [*pile, *duel.position.players[1].hand]
assert (len(unseen), "".join(unseen).count("Y"), "".join(unseen).count("B")) == (8, 6, 0)
assert str(duel.decide("priority").move) == "play Wild yellow"


def rows_of(step):
    return {row["name"].split()[-1]: row for row in step.picture["rows"]}


gambled, searched = duel.decide(gambler), duel.decide("mcts")
assert str(gambled.move) == str(searched.move) == "play Wild blue"
assert duel.decide(vote).move == gambled.move
flat, deep = rows_of(gambled.steps[-1]), rows_of(searched.steps[-1])
assert flat["yellow"]["visits"] < 60
assert 0.5 < flat["blue"]["wins"] / flat["blue"]["visits"] < 0.7
assert deep["blue"]["wins"] / deep["blue"]["visits"] > 0.9
