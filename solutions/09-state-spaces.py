# %% jugs
def jugs(state):
    large, small = state
    down, up = min(large, 3 - small), min(small, 5 - large)
    filled_or_emptied = [(5, small), (large, 3), (0, small), (large, 0)]
    poured = [(large - down, small + down), (large + up, small - up)]
    return [(after, 1) for after in filled_or_emptied + poured if after != state]


# %% jugs, wrong: It leaves out
def jugs(state):
    large, small = state
    return [(after, 1) for after in [(5, small), (large, 3), (0, small), (large, 0)]]


# %% jugs, wrong: is a pair
def jugs(state):
    return [(5, state[1]), (state[0], 3)]


# %% moves_left
def moves_left(position):
    total = 0
    for place, tile in enumerate(position.tiles):
        if tile:
            (row, col), (home_row, home_col) = divmod(place, 3), divmod(tile, 3)
            total += abs(row - home_row) + abs(col - home_col)
    return total


# %% moves_left, wrong: is enough
def moves_left(position):
    places = enumerate(position.tiles)
    return sum(abs(place // 3 - tile // 3) + abs(place % 3 - tile % 3) for place, tile in places)


# %% moves_left, wrong: It guesses only
def moves_left(position):
    return sum(tile not in (0, place) for place, tile in enumerate(position.tiles))


# %% deepening
def deepening(start, is_goal, successors):
    def search(path, steps_left):
        if is_goal(path[-1]):
            return path
        for state, _ in successors(path[-1]) if steps_left else []:
            if state not in path and (found := search([*path, state], steps_left - 1)):
                return found
        return None

    limit = 0
    while not (path := search([start], limit)):
        limit += 1
    return path


# %% deepening, wrong: will do
def deepening(start, is_goal, successors):
    paths = [[start]]
    while not is_goal((path := paths.pop())[-1]):
        paths += [[*path, state] for state, _ in reversed(successors(path[-1])) if state not in path]
    return path
