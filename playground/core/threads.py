"""Stopping somebody's own code in a thread. Windows has no alarm signal to do it with."""

import ctypes


def raise_in(thread: int, error: type[BaseException]) -> None:
    """It is raised at that thread's next line of Python, so not inside one long call of C."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(error))
