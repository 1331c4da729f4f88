steady, hasty = (
    pg.find_path(roads, "Home", "Lake", heuristic=lambda node, goal, h=h: h[node])
    for h in (minutes_left, jumpy)
)
assert steady.cost == hasty.cost == 11
assert not any("not consistent" in step.text for step in steady.steps)
assert [step.node for step in hasty.steps] == ["Home", "Bridge", "Mill", "Bridge", "Inn", "Lake"]
assert pg.find_path(roads | {"Mill": {}}, "Home", "Lake").cost == 13, "Without the short cut."
