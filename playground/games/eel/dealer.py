"""Where chance puts pieces: the deal, refills and the shuffle, each with its promises."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement
from random import Random

from playground.core.chance import below, choice, shuffled
from playground.games.eel.lines import (
    BUCKET,
    EMPTY,
    HOLE,
    IMMOVABLE,
    KINDS,
    MAKEABLE,
    MOST_IMMOVABLES,
    WILDS,
    can_make,
    complete_lines,
    is_complete,
    put,
    spans,
)
from playground.games.eel.rules import EelRules

TRIES = 20


def fewest_pieces(size: int) -> int:
    return math.ceil(size * size * 2 / 3)


def deal(rules: EelRules, rng: Random) -> str:
    """Two thirds to three quarters full, with no complete line and pieces enough for three."""
    size, kinds = rules.size, KINDS[: rules.kinds]
    count = fewest_pieces(size) + below(size * size * 3 // 4 - fewest_pieces(size) + 1, rng)
    pieces = "".join(kind * size for kind in ("".join(shuffled(kinds, rng)) * 2)[:MAKEABLE])
    pieces += "".join(choice(kinds, rng) for _ in range(count - len(pieces)))
    while complete_lines(board := "".join(shuffled(pieces.ljust(size * size, EMPTY), rng)), size):
        pass
    return board


def completes_nothing(board: str, cell: int, piece: str, size: int) -> bool:
    board, (row, col) = put(board, cell, piece), divmod(cell, size)
    return not is_complete(board[spans(size)[row]]) and not is_complete(board[spans(size)[size + col]])


def refill(board: str, cells: list[int], lines: int, rules: EelRules, rng: Random) -> str:
    """Fill the empty `cells`.

    Never completes a line, and keeps three makeable whenever some refill can. `cells` are empty.
    """
    for wanted in range(MAKEABLE, -1, -1):
        for bag in _bags(board, len(cells), wanted, lines, rules, rng):
            filled = _placed(board, cells, bag, rules.size)
            if filled and can_make(wanted, filled, rules.size):
                return filled
    for cell in cells:  # among so many wilds that any piece would complete a line, a cell stays empty
        fitting = [kind for kind in KINDS[: rules.kinds] if completes_nothing(board, cell, kind, rules.size)]
        board = put(board, cell, choice(fitting, rng) if fitting else EMPTY)
    return board


def _bags(
    board: str, count: int, wanted: int, lines: int, rules: EelRules, rng: Random
) -> Iterator[list[str]]:
    """Sets of pieces to try for a refill.

    First by pure chance; then, for each choice of lines to make, with the pieces that those lack.
    """
    kinds = KINDS[: rules.kinds]
    for _ in range(TRIES):
        bag: list[str] = []
        for _ in range(count):
            wilds = BUCKET if rules.buckets and lines >= rules.bucket_after else ""
            room = board.count(IMMOVABLE) + bag.count(IMMOVABLE) < MOST_IMMOVABLES
            if rules.immovables and lines >= rules.immovable_after and room:
                wilds += IMMOVABLE
            bag.append(choice(wilds if wilds and rng.random() < rules.wild_chance else kinds, rng))
        yield bag
    spare_wilds = sum(map(board.count, WILDS))
    for plan in shuffled(combinations_with_replacement(kinds, wanted), rng):
        lacking = list((Counter(plan * rules.size) - Counter(board)).elements())
        for _ in range(TRIES if len(lacking) - spare_wilds <= count else 0):
            needed = shuffled(lacking, rng)[spare_wilds:]
            yield shuffled(needed + [choice(kinds, rng) for _ in range(count - len(needed))], rng)


def _placed(board: str, cells: list[int], bag: list[str], size: int) -> str | None:
    for cell in cells:
        piece = next((piece for piece in bag if completes_nothing(board, cell, piece, size)), None)
        if piece is None:
            return None
        bag.remove(piece)
        board = put(board, cell, piece)
    return board


def scatter(board: str, size: int, rng: Random) -> str:
    """The movable pieces over all cells but Immovables and Holes, completing no line."""
    cells = [cell for cell, piece in enumerate(board) if piece not in (IMMOVABLE, HOLE)]
    for _ in range(50 * TRIES):
        moved = dict(zip(cells, shuffled((board[cell] for cell in cells), rng), strict=True))
        scattered = "".join(moved.get(cell, piece) for cell, piece in enumerate(board))
        if not complete_lines(scattered, size):
            return scattered
    return board
