"""Every notebook runs untouched and solved, and its checks reject the typical wrong answers."""

import json
from pathlib import Path

import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from jupyter_core.utils import run_sync
from nbclient import NotebookClient

from playground.course.checking.worksheet import exercises_of, topics
from playground.course.handout.notebooks import sections, solved

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))

# Runs in the solved notebook's kernel, since an answer may use whatever the notebook defines.
EPILOGUE = """
def _verdicts(topic, answers):
    import json
    from playground.course.checking.worksheet import exercises_of
    from playground.course.checking.judging import judge_answer

    verdicts, solved = [], dict(globals())
    for name, rejected_with, code in answers:
        if rejected_with:
            exec(code, globals())
        verdict = judge_answer(exercises_of(topic)[name], globals()[name], seed=0 if rejected_with else 2024)
        verdicts.append([verdict.state, repr(verdict)])
        globals().update(solved)
    print(json.dumps(verdicts))
"""


def topic_of(path):
    return path.stem.partition("-")[2]


WITH_EXERCISES = [path for path in NOTEBOOKS if topic_of(path) in topics()]


@pytest.fixture(scope="module")
def kernel():
    """One for all the notebooks, since most of them run for less time than a kernel takes to import Panel."""
    manager = AsyncKernelManager()
    yield manager
    run_sync(manager.shutdown_kernel)(now=True)


def run(notebook, kernel, folder):
    """The outputs of each code cell, which has none of an earlier notebook's names."""
    notebook.cells.insert(0, nbformat.v4.new_code_cell(f"%reset -f\n%cd -q {folder}"))
    # A kernel may send one print in pieces.
    client = NotebookClient(notebook, km=kernel, timeout=300, coalesce_streams=True)
    try:
        client.execute()
    finally:
        client.kc.stop_channels()
    cells = [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]
    assert [out for outputs in cells for out in outputs if out.get("name") == "stderr"] == []
    return cells


def with_claims(notebook, path):
    """What an essay says will happen is asserted after its last cell, if claims/ has a file for it."""
    claims = Path(__file__).parent / "claims" / f"{path.stem}.py"
    if claims.exists():
        notebook.cells.append(nbformat.v4.new_code_cell(claims.read_text(encoding="utf-8")))
    return notebook


def shown(cells, kind="text/plain"):
    return [out.data[kind] for outputs in cells for out in outputs if kind in out.get("data", {})]


def test_each_module_of_exercises_has_its_notebook():
    assert sorted(map(topic_of, WITH_EXERCISES)) == sorted(topics())


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_untouched_it_runs_and_says_what_is_still_to_do(path, kernel, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    cells = run(notebook if path in WITH_EXERCISES else with_claims(notebook, path), kernel, tmp_path)
    assert shown(cells, "application/vnd.holoviews_exec.v0+json"), "It shows no dashboard or stepper."
    if path in WITH_EXERCISES:
        titles = [exercise.title for exercise in exercises_of(topic_of(path)).values()]
        headings = [text.partition("\n")[0] for text in shown(cells) if text.startswith(("✓", "✗", "○"))]
        expected = [*titles, f"{len(titles)} of {len(titles)} exercises"]
        assert headings == [f"○ Still to do: {title}" for title in expected]


@pytest.mark.parametrize("path", WITH_EXERCISES, ids=lambda path: path.stem)
def test_solved_it_passes_on_fresh_cases_too_and_rejects_the_wrong_answers(path, kernel, tmp_path):
    text = (ROOT / "solutions" / f"{path.stem}.py").read_text(encoding="utf-8")
    answers, names = sections(text), set(exercises_of(topic_of(path)))
    assert {answer.name for answer in answers if not answer.rejected_with} == names
    assert {answer.name for answer in answers if answer.rejected_with} == names

    notebook = with_claims(solved(nbformat.read(path, as_version=4), text), path)
    call = f"_verdicts({topic_of(path)!r}, {[tuple(answer) for answer in answers]!r})"
    notebook.cells.append(nbformat.v4.new_code_cell(EPILOGUE + call))
    *cells, [report] = run(notebook, kernel, tmp_path)

    assert [text for text in shown(cells) if text.startswith(("✗", "○"))] == []
    assert any(text.startswith(f"✓ Right: all {len(names)} exercises") for text in shown(cells))
    for answer, (state, said) in zip(answers, json.loads(report.text), strict=True):
        assert state == ("wrong" if answer.rejected_with else "right"), f"{answer.code}\n{said}"
        assert (answer.rejected_with or "") in said, answer.code
