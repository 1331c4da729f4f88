from hypothesis import given
from hypothesis import strategies as st

from playground.games.carjam.crowd import crowd, fewest_in_the_way, free_cells

boards = st.integers(3, 12).flatmap(
    lambda rows: st.lists(st.text("..RRRGB", min_size=rows, max_size=rows), min_size=3, max_size=12)
)


@given(boards)
def test_the_flood_on_bits_answers_as_the_flood_on_cells(columns):
    clear = crowd(columns)
    assert free_cells(columns) == clear.free
    for color in "RGBY":
        depths = [others for (row, col), others in clear.in_the_way.items() if columns[col][row] == color]
        assert fewest_in_the_way(columns, color) == min(depths, default=None)
