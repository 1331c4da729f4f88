"""Reading websocket frames for anything that a seat may not know."""

import json
import re
from contextlib import closing

import playground as pg
from playground.app.pages.tables.table_store import TableStore
from playground.core.history.record import Record
from playground.games.shamano.words import card_name
from playground.store.store import Store

CARD = re.compile(r"\b(?:[RYGB]|(?:red|yellow|green|blue) )(?:\d|Skip|Reverse|Draw2|Skill)\b")


def stored_game(server, code, kind=pg.Shamano):
    """The truth, as the server has saved it."""
    with closing(Store(server.folder / "playground_data" / "playground.sqlite3")) as store:
        return kind.from_record(Record.from_json(TableStore(store).load(code).record))


def leaks(frames, game, seat):
    """The seed, and each card that is named before this seat has held it or seen it played."""
    found = [f"seed {seed}" for seed in (str(game.seed), f"{game.seed:x}") if any(seed in f for f in frames)]
    known, by_ply = set(), []
    for frame in game.timeline.frames:
        cards = [frame.position.top, *([] if seat is None else frame.position.players[seat].hand)]
        known = known | {*cards, *map(card_name, cards)}
        by_ply.append(known)
    ply = 0
    for frame in frames:
        for text in _texts(frame):
            ply = int(shown[1]) if (shown := re.match(r'\[\d+,\{"ply":(\d+)', text)) else ply
            found += [f"{card} at ply {ply}" for card in CARD.findall(text) if card not in by_ply[ply]]
            if "draw_pile" in text:
                found.append(f"the draw pile at ply {ply}")
    return found


def _texts(frame):
    """Every string in a frame but for the parts' scripts and styles, which are the same for everybody."""
    try:
        todo = [json.loads(frame)]
    except ValueError:
        todo = [frame]
    while todo:
        if isinstance(node := todo.pop(0), str):
            yield node
        elif isinstance(node, dict):
            todo[:0] = [
                item for pair in node.items() if pair[0] not in ("esm", "stylesheets") for item in pair
            ]
        elif isinstance(node, list):
            todo[:0] = node
