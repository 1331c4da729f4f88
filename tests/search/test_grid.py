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
        ("." * 1025, "the limit is 1024×1024"),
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
        (MAP.replace("height 2", "height 99999999"), "is 99999999×4; the limit is 1024×1024"),
        ("...\n\n...", "Line 2, column 1: this row has 0 cells"),
        ("..\f..", r"Line 1, column 3: '\\x0c'"),
        (".\n" * 1025, "is 1025×1; the limit"),
        (".\n" * 10**6, "1,000,000 lines; the limit"),
        ("." * 5 * 2**20, "This file is too large"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused_with_the_place(tmp_path, text, message):
    (tmp_path / "a.map").write_bytes(text.encode())
    with pytest.raises(ValueError, match=message):
        pg.Grid.load(tmp_path / "a.map")


def test_a_file_that_is_not_text_is_called_that(tmp_path):
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n")
    with pytest.raises(ValueError, match="not UTF-8 text"):
        pg.Grid.load(tmp_path / "a.png")


def test_the_largest_grid_loads(tmp_path):
    (tmp_path / "a.txt").write_bytes((b"." * 1024 + b" \r\n") * 1024)
    grid = pg.Grid.load(tmp_path / "a.txt")
    assert pg.find_path(grid, (0, 0), (1023, 1023)).cost == 2046
