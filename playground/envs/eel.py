"""Eel as a Gymnasium environment."""

from typing import Any

from numpy.typing import ArrayLike

from playground.envs.adapter import SoloEnv, one_hot
from playground.envs.frames import HEIGHT, Canvas, Tile
from playground.games.eel.game import Eel
from playground.games.eel.lines import BUCKET, HOLE, IMMOVABLE, KINDS
from playground.games.eel.moves import SHUFFLE, Move, lanes
from playground.games.eel.scoring import CHAINS

TILES = {kind: Tile(kind, color) for kind, color in zip(KINDS, "RBYGVO", strict=True)}
TILES |= {BUCKET: Tile("bucket", "L"), IMMOVABLE: Tile("fixed", "A"), HOLE: Tile("hole", "K")}


class EelEnv(SoloEnv):
    """An action is a shift or the shuffle, and earns its points. In Construction the agent has both seats."""

    _Game = Eel

    def _all_moves(self, seat: int) -> list[Move]:
        return [*lanes(self.rules.size), SHUFFLE]

    def _encode(self, seen: dict[str, Any], seat: int) -> dict[str, ArrayLike]:
        rules = self.rules
        pieces = [*KINDS[: rules.kinds], BUCKET, IMMOVABLE, HOLE]
        return {
            "board": [one_hot(row, pieces, rules.size) for row in seen["board"]],
            "lines": min(seen["lines"] / rules.lines_to_finish, 1),
            "moves": seen["moves"] / rules.move_limit,
            "idle": min(seen["idle"] / rules.patience, 1),
            "chain": min(seen["chain"] / max(CHAINS), 1),
            "next_hole": seen["moves"] % rules.hole_every / rules.hole_every,
            "turn": seen["turn"],
        }

    def _score(self) -> float:
        return float(self._position.score)

    def _draw(self, canvas: Canvas) -> None:
        seen = self._position.state()
        canvas.board([[TILES.get(piece, Tile()) for piece in row] for row in seen["board"]])
        status = [f"lines {seen['lines']} of {self.rules.lines_to_finish}", f"score {seen['score']:g}"]
        status += [f"chain {seen['chain']}", f"moves {seen['moves']}", seen["outcome"] or ""]
        for number, line in enumerate(status):
            canvas.write(line, HEIGHT + 8, 40 + 44 * number, 28)
