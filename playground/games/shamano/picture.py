"""Shamano as a still picture."""

import json
import math
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from playground.core.words import counted
from playground.drawing.pictures import Picture, escaped
from playground.drawing.svg import PAPER, Drawings, box, element, fitted, placed, sheet, words
from playground.games.shamano import words as wording
from playground.games.shamano.cards import CARDS, RED, ROLES, SKILL, YELLOW, Card, Player
from playground.games.shamano.rules import skills_of
from playground.games.shamano.words import BattleState

# The colours of palette.json, which the scripts read too.

PALETTE = json.loads(Path(__file__).with_name("palette.json").read_text(encoding="utf-8"))

_colors = PALETTE["cards"] | PALETTE["table"]
_variables = "; ".join(f"--{name}: {color}" for name, color in _colors.items())
STYLE = f".shamano {{ {_variables} }}"


def number_of(shaman: str) -> int:
    """A number for a user's shaman, which picks its colour and its mask."""
    return sum(place * ord(letter) for place, letter in enumerate(shaman, 1))


def color_of(shaman: str) -> str:
    """A shaman's colour. A user's has the one that own_mask.js gives its mask."""
    return str(PALETTE["shamans"].get(shaman, PALETTE["own"][number_of(shaman) % len(PALETTE["own"])]))


# The cards and masks of pieces.svg and art.json, put together for still pictures.

ART = json.loads(Path(__file__).with_name("art.json").read_text(encoding="utf-8"))
PAINT = PALETTE["cards"]
BARK, BONE, OCHRE = (PALETTE["table"][name] for name in ("bark", "bone", "ochre"))

drawing = partial(Drawings(__file__), **PALETTE["table"], **PAINT)


def ink_on(color: str | None) -> str:
    return str(BARK if color == YELLOW else BONE)


def symbol(color: str, fill: str, transform: str | None = None) -> str:
    return element("path", d=ART["symbols"][color], fill=fill, fill_rule="evenodd", transform=transform)


def card_face(card: Card, skill: str | None = None) -> str:
    """A card's face, 70 wide and 100 high."""
    color, rank, on = card.color, card.rank, ink_on(card.color)
    word = skill or (rank.rstrip("24") if rank in ART["corners"] else ROLES[color or ""])
    emblem = drawing(rank if rank in ART["corners"] else "number", rank=rank)
    return drawing(
        "face",
        paint=PAINT.get(color, BARK),
        on=on,
        corner=ART["corners"].get(rank, rank),
        symbol=drawing("role", outline=ART["symbols"][color], on=on) if color else "",
        middle=drawing("diamond" if color else "wheel") + emblem,
        word=escaped(word.upper()),
        size=min(8, 90 / len(word)) if len(word) > 9 else 9.5,
    )


def card_back() -> str:
    return drawing("back")


def mask(shaman: str) -> str:
    """A shaman's mask, from x = -34 to 34 and from y = -53 to 37."""
    return drawing("mask", **ART["masks"].get(shaman) or _own_mask(shaman))


