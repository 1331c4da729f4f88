assert pg.solve(puzzle).expanded > 100 * pg.solve(puzzle, heuristic=moves_left).expanded
assert rash.cost > 26
assert "overestimates" in rash.steps[-1].text
assert len(found.path) == 7
