import math

import numpy as np
import pytest

import playground as pg


@pytest.mark.parametrize("text", ["..#\n.5.", "\ufeff..#\r\n.5.\r\n", "\n  ..#  \n  .5.\n\n", "..#\r.5."])
def test_a_grid_reads_however_it_was_typed(text):
    assert str(pg.Grid.from_text(text)) == "..#\n.5."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_grid_loads_from_a_text_file(tmp_path, encoding):
    (tmp_path / "grid.txt").write_bytes("..#\r\n.5.\r\n".encode(encoding))
    assert str(pg.Grid.load(tmp_path / "grid.txt")) == "..#\n.5."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n \n", "empty"),
        ("...\n..", "Line 2, column 3: this row has 2 cells, but the first row has 3"),
        ("\n  ...\n  .x.", "Line 3, column 4: 'x'"),
        ("." * 4097, "the limit is 4096×4096"),
        (["..."], "drawn as text"),
    ],
)
def test_a_bad_grid_is_refused_with_the_place(text, message):
    with pytest.raises(ValueError, match=message):
        pg.Grid.from_text(text)


MAP = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n"


@pytest.mark.parametrize(
    "text",
    [
        MAP,
        MAP.rstrip(),
        "\ufeff\n\n" + MAP.replace("\n", "  \r\n") + "\r\n \r\n",
        MAP.replace("\n", "\r"),
        MAP.replace("height 2\nwidth 4", "Width\t4\nHeight 2"),
    ],
)
def test_a_moving_ai_map_loads_however_it_was_saved(tmp_path, text):
    (tmp_path / "a.map").write_bytes(text.encode())
    assert str(pg.Grid.load(tmp_path / "a.map")) == "...#\n###."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MAP.replace("OTW.", "OT"), "Line 6, column 3: this row has 2 cells, but the map's width is 4"),
        (MAP.replace("OTW.", "OTW.."), "Line 6, column 5: this row has 5 cells"),
        ("\n" + MAP.replace("S", "5"), "Line 6, column 3: '5' is not ground"),
        (
            MAP.replace("height 2", "height 3"),
            "Line 7, column 1: the map's height is 3, but its rows number 2",
        ),
        (MAP + "....", "Line 7, column 1: the map's height is 2, but its rows number 3"),
        (MAP.replace("width 4", "width four"), "Line 3, column 7: the width must be a whole number"),
        (MAP.replace("width 4\n", ""), "no line has given its width"),
        (MAP.replace("map\n", ""), "Line 4, column 1: a Moving AI map starts with"),
        ("type octile\nheight 2", "breaks off at line 2"),
        (MAP.replace("height 2", "height 99999999"), "is 99999999×4; the limit is 4096×4096"),
        ("...\n\n...", "Line 2, column 1: this row has 0 cells"),
        ("..\f..", r"Line 1, column 3: '\\x0c'"),
        (".\n" * 4097, "is 4097×1; the limit"),
        (".\n" * 10**6, "1,000,000 lines; the limit"),
        ("version 1\n0\ta.map\t32\t32\t1\t2\t3\t4\t5.0", r"scenario \(.scen\).* Open the .map file"),
        ('{"game": "eel"}', "looks like JSON"),
        ("costs\n1 2,5", "Line 2: a row of costs has numbers"),
        ("costs\n1 2\n3", "Row 1 has 1 cell, but row 0 has 2"),
        ("costs", "empty"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused_with_the_place(tmp_path, text, message):
    (tmp_path / "a.map").write_bytes(text.encode())
    with pytest.raises(ValueError, match=message):
        pg.Grid.load(tmp_path / "a.map")


def test_a_file_that_is_not_text_is_called_that(tmp_path):
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n")
    with pytest.raises(ValueError, match="not UTF-8 text, but a PNG picture"):
        pg.Grid.load(tmp_path / "a.png")


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "a.map").open("wb") as file:
        file.truncate(65 * 2**20)
    with pytest.raises(ValueError, match="This file is too large"):
        pg.Grid.load(tmp_path / "a.map")


def test_a_map_as_large_as_those_published_loads_with_its_marks_for_ground(tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 656\nwidth 1491\nmap\n" + ("S.E" * 497 + "\n") * 656)
    assert pg.find_path(pg.Grid.load(tmp_path / "a.map"), (0, 0), (655, 1490)).cost == 655 + 1490


def test_the_longest_side_loads(tmp_path):
    (tmp_path / "a.txt").write_bytes((b"." * 4096 + b" \r\n") * 256)
    assert pg.find_path(pg.Grid.load(tmp_path / "a.txt"), (0, 0), (255, 4095)).cost == 4350


WALLED = [[1, 1, 1], [math.inf, math.inf, 1], [1, 1, 1]]


@pytest.mark.parametrize(
    "given",
    [
        "...\n##.\n...",
        ("...", "##.", "..."),
        ["...\n", "##.\n", "...\n"],
        WALLED,
        np.array(WALLED, np.float32),
        np.ma.masked_equal([[1, 1, 1], [0, 0, 1], [1, 1, 1]], 0),
    ],
)
def test_a_grid_is_the_same_however_it_is_given(given):
    assert pg.Grid(given) == pg.Grid.from_text("...\n##.\n...")
    assert pg.find_path(pg.Grid(given), (0, 0), (2, 0)).cost == 6


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (np.ones((2, 2, 3)), "has two dimensions.* 3 dimensions"),
        ([1, 2], "has two dimensions.* 1 dimension"),
        (None, "This is None"),
        ([[1, 2], [3]], "Row 1 has 1 cell, but row 0 has 2"),
        ([[1, [2]], [3, 4]], "rows of entry costs"),
        ([[1, -2]], r"The cell \(0, 1\) costs -2"),
        ([[1], [math.nan]], r"The cell \(1, 0\) costs nan"),
        ([[1e308, 1e308]], "or inf for a wall"),
        ([[1, "#"]], "must be a number"),
        ([[True, False]], "ground or a wall"),
        ([], "empty"),
        (np.ones((1, 4097)), "the limit is"),
        (("S.G",), "Line 1, column 1: 'S'"),
        (("...", ".."), "this row has 2 cells"),
    ],
)
def test_what_is_no_grid_is_refused(given, message):
    with pytest.raises(ValueError, match=message):
        pg.Grid(given)


@pytest.mark.parametrize("costs", [[[0.1 + 0.2, math.inf], [1e-7, 250]], [[12], [1]]])
def test_any_costs_are_kept_exactly_and_come_back_from_text(costs):
    given = np.array(costs, float)
    grid = pg.Grid(given)
    given[0, 0] = 5
    assert grid.costs.tolist() == costs
    assert pg.Grid(str(grid)) == grid != pg.Grid(grid.costs * 3.5)
