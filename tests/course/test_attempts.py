"""Saved attempts at a task or a pack, marked without a server."""

import csv
import html

import playground as pg
from playground.cli import main
from playground.examples import NoughtsAndCrosses
from tests.core.test_pack import SMALL
from tests.examples import played


def marked(folder, source):
    assert (
        main(["mark", str(folder), "--pack", str(source), "--output", str(folder.parent / "marks.csv")]) == 0
    )
    rows = csv.DictReader((folder.parent / "marks.csv").read_text(encoding="utf-8-sig").splitlines())
    return {row["student"]: row for row in rows}


def test_only_a_win_that_replays_on_the_teachers_level_counts(tmp_path):
    pack = pg.Pack([pg.CarJam(SMALL, 1), pg.CarJam(SMALL, 2)], "Week 2")
    pack.save(tmp_path / "pack.json")
    one, two = pack.contents
    wins = [level.task(played(level.game(), 99).history) for level in pack.contents]
    (folder := tmp_path / "in").mkdir()
    (folder / "Ada.json").write_text(pack.to_json([game.record() for game in wins]))
    wins[1].seek(0)  # her win is in a line that she has left
    wins[1].play("delete")
    (folder / "Ben.html").write_text(f'<a href="{html.escape(wins[1].link())}">mine</a>', encoding="utf-16")
    one.task(played(one.game(["delete"]), 99).history).save(folder / "Cy.json")
    easier = pg.CarJam(start=two.game().snapshot() | {"rules": SMALL.frozen().as_json() | {"slots": 9}})
    [easier] = pg.Pack([easier]).contents
    easier.task(played(easier.game(), 99).history).save(folder / "Dee.json")
    (folder / "Eve.json").write_text(wins[0].record().to_json()[:-40])

    rows = marked(folder, tmp_path / "pack.json")
    assert {name: row["points"] for name, row in rows.items()} == {
        "Ada": "2",
        "Ben": "1",
        "Cy": "0",
        "Dee": "0",
        "Eve": "0",
    }
    assert "with 1 help" in rows["Cy"]["feedback"]
    assert "no attempt at these levels" in rows["Dee"]["problems"]
    assert "cut short" in rows["Eve"]["problems"]


def test_a_student_cannot_move_for_the_bot(tmp_path):
    game = NoughtsAndCrosses(seed=1)
    link = game.link(task="Win")
    (folder := tmp_path / "in").mkdir()
    attempt = pg.load(link)
    while not attempt.over:
        attempt.play(attempt.legal_moves()[0])
    assert attempt.position.winner == 0
    attempt.save(folder / "Ada.json")
    [row] = marked(folder, link).values()
    assert row["points"] == "0"
    assert "is not the one that the bot alphabeta makes" in row["feedback"]
