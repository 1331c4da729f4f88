"""Plans, pickled so that any worker plays the code that this process holds now."""

import os
import pickle
import site
import sys
import threading
from collections.abc import Sequence
from functools import lru_cache
from types import ModuleType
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
        registered = cloudpickle.list_registry_pickle_by_value()
        own = [module for module in _own_modules() if module.__name__ not in registered]
        for module in own:
            cloudpickle.register_pickle_by_value(module)
        try:
            return [cloudpickle.dumps(plan) for plan in plans]
        except Exception:
            pass  # such a module holds a lock or a file, say, and the worker must import it after all
        finally:
            for module in own:
                cloudpickle.unregister_pickle_by_value(module)
        try:
            return [cloudpickle.dumps(plan) for plan in plans]
        except Exception as error:
            raise ValueError(
                f"The bots cannot be sent to a worker: {error}. With workers=1, they play in this process."
            ) from error


def unpickled(plan: Plan | bytes) -> Plan:
    return (_SENT.get(plan) or _loaded(plan)) if isinstance(plan, bytes) else plan


_loaded = lru_cache(maxsize=16)(pickle.loads)


def _own_modules() -> list[ModuleType]:
    """Those that are neither installed nor ours."""
    folders = (sys.prefix, sys.base_prefix, site.getusersitepackages())
    installed = tuple(folder.rstrip(os.sep) + os.sep for folder in folders if folder)
    return [
        module
        for name, module in list(sys.modules.items())
        if type(module) is ModuleType
        and vars(module).get("__name__") == name
        and not name.startswith(("playground.", "bokeh_app"))  # a served page's module comes and goes
        and name != "playground"
        and (file := str(vars(module).get("__file__"))).endswith(".py")
        and not file.startswith(installed)
    ]
