import math
import re
from pathlib import Path

import pytest

from playground.pages.tables import codes, limits
from playground.pages.tables.hall import Hall
from playground.pages.tables.kinds import KINDS
from playground.pages.tables.porter import Porter
from tests.tables.helpers import ANA, BEN, CY, enter, finish, gathered, leave, move, refused, started


def test_codes_are_many_and_use_their_whole_alphabet():
    drawn = [codes.new_code() for _ in range(2000)]
    assert len(set(drawn)) == 2000
    assert all({code.replace("-", "")[place] for code in drawn} == set(codes.ALPHABET) for place in range(9))
    assert codes.LENGTH * math.log2(len(codes.ALPHABET)) > 44


@pytest.mark.parametrize(
    "typed",
    [
        "K7M-2QX-9TD",
        "k7m2qx9td",
        " k7m 2qx–9td\n",
        "http://school:5006/apps?page=table&code=K7M-2QX-9TD&replay=1",
    ],
)
def test_a_code_is_read_as_people_type_it(typed):
    assert codes.read_code(typed) == "K7M-2QX-9TD"


@pytest.mark.parametrize("typed", ["", "K7M-2QX", "K7M-2QX-9T0", "%", "' OR 1=1 --", "x" * 100_000])
def test_anything_else_is_not_a_code(hall, typed):
    with pytest.raises(ValueError, match="is not a table’s code") as refusal:
        hall.find(typed)
    assert len(str(refusal.value)) < 250


def test_a_restart_brings_back_the_game_the_seats_and_the_ratings(hall, store, clock):
    table = finish(started(hall))
    table.rate(BEN, 1, 4, "Close one")
    table.start(ANA)
    move(table)
    clock.now += 3600
    back = Hall(store, clock).find(table.code)
    assert (back.game.record(), back.company, back.results) == (
        table.game.record(),
        table.company,
        table.results,
    )
    assert (back.seat_played_by(BEN), back.overdue(1)) == (1, False)


def test_a_table_leaves_memory_with_its_last_guest_and_comes_back_from_the_store(hall):
    table = started(hall)
    move(table)
    for person, left in [(ANA, [table.code]), (BEN, [])]:
        leave(table, person)
        hall.tick()
        assert list(hall.tables) == left
    assert hall.find(table.code).game.history == table.game.history


def test_idle_tables_expire_even_with_a_tab_open(hall, store, clock):
    idle, busy, forgotten = finish(started(hall)), started(hall), gathered(hall, 0)
    guest = enter(idle, CY)
    clock.now += limits.IDLE_SECONDS - 1
    move(busy)
    hall.tick()
    assert not guest.dismissed
    clock.now += 2
    hall.tick()
    assert "has expired" in guest.dismissed
    for table in (idle, forgotten):
        with pytest.raises(ValueError, match="There is no table"):
            hall.find(table.code)
    assert list(hall.tables_of(ANA)) == [busy.code]
    assert store._run("SELECT count(*) FROM table_games") == [(0,)]


def test_tables_are_limited_for_a_host_and_for_the_server(hall, monkeypatch):
    monkeypatch.setattr(limits, "TABLES", limits.TABLES_A_HOST + 1)
    table, *_ = [gathered(hall) for _ in range(limits.TABLES_A_HOST)]
    with pytest.raises(ValueError, match="You host 12 tables"):
        gathered(hall)
    hall.open(KINDS["eel"], {}, BEN)
    with pytest.raises(ValueError, match="This server has 13 tables"):
        hall.open(KINDS["eel"], {}, CY)
    with refused(table, "only by the host"):
        hall.close(table, BEN)
    hall.close(table, ANA)
    with refused(table, "has closed this table"):
        table.start(ANA)
    gathered(hall)


def test_play_goes_on_while_the_store_fails_and_is_saved_when_it_is_back(hall, store, clock):
    table = started(hall)
    store._run("PRAGMA query_only=ON")
    finish(table).rate(BEN, 1, 5, "Kept?")
    leave(table, ANA), leave(table, BEN)
    hall.tick()
    assert table.warning.startswith("This table is not being saved")
    store._run("PRAGMA query_only=OFF")
    hall.tick()
    assert not hall.tables
    assert hall.find(table.code).results == table.results


def test_two_processes_cannot_fork_a_table(hall, store, clock):
    table = started(hall)
    twin = Hall(store, clock).find(table.code)
    guest = enter(twin, ANA)
    move(table)
    move(twin, "draw")
    assert "Another server process" in guest.dismissed
    assert Hall(store, clock).find(table.code).game.history == table.game.history


def test_the_porter_counts_messages(clock):
    porter, message = Porter(clock), {"do": "mount", "with": {"number": 0}}
    for allowed in (limits.MESSAGES_AT_ONCE, limits.MESSAGES_A_SECOND):
        for _ in range(allowed):
            porter.admit({}, message)
        with pytest.raises(ValueError, match="too fast"):
            porter.admit({}, message)
        clock.now += 1


def test_the_manual_gives_every_limit():
    page = (Path(__file__).parents[2] / "docs/tables.md").read_text(encoding="utf-8")
    stated = re.findall(r"\d[\d,]*\d|\d", page.partition("## Limits")[2].partition("\n## ")[0])
    values = vars(limits) | {"IDLE_SECONDS": limits.IDLE_SECONDS // 3600}
    assert [name for name, value in values.items() if name.isupper() and f"{value:,}" not in stated] == []
