import sys

import pytest

from playground.runtime import own_files


@pytest.fixture
def teachers_folder(tmp_path, monkeypatch):
    """The current folder. What is imported from it is forgotten afterwards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(own_files, "LOADED", [])
    monkeypatch.setattr(own_files, "OWN_GAMES", [])
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield tmp_path
    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]
