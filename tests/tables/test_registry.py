import asyncio
import math
import re
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from playground.app.pages.tables import codes, limits
from playground.app.pages.tables.limits import MessageGuard
from playground.app.pages.tables.registry import Registry
from playground.core.history import record
from playground.core.registry import GAMES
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
def test_anything_else_is_not_a_code(registry, typed):
    with pytest.raises(ValueError, match="is not a table’s code") as refusal:
        registry.find(typed)
    assert len(str(refusal.value)) < 250


def test_a_restart_brings_back_the_game_the_seats_and_the_ratings(registry, store, clock):
    table = finish(started(registry))
    table.rate(BEN, 1, 4, "Close one")
    table.start(ANA)
    move(table)
    clock.now += 3600
    back = Registry(store, clock).find(table.code)
    assert (back.game.record(), back.seating, back.results) == (
        table.game.record(),
        table.seating,
        table.results,
    )
    assert (back.seat_played_by(BEN), back.overdue(1)) == (1, False)


def test_a_table_leaves_memory_with_its_last_tab_and_comes_back_from_the_store(registry):
    table = started(registry)
    move(table)
    for person, left in [(ANA, [table.code]), (BEN, [])]:
        leave(table, person)
        registry.tick()
        assert list(registry.in_memory) == left
    assert registry.find(table.code).game.history == table.game.history


def test_idle_tables_expire_even_with_a_tab_open(registry, store, clock):
    idle, busy, forgotten = finish(started(registry)), started(registry), gathered(registry, 0)
    tab = enter(idle, CY)
    clock.now += limits.IDLE_SECONDS - 1
    move(busy)
    registry.tick()
    assert not tab.dismissed
    clock.now += 2
    registry.tick()
    assert "has expired" in tab.dismissed
    for table in (idle, forgotten):
        with pytest.raises(ValueError, match="There is no table"):
            registry.find(table.code)
    assert list(registry.tables_of(ANA)) == [busy.code]
    assert [table.code for table in registry.closed_tables_of(ANA)] == [idle.code]
    assert store._run("SELECT count(*) FROM shared_tables") == [(2,)]


@pytest.mark.parametrize("ending", ["closed", "expired"])
def test_results_outlast_their_table_until_the_host_deletes_them(registry, store, clock, ending):
    table = finish(started(registry, max_turns=5))
    table.rate(BEN, 1, 4, "Close one")
    rows = registry.results_of(ANA)
    assert "Close one" in rows
    if ending == "closed":
        registry.close(table, ANA)
        with pytest.raises(ValueError, match="There is no table"):
            registry.find(table.code)
    clock.now += limits.RESULTS_DAYS * 24 * 3600 - 1
    later = Registry(store, clock)
    assert later.closed_tables_of(ANA) == [(table.code, "shamano", 1, table.touched)]
    assert later.results_of(ANA) == later.results_of(ANA, table.code) == rows
    assert "Close one" not in later.results_of(BEN)
    for refused_to_others in (later.results_of, later.delete_results):
        with pytest.raises(ValueError, match="You have no closed table"):
            refused_to_others(BEN, table.code)
    later.delete_results(ANA, table.code)
    assert store._run("SELECT count(*) FROM table_games") == [(0,)]


def test_kept_results_are_bounded_and_take_no_open_tables_place(registry, clock, monkeypatch):
    monkeypatch.setattr(limits, "TABLES", 1)
    monkeypatch.setattr(limits, "CLOSED_TABLES_A_HOST", 2)
    for _ in range(2):
        registry.close(finish(started(registry, max_turns=5)), ANA)
    with pytest.raises(ValueError, match="Download and delete some first"):
        gathered(registry)
    clock.now += limits.RESULTS_DAYS * 24 * 3600 + 1
    gathered(registry)
    assert registry.closed_tables_of(ANA) == []


def test_closing_waits_for_results_that_are_not_yet_saved(registry, store):
    table = started(registry, max_turns=5)
    store._run("PRAGMA query_only=ON")
    finish(table).rate(BEN, 1, 5, "Kept?")
    with pytest.raises(ValueError, match="results would be lost"):
        registry.close(table, ANA)
    store._run("PRAGMA query_only=OFF")
    registry.close(table, ANA)
    assert "Kept?" in registry.results_of(ANA)


def test_tables_are_limited_for_a_host_and_for_the_server(registry, monkeypatch):
    monkeypatch.setattr(limits, "TABLES", limits.TABLES_A_HOST + 1)
    table, *_ = [gathered(registry) for _ in range(limits.TABLES_A_HOST)]
    with pytest.raises(ValueError, match="You host 12 tables"):
        gathered(registry)
    registry.open(GAMES["eel"], {}, BEN)
    with pytest.raises(ValueError, match="This server has 13 tables"):
        registry.open(GAMES["eel"], {}, CY)
    with refused(table, "only by the host"):
        registry.close(table, BEN)
    registry.close(table, ANA)
    with refused(table, "has closed this table"):
        table.start(ANA)
    gathered(registry)


