import threading

import numpy as np
import pytest

import playground as pg
from playground.course import Checker, Wrong, exercise
from playground.course.checking.judging import judge_answer, within
from playground.course.checking.visits import noting_visits
from playground.course.pictures import tiles
from playground.runtime.time_limit import OutOfTime


@exercise(
    "Double it",
    cases=lambda rng: [1, 2, 3, rng.randrange(10**9)],
    draw=lambda n: tiles(["#" * min(n, 9)], {"#": "#000000"}, f"n = {n}"),
    hint="Add `n` to itself.",
    seconds=0.5,
)
def double(answer, n):
    if (given := answer(n)) - n != n:
        raise Wrong(f"It gave {given}.")


def test_a_right_answer_is_told_how_many_cases_it_passed():
    verdict = judge_answer(double, lambda n: n + n)
    assert verdict
    assert repr(verdict) == "✓ Right: Double it\n`double` passes all 4 cases."


def test_a_wrong_answer_gets_the_smallest_failing_case_drawn_and_a_hint():
    verdict = judge_answer(double, lambda n: n + 1)
    assert not verdict
    assert repr(verdict) == "✗ Not yet: Double it\nIt gave 3.\nn = 2\n# #\nHint: Add `n` to itself."
    assert verdict._repr_html_().count("<rect") == 2


def test_another_seed_brings_cases_that_cannot_have_been_learnt_by_heart():
    met = {}
    assert judge_answer(double, lambda n: met.setdefault(n, 2 * n))
    assert judge_answer(double, lambda n: met.get(n, 0))
    assert not judge_answer(double, lambda n: met.get(n, 0), seed=1)


def test_an_error_is_shown_with_the_students_own_line():
    def halve(n):
        return n // (n - 2) * -2

    verdict = judge_answer(double, halve)
    assert "at `return n // (n - 2) * -2`. ZeroDivisionError" in verdict.what
    assert verdict.pictures[0].text.startswith("n = 2")


@pytest.mark.parametrize("answer", [lambda n: None, lambda: 2, 4])
def test_an_answer_of_the_wrong_shape_is_no_traceback(answer):
    assert judge_answer(double, answer).what.startswith("The check could not use `double`")


@pytest.mark.parametrize(
    ("returned", "words"),
    [
        *((right, None) for right in (True, np.True_, 1, 1.0, None, "Well done.")),
        *((wrong, "It fails on this case.") for wrong in (False, np.False_, 0, [])),
        (0.5, "returned 0.5, which does not count as right. Part marks go by cases"),
        *(
            (unclear, "The worksheet is at fault")
            for unclear in (-1, (False, "No."), np.array([True, False]))
        ),
        (Wrong("Too small."), "Too small."),
    ],
)
def test_what_a_judge_returns_passes_only_if_it_says_so(returned, words):
    verdict = judge_answer(exercise("Any")(lambda answer, case: returned), 1)
    assert words in verdict.what if words else verdict
    assert bool(verdict) == (words is None)


def test_a_judge_may_assert():
    @exercise("Halving", cases=lambda rng: [4])
    def halve(answer, n):
        if answer(n) < 0:
            raise AssertionError("It is negative.")  # as a plain assert does, which pytest would reword

    assert judge_answer(halve, lambda n: -n).what == "It is negative."


def spins(n):
    while True:
        print("again")


def spins_and_catches(n):
    while True:
        try:
            while True:
                n += 1
        except Exception:
            pass


@pytest.mark.parametrize("answer", [spins, spins_and_catches])
def test_an_answer_that_never_ends_is_stopped(answer, capsys):
    threads = set(threading.enumerate())
    verdict = judge_answer(double, answer)
    assert "was stopped" in verdict.what
    assert len(verdict.printed) < 1000
    assert capsys.readouterr().out == ""
    assert set(threading.enumerate()) <= threads


def test_quitting_and_endless_recursion_are_only_wrong():
    def deeper(n):
        return deeper(n)

    def quits(n):
        raise SystemExit(3)

    assert "RecursionError" in judge_answer(double, deeper).what
    assert "SystemExit" in judge_answer(double, quits).what


def test_what_is_unwritten_is_to_do_and_is_named_even_if_it_is_a_helper():
    def helper():
        raise NotImplementedError

    assert judge_answer(double, ...).state == "to do"
    verdict = judge_answer(double, lambda n: helper())
    assert (verdict.state, verdict.what) == ("to do", "Complete `helper`, and run the cell again.")


def test_a_students_text_stays_text_in_the_card():
    def shouts(n):
        print("<img src=x>")
        raise ValueError("`<script>`")

    html = judge_answer(double, shouts)._repr_html_()
    assert "<img" not in html
    assert "<script" not in html
    assert "&lt;img src=x&gt;" in html


def test_the_checker_follows_the_latest_verdicts(capsys):
    check = Checker("puzzles")
    assert check(opening="tap 2 2")
    assert check.passed("opening")
    assert check.progress().title == "4 of 5 exercises"
    assert not check(opening="tap 2 0")
    assert not check.passed("opening", "beam")
    assert "opening and beam" in capsys.readouterr().out
    assert "(`opening`): not yet" in check.progress().what


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda: Checker("puzles"), "Did you mean 'puzzles'"),
        (lambda: Checker("puzzles")(openin="tap 2 2"), "Did you mean 'opening'"),
        (lambda: Checker("puzzles")("tap 2 2"), r"check\(name=value\)"),
    ],
)
def test_slips_are_explained(slip, words):
    with pytest.raises(ValueError, match=words):
        slip()


def test_a_watched_search_is_warned_only_when_it_looks_past_chance(recwarn):
    def make_a_line(lines_to_finish):
        game = pg.Eel(pg.EelRules(lines_to_finish=lines_to_finish, holes=False, immovables=False), seed=3)
        position = noting_visits(game.position, [])
        while not game.position.lines:
            game.play(move := game.decide(pg.bot("beam", width=4)).move)
            position = position.after(move)
        return position

    assert make_a_line(1).outcome == "won"
    assert not recwarn.list
    with pytest.warns(UserWarning, match="looks past a move that uses chance"):
        make_a_line(2)


def test_an_answer_that_waits_where_it_cannot_be_stopped_is_left_behind(monkeypatch):
    monkeypatch.setattr("playground.course.checking.judging.SECONDS_TO_STOP", 0)
    release = threading.Event()
    with pytest.raises(OutOfTime):
        within(0.005, release.wait)
    release.set()
