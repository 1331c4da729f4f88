"""What the docs show must work: their examples and their links."""

import doctest
import re
from pathlib import Path

import param
import pytest

import playground as pg
from playground.games.shamano.skills import SKILLS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    return re.findall(
        r"^```(python|pycon)\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch, own_games):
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
def test_commands_paste_into_cmd_powershell_and_zsh(page):
    """One of them takes each of these differently: comments, variables, globs, lists and single quotes."""
    blocks = re.findall(r"^```(?:sh|bat)\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)
    unquoted = [re.sub(r'"[^"]*"', "", line) for block in blocks for line in block.splitlines()]
    assert [line for line in unquoted if re.search(r"[#'$%*?\[(,;&~]|^\w+=|\\$|activate", line)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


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
