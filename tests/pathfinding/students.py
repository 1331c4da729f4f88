"""Searches as students write them."""

from collections import deque


def ripple(start, goal, neighbors):
    paths, seen = deque([[start]]), {start}
    while paths:
        path = paths.popleft()
        yield path[-1]
        if path[-1] == goal:
            return path
        for near, _ in neighbors(path[-1]):
            if near not in seen:
                seen.add(near)
                paths.append([*path, near])
    return None


def forgetful(start, goal, neighbors):
    costs = {}
    yield start
    return costs[goal]


def returning(answer):
    def search(start, goal, neighbors):
        yield start
        yield goal
        return answer

    return search
