# %% breadth_first
def breadth_first(start, goal, neighbors):
    queue = deque([start])
    parents = {start: None}
    while queue:
        cell = queue.popleft()
        yield cell
        if cell == goal:
            return way_back(parents, goal)
        for near, _ in neighbors(cell):
            if near not in parents:
                parents[near] = cell
                queue.append(near)
    return None


# %% breadth_first, wrong: not `queue.pop()`
def breadth_first(start, goal, neighbors):
    queue = deque([start])
    parents = {start: None}
    while queue:
        cell = queue.pop()
        yield cell
        if cell == goal:
            return way_back(parents, goal)
        for near, _ in neighbors(cell):
            if near not in parents:
                parents[near] = cell
                queue.append(near)


# %% breadth_first, wrong: for the second time
def breadth_first(start, goal, neighbors):
    queue = deque([[start]])
    while queue:
        path = queue.popleft()
        yield path[-1]
        if path[-1] == goal:
            return path
        queue.extend([*path, near] for near, _ in neighbors(path[-1]))


# %% by_hand
by_hand = [(0, 0), (1, 0), (0, 1), (0, 2), (0, 3)]


# %% by_hand, wrong: another open cell has 5
by_hand = [(0, 0), (0, 1), (0, 2), (0, 3)]


# %% a_star
def a_star(start, goal, neighbors):
    frontier = [(manhattan(start, goal), start)]
    g, parents, closed = {start: 0}, {start: None}, set()
    while frontier:
        _, cell = heappop(frontier)
        if cell in closed:
            continue
        closed.add(cell)
        yield cell
        if cell == goal:
            return way_back(parents, goal)
        for near, cost in neighbors(cell):
            if near not in g or g[cell] + cost < g[near]:
                g[near], parents[near] = g[cell] + cost, cell
                heappush(frontier, (g[near] + manhattan(near, goal), near))
    return None


# %% a_star, wrong: is open, and has f
def a_star(start, goal, neighbors):
    frontier = [(0, start)]
    g, parents = {start: 0}, {start: None}
    while frontier:
        _, cell = heappop(frontier)
        yield cell
        if cell == goal:
            return way_back(parents, goal)
        for near, cost in neighbors(cell):
            if near not in g:
                g[near], parents[near] = g[cell] + cost, cell
                heappush(frontier, (g[near], near))


# %% a_star, wrong: if this way is cheaper
def a_star(start, goal, neighbors):
    frontier = [(0, start)]
    g, parents = {start: 0}, {start: None}
    while frontier:
        _, cell = heappop(frontier)
        yield cell
        if cell == goal:
            return way_back(parents, goal)
        for near, cost in neighbors(cell):
            if near not in g:
                g[near], parents[near] = g[cell] + cost, cell
                heappush(frontier, (g[near] + manhattan(near, goal), near))


# %% rank
def rank(g, h):
    return (g + h, h)


# %% rank, wrong: ties on f
def rank(g, h):
    return g + h


# %% rank, wrong: has the lower f
def rank(g, h):
    return (h, g + h)


# %% eight_way
def eight_way(cell, goal):
    rows, cols = abs(cell[0] - goal[0]), abs(cell[1] - goal[1])
    return math.sqrt(2) * min(rows, cols) + abs(rows - cols)


# %% eight_way, wrong: could be tighter
def eight_way(cell, goal):
    return math.dist(cell, goal)


# %% eight_way, wrong: not admissible
def eight_way(cell, goal):
    return manhattan(cell, goal)


# %% trap
trap = """
.4.
...
"""


# %% trap, wrong: still finds the cheapest
trap = """
.9.
...
"""
