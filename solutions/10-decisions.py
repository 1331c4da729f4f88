# %% q_value
def q_value(position, move, values, discount):
    return sum(
        probability * (after.score - position.score + discount * values[after.row, after.col])
        for probability, after in position.outcomes(move)
    )


# %% q_value, wrong: but the move is worth
def q_value(position, move, values, discount):
    return sum(
        probability * discount * (after.score - position.score + values[after.row, after.col])
        for probability, after in position.outcomes(move)
    )


# %% sweep
def sweep(positions, values, discount):
    return {
        (position.row, position.col): max(
            (q_value(position, move, values, discount) for move in position.legal_moves()), default=0
        )
        for position in positions
    }


# %% sweep, wrong: It changes the old values
def sweep(positions, values, discount):
    for position in positions:
        worths = [q_value(position, move, values, discount) for move in position.legal_moves()]
        values[position.row, position.col] = max(worths, default=0)
    return values


# %% hasty
hasty = {"noise": 0, "living_cost": 0, "discount": 0.2}


# %% hasty, wrong: takes the exit +10
hasty = {"noise": 0, "living_cost": 0, "discount": 0.9}


# %% careful
careful = {"noise": 0.2, "living_cost": 0, "discount": 0.95}


# %% careful, wrong: walks along the edge
careful = {"noise": 0, "living_cost": 0, "discount": 0.95}
