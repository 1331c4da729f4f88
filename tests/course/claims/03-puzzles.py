import json

from playground.course.exercises.puzzles import TRAP


def told(stepper):
    return [step["text"] for step in json.loads(stepper.state)[1]["steps"]]


assert trap == TRAP
assert [str(tap) for tap in start.legal_moves() if winning_taps(start.after(tap))] == [opening]
assert str(pg.CarJam(start=trap).decide("greedy").move) == "tap 2 0"
assert len(winning_taps(start)) == 12

steps = told(watch.depth_first(winning_taps, start))
assert steps[1] == "It tries red at (2, 0)."
assert steps[-2].endswith("That wins.")
assert steps[-1] == f"After looking at {len(steps) - 2} positions, it returns a plan of 12 moves."
assert len(told(watch.depth_first(winning_taps, start.after(opening)))) < len(steps) / 2

assert len(pg.CarJam(seed=7).legal_moves()) == 11
assert 750 < len(plans) < 850

steps = told(watch.beam(beam, start, waiting, width=3))
assert "It keeps 3 and drops 0" in steps[0]
assert steps[-1].endswith("returns None.")
assert beam(start, waiting, 10)

won = [sum(bool(beam(deal, guess, 10)) for deal in deals) for guess in (waiting, nothing)]
assert won[0] <= won[1] < wins

verdicts = [doomed.decide("solver"), pg.CarJam(start=trap).decide(pg.bot("solver", budget=10))]
assert [decision.summary for decision in verdicts] == ["no win", "budget spent"]
assert worth("aab.a.") == 32
assert told(watch.beam(beam, pg.Eel(one_line, seed=3).position, disorder, 4))[-2].endswith("finds a win.")
