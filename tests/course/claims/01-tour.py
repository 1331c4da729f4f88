jam = pg.CarJam(start={"board": board, "reserve": "RYBRY", "cars": "RGBYGRYB"}).position
explored = [step.cell for step in jam.route((0, 1)).steps]
assert explored.index((4, 1)) < explored.index((0, 3)), "The dead end is explored before the detour."
assert jam.at((2, 1)) == "B"
assert not jam.route((2, 1)).path

narrow, wider = (len(played(pg.Eel(short, seed=3), pg.bot("beam", width=n)).history) for n in (1, 5))
assert narrow > 4 * wider
assert len(trial.history) >= wider, "The widest beam does no better on this round."
assert share > 0.5

assert (len(lost.history), lost.position.outcome, review.turning_point) == (28, "lost", 15)
