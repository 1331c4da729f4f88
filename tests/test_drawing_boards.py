"""`pg.board`'s pieces that move, its coordinates and its scale, and `pg.cards`."""

import re
from dataclasses import dataclass
from enum import Enum
from xml.etree import ElementTree

import numpy as np
import pytest

import playground as pg


def pieces(picture):
    return [
        element.get("data-piece")
        for element in ElementTree.fromstring(picture.svg).iter()
        if "data-piece" in element.attrib
    ]


def texts(picture):
    return [element.text for element in ElementTree.fromstring(picture.svg).findall(".//{*}text")]


def test_a_route_is_a_legal_move_between_two_cells():
    picture = pg.board(["K.", ".k"], from_to=lambda a, b: f"({a[0]},{a[1]}) to {b}")
    assert picture.routes(["(0, 0) to (0, 1)", "pass"]) == [("0 0", "0 1", "(0, 0) to (0, 1)")]


def test_a_fault_in_from_to_is_named():
    with pytest.raises(ValueError, match="from_to raised TypeError"):
        pg.board(["K."], from_to=lambda row, col: row + 1).routes(["a"])


@pytest.mark.parametrize("dtype", [np.int8, float])
def test_in_an_array_of_pieces_zero_is_empty(dtype):
    assert pieces(pg.board(np.array([[1, 0, -1]], dtype))) == ["1", "", "-1"]


def test_numbers_that_are_no_pieces_darken_on_one_scale():
    picture = pg.board(np.array([[0, 0.66, 0.87, 1 / 3, -1]]))
    fills = re.findall(r'rx="7" fill="#(..)', picture.svg)
    assert texts(picture) == ["0", "0.66", "0.87", "0.333", "-1"]
    assert [number for _, number in sorted(zip(fills, texts(picture), strict=True))] == [
        "0.87",
        "0.66",
        "0.333",
        "0",
        "-1",
    ]


def test_coordinates_are_numbers_or_names():
    assert texts(pg.board(["...", "..."], coordinates=True)) == [*"01012"]
    assert texts(pg.board(["..", ".."], coordinates=("21", ["<a>", "b"]))) == ["2", "1", "<a>", "b"]
    with pytest.raises(ValueError, match="names for the 1 rows and for the 2 columns"):
        pg.board([".."], coordinates=("1", "abc"))


class Suit(Enum):
    HEARTS = 1


@dataclass
class Card:
    rank: int
    suit: Suit


def test_cards_are_written_as_they_are_given():
    piles = {
        "<b>Hand": {10, 9},
        "Top": Card(7, Suit.HEARTS),
        "Theirs": ["?"],
        "None": [],
        "Other": ["Q♠", "<i>"],
    }
    picture = pg.cards(piles, move=lambda pile, card: f"play {card}" if pile == "<b>Hand" else None)
    assert pieces(picture) == ["9", "10", "7 ♥", "?", "Q ♠", "<i>"]
    assert re.findall('data-move="([^"]*)"', picture.svg) == ["play 9", "play 10"]
    assert texts(picture)[0] == "<b>Hand"


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda: pg.cards([1, 2]), "piles by name"),
        (lambda: pg.cards({"Deck": range(501)}), "Up to 500 cards"),
        (lambda: pg.board(["." * 21] * 21, from_to=max), "up to 400 cells"),
    ],
)
def test_what_cannot_be_drawn_is_refused(draw, cause):
    with pytest.raises(ValueError, match=cause):
        draw()