def test_play_goes_on_while_the_store_fails_and_is_saved_when_it_is_back(registry, store, clock):
    table = started(registry)
    store._run("PRAGMA query_only=ON")
    finish(table).rate(BEN, 1, 5, "Kept?")
    leave(table, ANA), leave(table, BEN)
    registry.tick()
    assert table.warning.startswith("This table is not being saved")
    store._run("PRAGMA query_only=OFF")
    registry.tick()
    assert not registry.in_memory
    assert registry.find(table.code).results == table.results


def test_a_locked_database_holds_up_neither_a_move_nor_the_tick(registry, store, clock, monkeypatch):
    tables, absent = [started(registry) for _ in range(3)], gathered(registry, 0)
    registry.tick()
    waits, writes = [], []

    async def while_locked():
        move(tables[0])  # which may wait for as long as another Playground's write takes
        monkeypatch.setattr(time, "sleep", waits.append)
        for table in tables:
            move(table)
        store._database.set_trace_callback(writes.append)
        registry.tick()
        assert sum(statement.startswith("UPDATE") for statement in writes) == 1
        assert list(registry.tables_of(ANA)).count(absent.code) == 1
        assert registry.find(absent.code).seating == absent.seating

    with closing(sqlite3.connect(store._path)) as other:
        other.execute("BEGIN IMMEDIATE")
        asyncio.run(while_locked())
    assert (waits, store._run("PRAGMA busy_timeout")) == ([], [(0,)])
    assert all("Another program has locked" in table.warning for table in tables)
    played_at = clock.now
    clock.now += 60
    registry.tick()
    for table in tables:
        saved = Registry(store, clock).find(table.code)
        assert (table.warning, saved.game.history, saved.touched) == ("", table.game.history, played_at)


@pytest.mark.parametrize(
    "damage",
    [
        "shared_tables SET company = substr(company, 1, 200)",
        "shared_tables SET company = json_set(company, '$.phase', 7)",
        "shared_tables SET company = json_set(company, '$.names', json('{}'))",
        "shared_tables SET company = json_remove(company, '$.seats[1]')",
        "shared_tables SET record = json_set(record, '$.positions', json('{\"0\": {}}'))",
        "shared_tables SET version = 'new'",
        "shared_tables SET touched = 'today'",
        "table_games SET result = 'null'",
        "table_games SET result = json_remove(result, '$.about.outcome')",
        "table_games SET result = json_set(result, '$.ratings.somebody', json('{}'))",
    ],
)
def test_a_damaged_table_says_so_and_spares_the_others(registry, store, clock, damage):
    damaged, whole = finish(started(registry, max_turns=5)), gathered(registry)
    store._write(f"UPDATE {damage} WHERE code = ?", damaged.code)
    restarted = Registry(store, clock)
    with pytest.raises(ValueError, match=f"copy of table {damaged.code} is damaged"):
        restarted.find(damaged.code)
    assert whole.code in restarted.tables_of(ANA)
    assert restarted.find(whole.code).seating == whole.seating


def test_a_stored_table_opens_though_a_link_would_not_get_the_time(registry, store, clock, monkeypatch):
    table = finish(started(registry, max_turns=5))
    monkeypatch.setattr(record, "SERVED_SECONDS", -1)
    assert Registry(store, clock).find(table.code).game.history == table.game.history


def test_two_processes_cannot_fork_a_table(registry, store, clock):
    table = started(registry)
    twin = Registry(store, clock).find(table.code)
    tab = enter(twin, ANA)
    move(table)
    move(twin, "draw")
    assert "Another server process" in tab.dismissed
    assert Registry(store, clock).find(table.code).game.history == table.game.history


def test_the_guard_counts_messages(clock):
    message_guard, message = MessageGuard(clock), {"do": "mount", "with": {"number": 0}}
    for allowed in (limits.MESSAGES_AT_ONCE, limits.MESSAGES_A_SECOND):
        for _ in range(allowed):
            message_guard.check({}, message)
        with pytest.raises(ValueError, match="too fast"):
            message_guard.check({}, message)
        clock.now += 1


def test_the_manual_gives_every_limit():
    page = (Path(__file__).parents[2] / "docs/tables.md").read_text(encoding="utf-8")
    stated = re.findall(r"\d[\d,]*\d|\d", page.partition("## Limits")[2].partition("\n## ")[0])
    values = vars(limits) | {"IDLE_SECONDS": limits.IDLE_SECONDS // 3600}
    assert [
        name for name, value in values.items() if isinstance(value, int) and f"{value:,}" not in stated
    ] == []
