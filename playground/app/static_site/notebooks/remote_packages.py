"""pandas has no wheel for a browser on PyPI, so it comes from Pyodide's own host, once it is needed."""

import hashlib
import importlib
import io
import sys
import sysconfig
from collections.abc import Callable, Mapping
from importlib.machinery import ModuleSpec, PathFinder
from types import FrameType
from urllib.parse import urlsplit
from zipfile import ZipFile


class OnFirstImport:
    """A finder that fetches a package's wheels, by their addresses and SHA-256, when it is imported."""

    def __init__(
        self,
        package: str,
        wheels: Mapping[str, str],
        fetch: Callable[[str], bytes],
        folder: str | None = None,
    ) -> None:
        self._package, self._wheels, self._fetch = package, wheels, fetch
        self._folder = folder or sysconfig.get_path("purelib")

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name != self._package or self._is_only_a_probe(sys._getframe(1)):  # noqa: SLF001 - it is public
            return None
        for content in [self._checked(url, digest) for url, digest in self._wheels.items()]:
            with ZipFile(io.BytesIO(content)) as wheel:
                wheel.extractall(self._folder)
        importlib.invalidate_caches()
        return PathFinder.find_spec(name, [self._folder])

    def _is_only_a_probe(self, frame: FrameType | None) -> bool:
        """Libraries try an import to see what is installed, and `importlib.util.find_spec` does no more."""
        while frame and (module := frame.f_globals.get("__name__", "")).startswith(("importlib", "_frozen")):
            if module == "importlib.util":
                return True
            frame = frame.f_back
        in_a_library = frame is not None and frame.f_code.co_filename.startswith(self._folder)
        return (
            in_a_library and frame is not None and not frame.f_globals["__name__"].startswith("playground.")
        )

    def _checked(self, url: str, digest: str) -> bytes:
        try:
            if hashlib.sha256(content := self._fetch(url)).hexdigest() != digest:
                raise OSError("it sent another file than the one that this site was built for")
        except OSError as error:
            raise ModuleNotFoundError(
                f"This cell needs {self._package}, which this site fetches from {urlsplit(url).hostname}, "
                f"and {error}. Check the connection and run the cell again, or download the notebook and "
                "run it where Playground is installed.",
                name=self._package,
            ) from None
        return content
