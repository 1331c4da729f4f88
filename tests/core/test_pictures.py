from xml.etree import ElementTree

import numpy as np
import pytest

import playground as pg
from playground.drawing.board import changed_cells
from playground.drawing.pictures import svg_of
from playground.examples import ConnectFour
from tests.examples import Pebbles, Pile


def drawn(picture, **methods):
    return type("Drawn", (Pile,), {"picture": picture, **methods})(None, pile=3, held=["ACE", "KING"], turn=1)


def cells(picture):
    return [each for each in ElementTree.fromstring(str(picture)).iter() if "data-piece" in each.attrib]


@pytest.mark.parametrize(
    "rows",
    [["X.", "O1"], "X.\nO1", "X .\nO 1\n", [["X", None], ["O", 1]], np.array([["X", " "], ["O", "1"]])],
)
def test_a_board_takes_its_rows_as_people_keep_them(rows):
    found = cells(pg.board(rows, move=lambda row, col: None if row else f"drop {col}"))
    assert [cell.get("data-piece") for cell in found] == ["X", "", "O", "1"]
    assert [cell.get("data-move") for cell in found] == ["drop 0", "drop 1", None, None]


@pytest.mark.parametrize("rows", [[], [[]], [1, 2], None, {(0, 0): "X"}, [[0] * 101] * 100])
def test_what_is_no_board_is_refused(rows):
    with pytest.raises(ValueError, match="A board "):
        pg.board(rows)


def test_a_move_that_is_no_function_is_refused():
    with pytest.raises(ValueError, match="move is a function"):
        pg.board(["X"], move="put")


def test_an_authors_svg_fetches_nothing_and_keeps_its_words():
    svg = r"""<svg><style>@IMPORT "a.css"; g {fill: ur<g/>l(b.svg); mask: image-set("c.png" 1x)}</style>
        <text style="cursor: u\rl( 'd.png')" fill="url( '#e')" data-move="url(f)">a<b/>b<g/>c<i/>d</text>
        </svg>"""
    style, text = ElementTree.fromstring(svg_of(drawn(lambda self: svg)))
    assert style.text == '@ignored "a.css"; g {fill: ignored(b.svg); mask: ignored("c.png" 1x)}'
    assert list(text.attrib.values()) == ["cursor: ignored( 'd.png')", "url( '#e')", "url(f)"]
    assert "".join(text.itertext()) == "abcd"


def test_text_in_a_cell_or_a_move_stays_text():
    text = '"><script>&amp;'
    [cell] = cells(svg_of(drawn(lambda self: pg.board([[text]], lambda *_: text))))
    assert "".join(cell.itertext()) == cell.get("data-move") == text


def test_an_authors_svg_keeps_its_drawing_and_loses_all_that_could_run():
    svg = """<svg width="9" height="8" onload="f()" xmlns:x="http://www.w3.org/1999/xlink"><script>f()</script>
        <a x:href="javascript:f()"><use x:href="#a" data-move="go" ONCLICK="f()"/></a>
        <foreignObject><img/></foreignObject><set attributeName="href" to="javascript:f()"/></svg>"""
    safe = svg_of(drawn(lambda self: svg))
    assert "f()" not in safe
    assert "img" not in safe
    assert '<use href="#a" data-move="go"' in safe
    assert 'viewBox="0 0 9 8"' in safe


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        (lambda self: 1 / 0, "raised ZeroDivisionError"),
        (lambda self: [[1]], "must return SVG text"),
        (lambda self: "<svg><g></svg>", "not well formed"),
        (lambda self: "<p/>", "not <p>"),
    ],
)
def test_a_wrong_picture_is_named(picture, cause):
    with pytest.raises(ValueError, match=cause):
        svg_of(drawn(picture))


def test_a_game_with_secrets_is_drawn_from_what_the_seat_may_know():
    def seen_by(self, seat):
        return {"held": [card if n == seat else "?" for n, card in enumerate(self.held)]}

    def everything(self):
        return pg.board([[*self.held, self.turn]])

    position = drawn(everything, has_secrets=True, seen_by=seen_by)
    assert [cell.get("data-piece") for cell in cells(svg_of(position, seat=0))] == ["ACE", "?", "1"]
    with pytest.raises(ValueError, match="does not define"):
        svg_of(drawn(everything, has_secrets=True), seat=0)
    own_hand = drawn(lambda self, seat=0: pg.board([[self.held[seat]]]), has_secrets=True)
    assert [cell.get("data-piece") for cell in cells(svg_of(own_hand, seat=1))] == ["KING"]


def test_a_picture_may_be_added_to_a_class_later():
    position = drawn(pg.Position.picture)
    assert svg_of(position) is None
    type(position).picture = lambda self: "<svg/>"
    assert svg_of(position).startswith("<svg")


def test_only_the_cell_where_a_disc_lands_has_changed():
    game = ConnectFour()
    before = game.picture().svg
    game.play("drop 2")
    assert changed_cells(before, game.picture().svg) == [5 * 7 + 2]


def test_any_game_has_a_picture_to_save(tmp_path):
    picture = Pebbles().picture(seat=1)
    picture.save(tmp_path / "pile.svg")
    assert "pile: 21" in "".join(ElementTree.parse(tmp_path / "pile.svg").getroot().itertext())
    with pytest.raises(ValueError, match="saved as SVG"):
        picture.save(tmp_path / "pile.png")
    with pytest.raises(ValueError, match="The seat"):
        Pebbles().picture(seat=2)