def _own_mask(shaman: str) -> dict[str, str]:
    """Put together from the name, as in own_mask.js."""
    trim, number = color_of(shaman), number_of(shaman)
    wood = bytes((45 * part + 55 * 255 + 50) // 100 for part in bytes.fromhex(trim.removeprefix("#")))
    parts = {name: choices[number % len(choices)] for name, choices in ART["own"].items()}
    return parts | {"trim": trim, "wood": f"#{wood.hex()}"}


# A battle as a still picture: the players, the middle of the table, and the hands that may be seen.

WIDTH, MARGIN, GAP = 640, 14, 8
PLATE_HEIGHT, MIDDLE_HEIGHT = 88, 136
CARD_WIDTH, CARD_HEIGHT, CARDS_A_ROW = 74, 104, 8


def picture_of(battle: BattleState, seats: Iterable[int]) -> Picture:
    """The table as SVG. It reads only the hands of `seats`, and how many cards the others hold."""
    count = len(battle.players)
    columns = 2 if count in (2, 4) else 3
    width = (WIDTH - 2 * MARGIN + GAP) / columns
    marks = "".join(
        placed(
            _plate(battle, player, width - GAP),
            MARGIN + player.seat % columns * width,
            MARGIN + player.seat // columns * (PLATE_HEIGHT + GAP),
        )
        for player in battle.players
    )
    y: float = MARGIN + math.ceil(count / columns) * (PLATE_HEIGHT + GAP)
    marks += placed(_middle(battle), 0, y)
    y += MIDDLE_HEIGHT
    for player in (battle.players[seat] for seat in seats):
        if player.health and player.hand:
            hand, height = _hand(battle, player)
            marks += placed(hand, 0, y)
            y += height
    return sheet(WIDTH, y + MARGIN, f"Shamano. {_status(battle)}", marks, BONE)


def _status(battle: BattleState) -> str:
    return f"{wording.name(battle, battle.turn)} to play" if battle.winner is None else wording.ending(battle)


def _plate(battle: BattleState, player: Player, width: float) -> str:
    """The mover's has a heavy edge, and that of somebody who is out a dashed one."""
    moving = battle.winner is None and player.seat == battle.turn
    edge = {"stroke_width": 4 if moving else 1, "stroke_dasharray": None if player.health else "5 4"}
    left, room = 72, width - 82
    name = f"{wording.name(battle, player.seat)} · seat {player.seat}"
    marks = element("rect", width=width, height=PLATE_HEIGHT, rx=10, fill=PAPER, stroke=BARK, **edge)
    marks += element("g", placed(mask(player.shaman), 37, 51, 0.82), opacity=None if player.health else 0.35)
    marks += fitted(name, left, 17, BARK, 15, room, text_anchor="start", font_weight=700)
    if not player.health:
        return marks + words("out", left, 42, BARK, 15, text_anchor="start")
    share = min(1, player.health / battle.rules.max_health)
    bar = {"x": left, "y": 31, "height": 12, "rx": 4}
    marks += element("rect", width=(room - 46) * share, fill=PAINT[RED], **bar)
    marks += element("rect", width=room - 46, fill="none", stroke=BARK, **bar)
    marks += fitted(f"♥ {player.health}", width - 10, 37, BARK, 14, 42, text_anchor="end", font_weight=700)
    for y, facts in zip((57, 74), _facts(battle, player), strict=True):
        marks += fitted(" · ".join(facts), left, y, BARK, 13, room, text_anchor="start")
    return marks


def _facts(battle: BattleState, player: Player) -> tuple[list[str], list[str]]:
    usual, passing = [counted(len(player.hand), "card")], []
    if battle.rules.anger:
        usual.append(f"anger {player.anger}/{battle.rules.anger_limit}")
    if player.shield:
        passing.append(f"{'burning shield' if player.burning else 'shield'} {player.shield}")
    if player.lost_turns:
        passing.append(f"skips {player.lost_turns}")
    return usual, passing


def _middle(battle: BattleState) -> str:
    left, room, color = 232, WIDTH - 232 - 2 * MARGIN, battle.color
    way = f"Play goes to {'higher' if battle.direction > 0 else 'lower'} seats"
    penalty = f" · penalty +{battle.pending}" if battle.pending else ""
    return (
        element("rect", x=MARGIN, width=WIDTH - 2 * MARGIN, height=MIDDLE_HEIGHT, rx=12, fill="#4a2a1a")
        + placed(card_back(), 40, 10)
        + words(f"{len(battle.draw_pile)} to draw", 75, 122, BONE, 12)
        + placed(card_face(battle.top), 130, 10)
        + words("top card", 165, 122, BONE, 12)
        + fitted(_status(battle), left, 32, BONE, 20, room, text_anchor="start", font_weight=700)
        + box(left + 15, 70, 30, 30, 15, fill=PAINT[color], stroke=BONE, stroke_width=2)
        + placed(symbol(color, ink_on(color)), left + 15, 70, 0.8)
        + words(f"The colour is {color} ({ROLES[color]})", left + 40, 70, BONE, 15, text_anchor="start")
        + words(way + penalty, left, 105, OCHRE, 15, text_anchor="start")
    )


def _hand(battle: BattleState, me: Player) -> tuple[str, float]:
    """The drawing of a player's hand, and its height."""
    held = sorted(me.hand, key=CARDS.index)
    marks = words(f"{wording.name(battle, me.seat)}’s hand", WIDTH / 2, 19, BARK, 15, font_weight=700)
    for place, card in enumerate(held):
        row, col = divmod(place, CARDS_A_ROW)
        in_row = min(CARDS_A_ROW, len(held) - row * CARDS_A_ROW)
        skill = skills_of(me.shaman, battle.rules).by_color[card.color].title if card.rank == SKILL else None
        x = (WIDTH - in_row * CARD_WIDTH) / 2 + col * CARD_WIDTH + 2
        marks += placed(card_face(card, skill), x, 34 + row * CARD_HEIGHT)
    return marks, 30 + math.ceil(len(held) / CARDS_A_ROW) * CARD_HEIGHT
