"""What a notebook's output holds for hosts that cannot be run here."""

import pytest

import playground as pg


def test_in_colab_every_output_loads_panel_again():
    nbclient, nbformat = map(pytest.importorskip, ["nbclient", "nbformat"])
    cells = [
        "import sys, types\nsys.modules['google.colab'] = types.ModuleType('colab')\nimport playground as pg"
    ]
    notebook = nbformat.v4.new_notebook(
        cells=[*map(nbformat.v4.new_code_cell, [*cells, "pg.Eel()", "pg.Eel()"])]
    )
    nbclient.NotebookClient(notebook, timeout=120).execute()
    for cell in notebook.cells[1:]:
        scripts = [output.get("data", {}).get("application/javascript", "") for output in cell.outputs]
        assert any("panel.min.js" in script for script in scripts)


def test_marimo_is_given_the_panel_object():
    game = pg.Eel(seed=1)
    assert type(game._display_()) is type(game.dashboard())
