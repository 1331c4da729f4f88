import csv
from contextlib import contextmanager

import pytest

import playground as pg
from playground.app.pages.tables import limits
from playground.app.pages.tables.classes import results
from playground.app.pages.tables.classes.classroom import Classroom
from playground.app.pages.tables.classes.store import ClassStore
from playground.examples import NoughtsAndCrosses
from playground.runtime import background
from playground.store.database import Locked
from tests.ai.test_review import lost_jam
from tests.core.test_pack import SMALL
from tests.examples import played

CODE = "222-333-444"
NAMES = ["Ana", "=Ben()", "Cy"]


@pytest.fixture(autouse=True)
def inline():
    with background.all_inline():
        yield


@pytest.fixture
def room(store):
    start = lost_jam()
    start.seek(0)
    ClassStore(store).add(CODE, "host", pg.Pack([start, pg.CarJam(SMALL, 1), NoughtsAndCrosses()]))
    room = reopened(store)
    for name in NAMES:
        room.join(f"key of {name}", name)
        room.enter(f"key of {name}", print)
    return room


def reopened(store):
    return Classroom(CODE, ClassStore(store).load(CODE), ClassStore(store))


def playing(room, name, level, moves):
    at = room.open_level(f"key of {name}", level)
    for move in moves:
        at.move(move)
    return at


def counts(room, level):
    row = results.level_rows(room, False)[level]
    return [row[name] for name in ("started", "won", "lost", "tries")]


@contextmanager
def refused(room, why):
    before = results.results_csv(room), repr(room.attempts)
    with pytest.raises(ValueError, match=why):
        yield
    assert (results.results_csv(room), repr(room.attempts)) == before


def test_results_a_poll_and_the_worst_move_come_from_the_moves_and_outlast_a_restart(room, store):
    lost, won = lost_jam(), played(room.pack.contents[0].game(), 99).history
    (at := playing(room, "Ana", 0, lost.history)).start_again()
    for move in won:
        at.move(move)
    playing(room, "=Ben()", 0, lost.history)
    playing(room, "Cy", 0, won[:2])
    review = lost.review()
    for each in (room, reopened(store)):
        assert counts(each, 0) == [3, 1, 1, 4]
        votes = [lost.history[0], lost.history[0], won[0]]
        assert sorted(results.first_moves(each, 0).elements()) == sorted(votes)
        [[one, other]] = results.worst_mistakes(each)
        assert (one.mistake.entries_before + 1, one.mistake) == (review.turning_point, other.mistake)
        assert one.mistake.words in review.findings()[0]
        rows = list(csv.DictReader(results.results_csv(each).removeprefix("\ufeff").splitlines()))
        firsts = [[row[name] for name in ("name", "won", "tries", "fewest_moves")] for row in rows[::3]]
        assert firsts == [["'=Ben()", "0", "1", ""], ["Ana", "1", "2", str(len(won))], ["Cy", "0", "1", ""]]
    assert playing(reopened(store), "Cy", 0, won[2:]).attempt.outcome == "won", "an open try goes on"


def test_names_are_told_only_when_asked_for(room):
    playing(room, "Cy", 1, [])
    assert "Cy" not in str(results.level_rows(room, False))
    assert results.level_rows(room, True)[1]["here"] == [{"name": "Cy", "won": False}]


def test_nothing_but_a_listed_move_in_ones_turn_is_taken(room):
    at = playing(room, "Ana", 1, [])
    for text in ("delete", "unlock", "deal 3", "set slots 9", "tap 9 9"):
        with refused(room, "."):
            at.move(text)
    at = room.open_level("key of Ana", 2)
    at.move(at.game.legal_moves()[0])
    with refused(room, "bot's turn"):
        at.move(at.game.legal_moves()[0])
    at = playing(room, "Ana", 0, lost_jam().history)
    with refused(room, "without helps"):
        at.move("continue")


def test_the_limits(room, monkeypatch, store):
    for name, most in {
        "PLAYERS_A_CLASS": 3,
        "TRIES_A_LEVEL": 1,
        "MOVES_A_TRY": 2,
        "CLASSES_A_HOST": 1,
    }.items():
        monkeypatch.setattr(limits, name, most)
    with refused(room, "3 players, which is the limit"):
        room.join("another", "Dee")
    with refused(room, "already called"):
        room.join("key of Cy", " ANA")
    won = played(room.pack.contents[1].game(), 99).history
    at = playing(room, "Ana", 1, won[:2])
    with refused(room, "up to 2 moves"):
        at.move(won[2])
    at.start_again()
    with refused(room, "1 tries at this level"):
        at.move(won[0])
    with refused(room, "1 classes, which is the limit"):
        ClassStore(store).add("555-555-555", "host", room.pack)


def test_moves_made_while_the_database_is_locked_are_saved_later(room, store, monkeypatch):
    def locked(*arguments):
        raise Locked

    won = played(room.pack.contents[1].game(), 99).history
    with monkeypatch.context() as patch:
        patch.setattr(ClassStore, "save", locked)
        playing(room, "Ana", 1, won)
    assert "not being saved" in room.warning
    playing(room, "Cy", 1, won[:1])
    assert (room.warning, counts(reopened(store), 1)) == ("", [2, 1, 0, 2])


def test_only_its_host_deletes_a_class_and_then_nothing_is_left(room, store):
    playing(room, "Ana", 0, lost_jam().history[:1])
    with pytest.raises(ValueError, match="only by its host"):
        ClassStore(store).delete(CODE, "key of Ana")
    ClassStore(store).delete(CODE, "host")
    assert [
        store._run(f"SELECT * FROM {name}") for name in ("classes", "class_players", "class_attempts")
    ] == [[]] * 3
