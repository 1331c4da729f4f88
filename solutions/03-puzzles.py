# %% opening
opening = "tap 2 2"

# %% opening, wrong: every order of taps jams
opening = "tap 2 0"

# %% opening, wrong: is not a tap that can be made
opening = (2, 2)


# %% winning_taps
def winning_taps(jam):
    """A list of taps that wins from here, or None if there is none."""
    if jam.outcome == "won":
        return []
    for tap in jam.legal_moves():
        rest = winning_taps(jam.after(tap))
        if rest is not None:
            return [tap, *rest]
    return None


# %% winning_taps, wrong: takes it for a failure
def winning_taps(jam):
    if jam.outcome == "won":
        return []
    for tap in jam.legal_moves():
        rest = winning_taps(jam.after(tap))
        if rest:
            return [tap, *rest]
    return None


# %% winning_taps, wrong: Give up only after the loop
def winning_taps(jam):
    if jam.outcome == "won":
        return []
    for tap in jam.legal_moves():
        rest = winning_taps(jam.after(tap))
        return None if rest is None else [tap, *rest]
    return None


# %% winning_taps, wrong: leaves the game lost
def winning_taps(jam):
    if jam.over:
        return []
    for tap in jam.legal_moves():
        rest = winning_taps(jam.after(tap))
        if rest is not None:
            return [tap, *rest]
    return None


# %% one_deeper
def one_deeper(plans):
    """All the plans that are one move longer, but for losses and repeats."""
    longer = {}
    for moves, position in plans:
        for move in position.legal_moves():
            after = position.after(move)
            if after.outcome != "lost":
                longer[str(after)] = ([*moves, move], after)
    return list(longer.values())


# %% one_deeper, wrong: which lead to one position
def one_deeper(plans):
    longer = [([*moves, move], jam.after(move)) for moves, jam in plans for move in jam.legal_moves()]
    return [plan for plan in longer if plan[1].outcome != "lost"]


# %% one_deeper, wrong: It leaves out
def one_deeper(plans):
    longer = [([*moves, move], jam.after(move)) for moves, jam in plans for move in jam.legal_moves()]
    return list({str(plan[1]): plan for plan in longer if not plan[1].over}.values())


# %% beam
def beam(start, trouble, width):
    """The moves of a plan that wins, or None if the beam finds none."""
    plans = [([], start)]
    while plans:
        plans = one_deeper(plans)
        for moves, position in plans:
            if position.outcome == "won":
                return moves
        plans = sorted(plans, key=lambda plan: trouble(plan[1]))[:width]
    return None


# %% beam, wrong: dropped one with less trouble
def beam(start, trouble, width):
    plans = [([], start)]
    while plans:
        plans = one_deeper(plans)
        for moves, position in plans:
            if position.outcome == "won":
                return moves
        plans = sorted(plans, key=lambda plan: trouble(plan[1]), reverse=True)[:width]
    return None


# %% beam, wrong: before you drop plans
def beam(start, trouble, width):
    plans = [([], start)]
    while plans:
        plans = sorted(one_deeper(plans), key=lambda plan: trouble(plan[1]))[:width]
        for moves, position in plans:
            if position.outcome == "won":
                return moves
    return None


# %% worth
def worth(lane):
    """How close a row or column, such as "aab.a.", is to being a line."""
    pieces = lane.replace(".", "")
    matching = max([pieces.count(kind) for kind in pieces], default=0)
    return 4**matching / 2 ** (len(pieces) - matching)


# %% worth, wrong: An empty cell is no piece
def worth(lane):
    matching = max(lane.count(kind) for kind in lane)
    return 4**matching / 2 ** (len(lane) - matching)
