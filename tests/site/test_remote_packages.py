import hashlib
import importlib.util
import io
import sys
from zipfile import ZipFile

import pytest

from playground.app.static_site.notebooks.remote_packages import OnFirstImport


@pytest.fixture
def offered(tmp_path, monkeypatch):
    """Offers a package, and gives the list of what is fetched."""
    with ZipFile(wheel := io.BytesIO(), "w") as archive:
        archive.writestr("far_away/__init__.py", "ANSWER = 42")
    fetched = []

    def offer(content=wheel.getvalue()):  # noqa: B008
        wheels = {"https://example.org/a.whl": hashlib.sha256(wheel.getvalue()).hexdigest()}
        finder = OnFirstImport("far_away", wheels, lambda url: fetched.append(url) or content, str(tmp_path))
        monkeypatch.setattr(sys, "meta_path", [*sys.meta_path, finder])
        return fetched

    yield offer
    sys.modules.pop("far_away", None)


def test_a_package_is_fetched_for_an_import_and_not_for_a_librarys_probe(offered, tmp_path):
    fetched = offered()
    assert importlib.util.find_spec("far_away") is None
    with pytest.raises(ModuleNotFoundError):
        exec(compile("import far_away", str(tmp_path / "library.py"), "exec"), {"__name__": "library"})
    assert fetched == []
    assert (__import__("far_away").ANSWER, len(fetched)) == (42, 1)


def test_another_file_than_the_pinned_one_is_refused(offered, tmp_path):
    offered(b"something else")
    with pytest.raises(ModuleNotFoundError, match=r"needs far_away.* example\.org.* another file"):
        __import__("far_away")
    assert list(tmp_path.iterdir()) == []
