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
