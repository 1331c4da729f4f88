# %% first_hit_wins
def first_hit_wins(table):
    """The share of games that the first player hit went on to win."""
    games = table.dropna(subset="first_hit")
    return (games.winner == games.first_hit).mean()


# %% first_hit_wins, wrong: is not a loss
def first_hit_wins(table):
    return (table.winner == table.first_hit).mean()


# %% wilson
def wilson(wins, games, z=1.96):
    """The low and high ends of the 95% interval for a rate."""
    middle = (wins + z**2 / 2) / (games + z**2)
    half = z * math.sqrt(wins * (games - wins) / games + z**2 / 4) / (games + z**2)
    return middle - half, middle + half


# %% wilson, wrong: claims certainty
def wilson(wins, games, z=1.96):
    rate = wins / games
    half = z * math.sqrt(rate * (1 - rate) / games)
    return rate - half, rate + half


# %% games_needed
games_needed = 6400

# %% games_needed, wrong: 50% as wide
games_needed = 1600


# %% paired
def paired(before, after):
    """The 95% interval for how much the mean has changed."""
    changes = after - before
    half = 1.96 * changes.std() / math.sqrt(len(changes))
    return changes.mean() - half, changes.mean() + half


# %% paired, wrong: The games changed by [5, 5]
def paired(before, after):
    half = 1.96 * math.sqrt((before.var() + after.var()) / len(before))
    return after.mean() - before.mean() - half, after.mean() - before.mean() + half


# %% even_chances
even_chances = {"health_weight": 0, "shield_weight": 0, "cards_weight": 0}

# %% even_chances, wrong: still prefers some targets
even_chances = {"health_weight": 0}
