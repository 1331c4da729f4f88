# %% move_count
move_count = 9  # the red 7 at three targets, the green 3, the Wild in four colours, and draw

# %% move_count, wrong: A player may draw
move_count = 8

# %% move_count, wrong: There are more than 4
move_count = 4


# %% features
def features(table, seat):
    me = table["players"][seat]
    rivals = [player for other, player in enumerate(table["players"]) if other != seat and player["health"]]
    fewest = min((len(rival["hand"]) for rival in rivals), default=0)
    return [len(me["hand"]), me["health"], fewest, sum(rival["health"] for rival in rivals)]


# %% features, wrong: A rival who is out has no cards
def features(table, seat):
    me = table["players"][seat]
    rivals = [player for other, player in enumerate(table["players"]) if other != seat]
    fewest = min(len(rival["hand"]) for rival in rivals)
    return [len(me["hand"]), me["health"], fewest, sum(rival["health"] for rival in rivals)]


# %% features, wrong: every other seat
def features(table, seat):
    me = table["players"][seat]
    rivals = [player for player in table["players"] if player["health"]]
    fewest = min(len(rival["hand"]) for rival in rivals)
    return [len(me["hand"]), me["health"], fewest, sum(rival["health"] for rival in rivals)]


# %% ratings
def ratings(seen, moves, rng, weights):
    world = seen.sample(rng)

    def rating(move):
        table = world.after(move, rng).snapshot()
        return np.inf if table["winner"] == seen.seat else np.dot(weights, features(table, seen.seat))

    return [rating(move) for move in moves]


# %% ratings, wrong: the view of whoever moves next
def ratings(seen, moves, rng, weights):
    tables = [seen.sample(rng).after(move, rng).snapshot() for move in moves]
    return [np.dot(weights, features(table, table["turn"])) for table in tables]


# %% ratings, wrong: wins the game, but is rated
def ratings(seen, moves, rng, weights):
    tables = [seen.sample(rng).after(move, rng).snapshot() for move in moves]
    return [np.inf if table["winner"] else np.dot(weights, features(table, seen.seat)) for table in tables]


# %% my_bot
def my_bot(seen, moves, rng):
    rated = ratings(seen, moves, rng, GUESS)
    best = moves[np.argmax(rated)]
    steps = [f"{move} is rated {rating}." for move, rating in zip(moves, rated, strict=True)]
    return pg.Decision(best, steps=[*steps, f"Nothing beats {best}, so I play it."])


# %% my_bot, wrong: gave no steps
def my_bot(seen, moves, rng):
    return moves[np.argmax(ratings(seen, moves, rng, GUESS))]


# %% my_bot, wrong: not one of its moves
def my_bot(seen, moves, rng):
    return pg.Decision(max(ratings(seen, moves, rng, GUESS)), steps=["The best rating."])


# %% my_bot, wrong: wins at once
def my_bot(seen, moves, rng):
    return pg.Decision(moves[np.argsort(ratings(seen, moves, rng, GUESS))[0]], steps=["It sorts first."])


# %% nudge
def nudge(weights, inputs, won):
    surprise = won - chances(inputs, weights)
    return weights + surprise @ inputs / len(won)


# %% nudge, wrong: the wrong way
def nudge(weights, inputs, won):
    return weights + (chances(inputs, weights) - won) @ inputs / len(won)


# %% nudge, wrong: Divide by their number
def nudge(weights, inputs, won):
    return weights + (won - chances(inputs, weights)) @ inputs
