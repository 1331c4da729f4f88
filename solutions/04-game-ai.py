# %% its_card
its_card = "Y5"

# %% its_card, wrong: the tree never gets that far
its_card = "R9"


# %% tick
def tick(node, mind):
    """Whether the node succeeds."""
    if callable(node):
        return node(mind)
    kind, _, children = node
    if kind == "selector":
        return any(tick(child, mind) for child in children)
    return all(tick(child, mind) for child in children)


# %% tick, wrong: stop as soon as the result is known
def tick(node, mind):
    if callable(node):
        return node(mind)
    results = [tick(child, mind) for child in node[2]]
    return any(results) if node[0] == "selector" else all(results)


# %% tick, wrong: 'tuple' object is not callable
def tick(node, mind):
    if callable(node):
        return node(mind)
    return (any if node[0] == "selector" else all)(child(mind) for child in node[2])


# %% pick
def pick(weights, roll):
    """The index of the stretch that the roll falls on."""
    end = 0
    for index, weight in enumerate(weights):
        end += weight
        if roll * sum(weights) < end:
            return index
    return len(weights) - 1


# %% pick, wrong: whose stretch is
def pick(weights, roll):
    end = 0
    for index, weight in enumerate(weights):
        end += weight
        if roll < end:
            return index
    return len(weights) - 1


# %% pick, wrong: whose weight is 0
def pick(weights, roll):
    return next(n for n in range(len(weights)) if roll * sum(weights) <= sum(weights[: n + 1]))


# %% playout
def playout(seen, move, rng):
    """Whether this seat wins one imagined game that begins with `move`."""
    world = seen.sample(rng).after(move, rng)
    while not world.over:
        world = world.after(rng.choice(world.legal_moves()), rng)
    return world.winner == seen.seat


# %% playout, wrong: the move that it was asked about
def playout(seen, move, rng):
    world = seen.sample(rng)
    world.after(move, rng)
    while not world.over:
        world = world.after(rng.choice(world.legal_moves()), rng)
    return world.winner == seen.seat


# %% playout, wrong: for seat 1
def playout(seen, move, rng):
    world = seen.sample(rng).after(move, rng)
    while not world.over:
        world = world.after(rng.choice(world.legal_moves()), rng)
    return world.winner == 0


# %% playout, wrong: never choose at random
def playout(seen, move, rng):
    world = seen.sample(rng).after(move, rng)
    while not world.over:
        world = world.after(world.legal_moves()[0], rng)
    return world.winner == seen.seat


# %% next_to_try
def next_to_try(tally):
    """The index of the move that gets the next playout."""
    for index, (visits, _) in enumerate(tally):
        if visits == 0:
            return index
    total = sum(visits for visits, wins in tally)
    promise = [wins / visits + 0.7 * math.sqrt(math.log(total) / visits) for visits, wins in tally]
    return promise.index(max(promise))


# %% next_to_try, wrong: has more promise
def next_to_try(tally):
    rates = [wins / visits if visits else math.inf for visits, wins in tally]
    return rates.index(max(rates))


# %% next_to_try, wrong: ZeroDivisionError
def next_to_try(tally):
    total = sum(visits for visits, wins in tally)
    promise = [wins / visits + 0.7 * math.sqrt(math.log(total) / visits) for visits, wins in tally]
    return promise.index(max(promise))
