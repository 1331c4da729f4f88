# %% value_by_hand
value_by_hand = 6


# %% value_by_hand, wrong: Min has a say
value_by_hand = 11


# %% minimax
def minimax(position, seat):
    if position.over:
        return position.returns()[seat]
    choose = max if position.turn == seat else min
    return choose(minimax(position.after(move), seat) for move in position.legal_moves())


# %% minimax, wrong: For seat 0 it gives
def minimax(position, seat):
    if position.over:
        return position.returns()[seat]
    return max(minimax(position.after(move), seat) for move in position.legal_moves())


# %% minimax, wrong: For seat 1 it gives
def minimax(position, seat):
    if position.over:
        return position.returns()[seat]
    choose = max if position.turn == 0 else min
    return choose(minimax(position.after(move), seat) for move in position.legal_moves())


# %% never_seen
never_seen = [9, 7, 10, 11]


# %% never_seen, wrong: More than that
never_seen = [9, 7]


# %% never_seen, wrong: does not cut off 1
never_seen = [1, 9, 7, 10, 11]


# %% alphabeta
def alphabeta(position, seat, alpha=-inf, beta=inf):
    if position.over:
        return position.returns()[seat]
    best = -inf if position.turn == seat else inf
    for move in position.legal_moves():
        value = alphabeta(position.after(move), seat, alpha, beta)
        if position.turn == seat:
            best = max(best, value)
            alpha = max(alpha, best)
        else:
            best = min(best, value)
            beta = min(beta, best)
        if alpha >= beta:
            break
    return best


# %% alphabeta, wrong: which can be cut off
def alphabeta(position, seat, alpha=-inf, beta=inf):
    if position.over:
        return position.returns()[seat]
    best = -inf if position.turn == seat else inf
    for move in position.legal_moves():
        value = alphabeta(position.after(move), seat, alpha, beta)
        if position.turn == seat:
            best = max(best, value)
            alpha = max(alpha, best)
        else:
            best = min(best, value)
            beta = min(beta, best)
        if alpha > beta:
            break
    return best


# %% evaluate
def evaluate(position, seat):
    mine, theirs = "RY"[seat], "RY"[1 - seat]
    worth = [0, 1, 5, 20, 100]  # of a line, by the discs in it
    lead = 0
    for line in fours(position):
        if theirs not in line:
            lead += worth[line.count(mine)]
        if mine not in line:
            lead -= worth[line.count(theirs)]
    return 0.5 + 0.5 * lead / (abs(lead) + 50)


# %% evaluate, wrong: must lie between
def evaluate(position, seat):
    return sum("RY"[1 - seat] not in line for line in fours(position))


# %% evaluate, wrong: is ahead
def evaluate(position, seat):
    return 0.5


# %% evaluate, wrong: a guess of your own
def evaluate(position, seat):
    return position.estimate()[seat]
