"""The builder, without the downloads. tests/browser/test_site.py builds a real site."""

import hashlib
import json
import subprocess
from pathlib import Path

import pytest

from playground.app.static_site import contents, downloads, folder
from playground.cli import main
from playground.runtime import own_files

PAGE = {"index.html": "the page"}


def all_in(path):
    return {
        each.relative_to(path).as_posix(): each.read_bytes() for each in path.rglob("*") if each.is_file()
    }


@pytest.fixture
def out(tmp_path):
    folder.write(tmp_path / "out", {"files/old.js": b"old", "files/same.js": b"same"}, PAGE)
    return tmp_path / "out"


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """One pinned package, and an npm that delivers `npm.content`, or fails if that is None."""

    def run(command, cwd, **options):
        run.calls.append(command[-1])
        if run.content is None:
            return subprocess.CompletedProcess(command, 1, "", "npm error offline")
        Path(cwd, "a-b-1.2.tgz").write_bytes(run.content)
        return subprocess.CompletedProcess(command, 0, "", "")

    run.calls, run.content = [], b"right"
    pins = downloads.PINS | {group: {} for group in downloads.GROUPS}
    pins["runtime"] = {"a-b-1.2.tgz": hashlib.sha256(b"right").hexdigest()}
    monkeypatch.setenv("PLAYGROUND_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(downloads, "PINS", pins)
    monkeypatch.setattr("shutil.which", lambda name: name)
    monkeypatch.setattr("subprocess.run", run)
    return run


def test_a_download_is_cached_and_checked_at_every_use(npm):
    [file] = downloads.fetch(print)["runtime"]
    downloads.fetch(print)
    assert npm.calls == ["a-b@1.2"]
    file.write_bytes(b"rotten")
    downloads.fetch(print)
    assert file.read_bytes() == b"right"


@pytest.mark.parametrize(
    ("content", "said"),
    [(b"wrong", "a-b-1.2.tgz is not the pinned file"), (None, "npm could not fetch a-b@1.2")],
)
def test_a_failed_build_says_what_is_missing_and_changes_nothing(npm, out, capsys, content, said):
    npm.content, before = content, all_in(out)
    assert main(["site", str(out)]) == 2
    assert said in capsys.readouterr().err
    assert all_in(out) == before
    assert all_in(downloads.cache_folder()) == {}


def test_without_node_it_says_so(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["site", str(tmp_path / "out")]) == 2
    assert "Install Node.js" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(("name", "said"), [(".", "is not a site that"), ("index.html", "is a file")])
def test_it_refuses_what_it_did_not_make(tmp_path, capsys, name, said):
    (tmp_path / "index.html").write_text("mine")
    assert main(["site", str(tmp_path / name)]) == 2
    assert said in capsys.readouterr().err
    assert all_in(tmp_path) == {"index.html": b"mine"}


def test_another_build_removes_only_its_own_old_files(out):
    (out / "CNAME").write_text("mine")
    (out / "files" / "slides.pdf").write_text("mine")
    (out / folder.RECEIPT).write_text(json.dumps({"files": ["files/old.js", "files/../CNAME"]}))
    folder.write(out, {"files/new.js": b"new", "files/same.js": b"same"}, PAGE)
    kept = {"CNAME", "files/slides.pdf", "files/new.js", "files/same.js", "index.html", folder.RECEIPT}
    kept.add("files/.gitattributes")
    assert all_in(out).keys() == kept


@pytest.mark.parametrize("name", ["out", "new/deeper"])
def test_a_full_disk_leaves_everything_as_it_was(out, tmp_path, monkeypatch, name):
    def until_full(path, content):
        if path.name.startswith("index"):
            raise OSError("No space left on device")
        path.write_text(content.decode())

    before = sorted(tmp_path.rglob("*")), all_in(out)
    monkeypatch.setattr(Path, "write_bytes", until_full)
    with pytest.raises(OSError, match="No space"):
        folder.write(tmp_path / name, {"files/new.js": b"new"}, PAGE)
    assert (sorted(tmp_path.rglob("*")), all_in(out)) == before


def test_only_the_neighbours_that_a_file_imports_are_published(tmp_path):
    (tmp_path / "kit").mkdir()
    sources = {"mine.py": "import numpy, art\ndef later():\n    from kit import dice", "answers.py": ""}
    for name, text in (sources | {"art.py": "", "kit/__init__.py": "", "kit/dice.py": ""}).items():
        (tmp_path / name).write_text(text)
    published = contents.of_own_files([own_files.read(tmp_path / "mine.py")])
    names = {name.removeprefix("own/0/") for name in published}
    assert names == {"mine.py", "art.py", "kit/__init__.py", "kit/dice.py", "own/files.json"}


def test_data_is_published_and_nothing_that_only_a_program_or_a_log_uses(tmp_path):
    source = """
from pathlib import Path
def apply():
    open("log.txt", "w").write((Path(__file__).parent / "words.txt").read_text())
def main():
    open("marks.csv")
if __name__ == "__main__":
    import answers
    main()
"""
    for name in ("log.txt", "words.txt", "marks.csv", "answers.py", "mine.py"):
        (tmp_path / name).write_text(source if name == "mine.py" else "")
    published = contents.published([own_files.read(tmp_path / "mine.py")])
    assert {path.name for path in published} == {"mine.py", "words.txt"}


def test_git_keeps_the_line_endings_of_a_sites_files(tmp_path):
    folder.write(tmp_path / "site", {"files/a.js": b"one\ntwo\r\n", "files/b.js": b"one\ntwo\n"}, PAGE)
    git = ["git", "-c", "core.autocrlf=true", "-C", tmp_path / "site"]
    for words in (["init"], ["add", "."], ["checkout-index", "--all", f"--prefix={tmp_path}/copy/"]):
        subprocess.run([*git, *words], check=True, capture_output=True)
    assert all_in(tmp_path / "copy" / "files") == all_in(tmp_path / "site" / "files")
