assert abs(values[2, 0] - plan.value(position)) < 0.01
assert 0.5 < best.value(pig) < 0.7
