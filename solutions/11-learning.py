# %% updated
def updated(q, reward, best_next, rate, discount):
    return q + rate * (reward + discount * best_next - q)


# %% updated, wrong: but the new Q is
def updated(q, reward, best_next, rate, discount):
    return q + rate * (reward + discount * best_next)


# %% choose
def choose(q, epsilon, rng):
    return rng.choice(list(q)) if rng.random() < epsilon else max(q, key=q.get)


# %% choose, wrong: of the time
def choose(q, epsilon, rng):
    return max(q, key=q.get)


# %% features
def features(position, move):
    after = position.after(move)
    soon = after.cars[:2]
    stuck = sum(letter not in soon for letter in after.waiting)
    return [1, len(after.waiting) / position.rules.slots, stuck / position.rules.slots]


# %% features, wrong: looks the same
def features(position, move):
    return [1, len(position.waiting) / position.rules.slots]


# %% features, wrong: Keep each between
def features(position, move):
    return [1, len(position.after(move).cars)]
