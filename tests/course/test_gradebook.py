"""Marks go back into the teacher's own export, and feedback under the names that an upload wants."""

import csv
import io
import re

import pytest

from playground.course import exercise
from playground.course.checking.exercise import CheckResult
from playground.course.marking.gradebook import Gradebook
from playground.course.marking.marking import Answer, Marks
from playground.course.marking.reports import page_name
from playground.course.marking.submissions import Submission

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Week 3 (901),Week 30 (902),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,5.00,(read only)
"Núñez, Ada",4711,007,ada,"A, ""early"" set",{},4.00,80.00
"Bell, Ben",4712,008,ben,A,{},,
"Cy, Cy",4713,009,cy,A,,,
"Dee, Dee",4714,010,dee,A,EX,,
"""
MOODLE = """\
Kennung,"Vollständiger Name",Status,Gruppe,Bewertung,Bestwertung,"Zuletzt geändert (Bewertung)"
Teilnehmer/in12,"Ada Núñez","Zur Bewertung
abgegeben",Rot,{},"100,00",-
Teilnehmer/in13,"Ben O'Bell",Abgegeben,Blau,{},"100,00",-
Teilnehmer/in14,"Cy Cy",Keine,Blau,{},"100,00",-
"""


def marks(share, worksheet="week3"):
    judge = exercise("A", points=4)(lambda answer, case: None)
    return Marks([Answer(worksheet, judge, CheckResult("wrong", "A", part=share))])


def filled(tmp_path, content, class_marks, column=None):
    (tmp_path / "export.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    book = Gradebook(tmp_path / "export.csv", column)
    book.check_fits([submission for submission, _ in class_marks])
    content, remarks = book.fill_in(class_marks)
    return content, " ".join(remarks)


def on_canvas():
    names = [("nunezada", "4711", 0.75), ("bellben", "4712", 0), ("deedee", "4714", 1), ("eve", "9", 1)]
    return [(Submission(name, number, site="Canvas"), marks(share)) for name, number, share in names]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_canvas_gets_scaled_marks_and_no_other_byte_changes(tmp_path, encoding, newline):
    def saved(*grades):
        return CANVAS.format(*grades).replace("\n", newline).encode(encoding)

    content, said = filled(tmp_path, saved("2", ""), on_canvas(), " week 3")
    assert content == saved("7.50", "0.00")
    for words in (
        "not in the gradebook: eve",
        "handed in nothing: Cy, Cy",
        "excused: Dee",
        "replaced: Núñez, Ada (2)",
    ):
        assert words in said


def test_a_spreadsheet_with_semicolons_gets_decimal_commas(tmp_path):
    def saved(*grades):
        text = io.StringIO()
        rows = csv.reader(io.StringIO(CANVAS.format(*grades)))
        csv.writer(text, delimiter=";").writerows(
            [re.sub(r"(\d)\.", r"\1,", cell) for cell in row] for row in rows
        )
        return text.getvalue()

    assert filled(tmp_path, saved("", ""), on_canvas(), "Week 3 (901)")[0].decode() == saved("7.50", "0.00")


@pytest.mark.parametrize(
    ("old", "new"), [("Points P", "Points\xa0P"), ("Points Possible", "Punkte"), ("10.00", "1E+01")]
)
def test_the_maximum_is_found_however_it_is_written(tmp_path, old, new):
    export = CANVAS.replace(old, new)
    assert filled(tmp_path, export.format("", ""), on_canvas(), "Week 3")[0].decode() == export.format(
        "7.50", "0.00"
    )


def test_moodle_is_read_in_the_teachers_language(tmp_path):
    handed = [("Ada Núñez", "12", marks(0.5)), ("Ben OBell", "13", marks(1)), ("Cy Cy", "14", Marks())]
    class_marks = [(Submission(name, number, site="Moodle"), each) for name, number, each in handed]
    content, said = filled(tmp_path, MOODLE.format("", "", ""), class_marks)
    assert content.decode() == MOODLE.format('"50,00"', '"100,00"', "")
    assert "nothing of theirs could be marked: Cy Cy" in said


def test_a_groups_id_is_never_taken_for_a_persons(tmp_path):
    groups = [(Submission(name, "12", site="Moodle"), marks(1)) for name in ("Blau", "A")]
    content, said = filled(tmp_path, MOODLE.format("", "", ""), groups)
    assert content.decode() == MOODLE.format("", '"100,00"', '"100,00"')
    assert "not in the gradebook: A." in said


def test_hand_ins_without_ids_go_by_a_name_that_fits_one_student(tmp_path):
    class_marks = [(Submission(name), marks(1)) for name in ("ada_nunez", "Ben", "Neb Bell")]
    assert filled(tmp_path, CANVAS.format("", ""), class_marks, "Week 3")[0].decode() == CANVAS.format(
        "10.00", ""
    )


def test_one_students_extra_notebook_changes_nobodys_mark(tmp_path):
    class_marks = on_canvas()
    class_marks[1][1].answers += marks(1, "week2").answers
    content, said = filled(tmp_path, CANVAS.format("", ""), class_marks, "Week 3")
    assert (content.decode(), "Few handed in week2" in said) == (CANVAS.format("7.50", "0.00"), True)


@pytest.mark.parametrize(
    ("content", "column", "why"),
    [
        (CANVAS, None, r"--column: Week 3 \(901\), Week 30"),
        (CANVAS, "Current Score", "no column 'Current Score'"),
        (CANVAS.replace("Week 30", "Week 3"), "Week 3", "Give it with its number"),
        (CANVAS.replace("4711", "4.71E+3"), "Week 3", "has changed the ID of Núñez"),
        (CANVAS.replace("10.00", "#VALUE!"), "Week 3", "maximum is '#VALUE!'"),
        (MOODLE.format("", "", "").replace("100,00", "50", 1), "Bewertung", "more than one maximum"),
        (CANVAS[:-12], "Week 3", "and the head has 8"),
        (MOODLE.format("", "", ""), "Status", "does not hold grades"),
        (MOODLE.format("", "", ""), None, "hand-ins are from Canvas, and the gradebook from Moodle"),
        ("name,mark\nAda,3\n", None, "neither Canvas's export"),
        ("", None, "neither Canvas's export"),
        (b"PK\x03\x04\x14\0\0\0", None, "no CSV file"),
    ],
    ids=range(12),
)
def test_what_cannot_be_filled_in_is_refused(tmp_path, content, column, why):
    with pytest.raises(ValueError, match=why):
        filled(tmp_path, content, on_canvas(), column)


@pytest.mark.parametrize("name", ["nunezada", "team_2", "555001"])
def test_canvas_finds_the_user_and_the_upload_in_a_pages_name(name):
    parts = page_name(Submission(name, "4711", site="Canvas", upload="88213")).split("_")
    assert [part for part in parts if part.isdigit()] == ["4711", "88213"]


def test_moodle_finds_the_participant_and_the_plugin_in_a_pages_name():
    parts = page_name(Submission(".Ada_N", "123", site="Moodle")).split("_", 4)
    assert parts == ["Ada N", "123", "assignsubmission", "file", "feedback"]
