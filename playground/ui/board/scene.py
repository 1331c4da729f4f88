"""What the board shows of a game that has no view of its own."""

from collections.abc import Sequence
from typing import Any

from playground.core.bots import Bot, NamedBot, dial_of, name_of
from playground.core.ending import ending_of, result_of
from playground.core.faults import FAULTS, raised
from playground.core.game import HUMAN, Game
from playground.core.position import Position
from playground.core.state import frozen
from playground.core.words import listed
from playground.drawing.board import BoardPicture, changed_cells
from playground.drawing.pictures import picture_of, svg_of, text_of


def drawing(
    position: Position, before: Position | None, seat: int | None, moves: list[str]
) -> dict[str, Any]:
    """A position's drawing, as `seat` sees it or whole, and where its pieces can go for these `moves`.

    If the picture fails, the text is still there to play by.
    """
    scene: dict[str, Any] = {"text": text_of(position, seat)}
    try:
        picture = picture_of(position, seat)
        if svg := picture and picture.svg:
            scene["svg"] = svg
        if isinstance(picture, BoardPicture) and moves:
            scene["routes"] = picture.routes(moves)
    except ValueError as error:
        return scene | {"trouble": f"The board cannot be drawn: {error}"}
    try:
        if svg and before and (earlier := svg_of(before, seat)):
            scene["changed"] = changed_cells(earlier, svg)
    except ValueError:
        pass  # that was said when the earlier position was on show
    return scene


def seats(game: Game) -> list[dict[str, Any]]:
    """Who plays each, and the setting that can be turned."""
    return [_seat(player, game) for player in game.seated]


def _seat(player: Bot, game: Game) -> dict[str, Any]:
    dial = None if name_of(player) == HUMAN else dial_of(player, game.bots)
    return {"player": choice_of(player, game), "dial": dial}


def choice_of(player: Any, game: Game) -> str:
    """A player's name in the seat chooser, which shows a dial's setting beside the name."""
    if isinstance(player, NamedBot) and player.settings and (dial := dial_of(player, game.bots)):
        return str(player.with_setting(dial["setting"], None))
    return name_of(player)


def status(position: Position, players: Sequence[Any], finishers: Sequence[Any] | None) -> str:
    """Whose move it is, or how the game ended. `finishers` had the seats then; if unknown, none is named."""
    if position.over:
        try:
            return _ending(position, finishers or [HUMAN] * position.seats)
        except FAULTS as error:  # in somebody's own `result` or `returns`
            return f"The game is over. {raised(error)}"
    if position.seats == 1:
        return ""
    return "Your move" if _is_you(position.turn, players) else f"{_who(position.turn, players)} to move"


def status_at_a_table(position: Position, seat: int | None, names: Sequence[str]) -> str:
    if position.over:
        return status(position, [], [HUMAN if each == seat else name for each, name in enumerate(names)])
    if position.seats == 1:
        return ""
    return "Your move" if position.turn == seat else f"{names[position.turn]} to move"


def common_knowledge(position: Position) -> str:
    """What a watcher is shown of a game with secrets: only what every seat is shown alike."""
    if type(position).seen_by is Position.seen_by:
        return text_of(position, 0)
    first, *others = (position.seen_by(seat) for seat in range(position.seats))
    return "\n".join(
        f"{key}: {value}"
        for key, value in first.items()
        if all(key in other and frozen(other[key]) == frozen(value) for other in others)
    )


def _ending(position: Position, players: Sequence[Any]) -> str:
    ending, score = ending_of(position), position.result().get("score")
    if ending.kind in ("all won", "all lost"):
        said = "The game is won!" if ending.winners else "The game is lost."
        return said if score is None else f"{said} The score is {score}."
    if ending.kind == "draw":
        if position.seats > 1 and "winner" in result_of(position):
            return "It is a draw."
        return "The game is over." if score is None else f"The game is over, with a score of {score}."
    if ending.winner is None:
        return f"Seats {listed(ending.winners)} share the win."
    return "You win!" if _is_you(ending.winner, players) else f"{_who(ending.winner, players)} wins."


def _is_you(seat: int, players: Sequence[Any]) -> bool:
    return players[seat] == HUMAN and players.count(HUMAN) == 1


def _who(seat: int, players: Sequence[Any]) -> str:
    bot = players[seat].name if isinstance(players[seat], NamedBot) else name_of(players[seat])
    return f"Seat {seat}" if bot == HUMAN else f"Seat {seat} ({bot})"
