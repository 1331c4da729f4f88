"""Plans, pickled so that any worker plays the code that this process holds now."""

import io
import os
import pickle
import runpy
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any
from weakref import WeakValueDictionary

import cloudpickle

from playground.lab.plan import Plan

_PICKLING = threading.Lock()  # cloudpickle's register is global

_SENT: WeakValueDictionary[bytes, Plan] = WeakValueDictionary()
"""For a worker that is only a thread. Unpickling a game here would register an empty twin in its place."""


def pickled(plans: Sequence[Plan]) -> list[bytes]:
    sent = _dumped(plans)
    _SENT.update(zip(sent, plans, strict=True))
    return sent


def _dumped(plans: Sequence[Plan]) -> list[bytes]:
    """What a notebook defined goes by value. So do the user's modules: a worker's copy may be older."""
    with _PICKLING:
        registered, own = cloudpickle.list_registry_pickle_by_value(), _own_modules()
        added = [module for module in own if module.__name__ not in registered]
        for module in added:
            cloudpickle.register_pickle_by_value(module)
        try:
            with suppress(Exception):  # the usual way is quicker
                return [cloudpickle.dumps(plan) for plan in plans]
            return [_PicklerOfResources(own).dumps(plan) for plan in plans]
        except Exception as error:
            raise ValueError(
                f"The game and its bots cannot be sent to a worker: {error}. Keep what cannot be pickled in "
                "a global of its own, in a module that you import. With workers=1, they play in this process."
            ) from error
        finally:
            for module in added:
                cloudpickle.unregister_pickle_by_value(module)


class _PicklerOfResources(cloudpickle.Pickler):  # type: ignore[misc]
    """Has the worker make for itself a module's lock, open file or connection, which cannot be pickled.

    All of the user's code still goes by value.
    """

    def __init__(self, own: Sequence[ModuleType]) -> None:
        self._file = io.BytesIO()
        super().__init__(self._file)
        theirs = {"__main__", *(module.__name__ for module in own)}
        self._homes = {
            id(value): (module, name)
            for module in own
            if module.__name__ != "__main__"
            for name, value in vars(module).items()
            if not (callable(value) and hasattr(value, "__name__"))
            and not isinstance(value, ModuleType)
            and type(value).__module__ not in theirs
        }

    def dumps(self, plan: Plan) -> bytes:
        self.dump(plan)
        return self._file.getvalue()

    def reducer_override(self, value: Any) -> Any:
        if id(value) in self._homes:
            try:
                cloudpickle.dumps(value)
            except Exception:
                module, name = self._homes[id(value)]
                file = str(module.__file__)
                return _global_of, (module.__name__, file, Path(file).stat().st_mtime, name)
        return super().reducer_override(value)


def _global_of(module: str, file: str, edited: float, name: str) -> Any:
    return _run_afresh(module, file, edited)[name]


@lru_cache(maxsize=16)
def _run_afresh(module: str, file: str, edited: float) -> dict[str, Any]:
    """The module's globals, made once for each time that its file was `edited`."""
    return runpy.run_path(file, run_name=module)


def unpickled(plan: Plan | bytes) -> Plan:
    return (_SENT.get(plan) or _loaded(plan)) if isinstance(plan, bytes) else plan


_loaded = lru_cache(maxsize=16)(pickle.loads)


def _own_modules() -> list[ModuleType]:
    """The imported modules that are neither installed nor ours."""
    return [
        module
        for name, module in list(sys.modules.items())
        if type(module) is ModuleType
        and vars(module).get("__name__") == name
        and not name.startswith(("playground.", "bokeh_app"))  # a served page's module comes and goes
        and name != "playground"
        and (file := str(vars(module).get("__file__"))).endswith(".py")
        and not _is_installed(file.rpartition(os.sep)[0])
    ]


@cache
def _is_installed(folder: str) -> bool:
    """Whether it is a library's or Python's own. Either may be reached through a link, as with Homebrew."""
    real = Path(folder).resolve()
    standard_library = Path(pickle.__file__).resolve().parent
    in_packages = not {"site-packages", "dist-packages"}.isdisjoint([*real.parts, *Path(folder).parts])
    return in_packages or real.is_relative_to(standard_library)
