"""What the docs show must work: their examples, their links and the notebooks."""

import doctest
import re
from pathlib import Path

import nbformat
import param
import pytest
from nbclient import NotebookClient

import playground as pg
from playground.shamano.skills import SKILLS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def examples(page):
    return re.findall(
        r"^```(python|pycon)\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for language, code in examples(page):
        if language == "python":
            exec(code, names)
        else:
            test = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
            assert doctest.DocTestRunner().run(test, clear_globs=False).failed == 0
            names = test.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(
    ("model", "page"),
    [(pg.CarJamRules, "car-chaos-jam.md"), (pg.EelRules, "eel.md"), (pg.ShamanoRules, "shamano.md")],
)
def test_a_rules_page_gives_each_rules_real_range(model, page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    in_the_skill_table = {s.rule(n) for skills in SKILLS.values() for s in skills.values() for n in s.numbers}
    for name, rule in model.declared().items():
        if name not in in_the_skill_table:
            numeric = isinstance(rule, param.Number)
            assert (
                "| `{}` | {} | {}–{} |".format(name, rule.default, *rule.bounds) if numeric else f"`{name}`"
            ) in text


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_a_notebook_is_committed_bare_and_runs_without_complaint(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [out for out in outputs if out.output_type == "error" or out.get("name") == "stderr"] == []
    assert any("application/vnd.holoviews_exec.v0+json" in output.get("data", {}) for output in outputs)
