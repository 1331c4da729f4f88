"""A served click in a game of very many lines, beside one in a game of a single line."""

import statistics
import tempfile
import time
from contextlib import closing
from itertools import islice, product
from pathlib import Path

from playground.app.server.tab_game import TabGame
from playground.core.game import HUMAN, Game
from playground.examples import ConnectFour
from playground.store.store import Store
from tests.ui.harness import displayed

LINES = 12_860
CLICKS = 60


def with_lines(count: int) -> Game:
    game = ConnectFour(seed=1)
    game.take_seats([HUMAN, HUMAN])
    for moves in islice(product(game.legal_moves(), repeat=5), count):
        game.seek(0)
        for move in moves:
            game.play(move)
    return game


def click_ms(game: Game, store: Store) -> float:
    """The median processor time to make a move or undo one, store the game and redraw its dashboard."""
    TabGame(store, "ab" * 32, lambda warning: None).keep(game)
    times = []
    with displayed(game):
        for click in range(CLICKS):
            started = time.process_time()
            if click % 2:
                game.undo()
            else:
                game.play(game.legal_moves()[click % 5])
            times.append(1000 * (time.process_time() - started))
    return statistics.median(times)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder, "games.sqlite3"))) as store:
        one, many = (click_ms(with_lines(count), store) for count in (1, LINES))
    print(f"1 line {one:.1f} ms   {LINES:,} lines {many:.1f} ms   ratio {many / one:.1f}")


if __name__ == "__main__":
    main()
