"""Finding each student's files in what a course's site, or a colleague, has zipped."""

import unicodedata

import pytest

from playground.course.marking import submissions as module
from playground.course.marking.submissions import senders, submissions
from tests.course.hand_ins import zipped


@pytest.fixture
def found(tmp_path, monkeypatch):
    """The submissions in a zip, which must leave nothing behind."""
    (scratch := tmp_path / "deep" / "scratch").mkdir(parents=True)
    monkeypatch.setattr("tempfile.tempdir", str(scratch))

    def found(archive, name="class.zip"):
        (tmp_path / name).write_bytes(archive)
        with submissions(tmp_path / name, lambda path: False) as each:
            assert all(file.path.is_relative_to(scratch) for one in each for file in one.files)
            return {one.student: [file.name for file in one.files] + one.problems for one in each}

    yield found
    assert [path.name for path in tmp_path.rglob("*") if path.suffix != ".zip"] == ["deep", "scratch"]


@pytest.mark.parametrize(
    ("name", "sender"),
    [
        ("lovelaceada_4711_88213_sheet-1.ipynb", ("lovelaceada", "4711", False, "sheet-1.ipynb")),
        ("lovelaceada_LATE_4711_88213_2_3_a.ipynb", ("lovelaceada", "4711", True, "2_3_a.ipynb")),
        ("müllerzoë2_4711_88213_a.ipynb", ("müllerzoë2", "4711", False, "a.ipynb")),
        ("team_2_4711_88213_a.ipynb", ("team_2", "4711", False, "a.ipynb")),
        ("team_2_LATE_4711_88213_a.ipynb", ("team_2", "4711", True, "a.ipynb")),
        ("anon_a3Xz9_88213_a.ipynb", ("anon_a3Xz9", "anon_a3Xz9", False, "a.ipynb")),
        ("LATE_anon_12345_88213_a.ipynb", ("anon_12345", "anon_12345", True, "a.ipynb")),
        ("lovelaceada_4711_text.html", ("lovelaceada", "4711", False, "")),
        ("Ada Lovelace_4711_assignsubmission_file", ("Ada Lovelace", "4711", False, "")),
        ("Ada Lovelace_4711_assignsubmission_file_", ("Ada Lovelace", "4711", False, "")),
        ("Group 2_4711_assignsubmission_file_my_a.ipynb", ("Group 2", "4711", False, "my_a.ipynb")),
        ("Default group_assignsubmission_onlinetext", ("Default group", "", False, "")),
        ("555001_12_345_sheet.ipynb", ("555001", "12", False, "sheet.ipynb")),
        ("555001_LATE_12_345_sheet.ipynb", ("555001", "12", True, "sheet.ipynb")),
        ("555001_4711_88213_2_a.ipynb", ("555001", "4711", False, "2_a.ipynb")),
        ("2026_10_15_ada.ipynb", None),
        ("15_10_2026_ada.ipynb", None),
        ("ada_2026.ipynb", None),
        ("2026_10_ada.ipynb", None),
    ],
)
def test_a_sites_names(name, sender):
    read = senders([name, "turingalan_912_77001_a.ipynb"]).get(name)
    assert (read and (read.student, read.id, read.late, read.file)) == sender


def test_names_that_only_look_like_canvas_stay_apart(found):
    names = ["week_3_2026_ada", "week_3_2026_ben"]
    assert list(found(zipped({f"{name}.ipynb": "" for name in names}))) == names


def test_one_student_with_a_number_for_a_name(found):
    assert found(zipped({"555001_12_345_sheet.ipynb": ""})) == {"555001": ["sheet.ipynb"]}


def test_a_zip_with_a_folder_inside_and_zips_within(found):
    archive = zipped(
        {
            "week 3/ada_4711_88213_sheet-1.ipynb": "",
            "week 3/ada_4711_88214_mine-1.py": "",
            "week 3/ben_LATE_4712_88215_all.zip": zipped({"w/a.ipynb": "", "__MACOSX/w/._a.ipynb": ""}),
            "week 3/cy_4713_88216_all.zip": "not a zip",
            "week 3/Di Do_4714_assignsubmission_file_/a.ipynb": "",
            "week 3/Di Do_4714_assignsubmission_onlinetext_/onlinetext.html": "",
            "week 3\\eve.ipynb.txt": "",
            "__MACOSX/week 3/._eve.ipynb.txt": "",
        }
    )
    assert found(archive) == {
        "ada": ["mine-1.py", "mine.py", "sheet-1.ipynb"],
        "ben": ["w/a.ipynb"],
        "cy": ["all.zip cannot be unpacked: it is not a zip, or it is a damaged one."],
        "Di Do": ["a.ipynb", "onlinetext.html"],
        "eve": ["eve.ipynb.txt"],
    }


@pytest.mark.parametrize(
    "written", ["Zoë".encode("cp437"), unicodedata.normalize("NFD", "Zoë").encode()], ids=["Windows", "macOS"]
)
def test_a_name_in_a_zip_that_does_not_state_its_encoding(found, written):
    stand_in = "Q" * len(written)
    assert list(found(zipped({f"{stand_in}.ipynb": ""}).replace(stand_in.encode(), written))) == ["Zoë"]


def test_names_that_point_elsewhere_or_repeat_are_kept_inside(found):
    archive = zipped({"../../a.ipynb": "", "/a.ipynb": "", "C:\\b.ipynb": "", "é" * 200 + ".ipynb": ""})
    assert list(found(archive)) == ["a", "a (2)", "C_", "é" * 97]


def test_the_limits(found, monkeypatch):
    monkeypatch.setattr(module, "STUDENT_MEGABYTES", 1)
    monkeypatch.setattr(module, "STUDENT_FILES", 5)
    nested = zipped({"2.zip": zipped({"3.zip": zipped({"4.zip": zipped({"a.ipynb": ""})})})})
    large, many = zipped({"a": bytes(2**20 + 1)}), zipped(dict.fromkeys("abcdef", ""))
    archive = zipped({"large.zip": large, "many.zip": many, "nested.zip": nested, "ok.ipynb": ""})
    assert found(archive) == {
        "large": ["large.zip cannot be unpacked: it would pass the limit of 1 MB."],
        "many": ["many.zip cannot be unpacked: it would pass the limit of 5 files."],
        "nested": ["4.zip is not unpacked: the limit is 3 zips deep."],
        "ok": ["ok.ipynb"],
    }
    monkeypatch.setattr(module, "CLASS_FILES", 3)
    with pytest.raises(ValueError, match="limit of 3 files"):
        found(archive)


def test_a_download_that_was_put_in_a_folder_or_unpacked_there(tmp_path):
    names = ["ada_4711_88213_a.ipynb", "ben_4712_88214_a.ipynb"]
    (tmp_path / "download").mkdir()
    (tmp_path / "download" / "submissions.zip").write_bytes(zipped(dict.fromkeys(names, "")))
    (tmp_path / "unpacked" / "submissions").mkdir(parents=True)
    for name in names:
        (tmp_path / "unpacked" / "submissions" / name).touch()
    before = sorted(tmp_path.rglob("*"))
    for folder in ("download", "unpacked"):
        with submissions(tmp_path / folder, lambda path: False) as each:
            assert [one.id for one in each] == ["4711", "4712"]
    assert sorted(tmp_path.rglob("*")) == before
