wins = {bot: pg.simulate(rules, 40, bot, 1000, workers=1).table.won.mean() for bot in ("random", learner)}
assert wins[learner] > wins["random"] + 0.4
