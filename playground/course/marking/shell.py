"""The IPython that runs a student's cells: it shows nothing, installs nothing, and has nobody at its keys."""

import re
import subprocess
from types import CodeType
from typing import Any

from IPython.core.error import UsageError
from IPython.core.interactiveshell import ExecutionResult, InteractiveShell
from traitlets.config import Config

SKIPPED_MAGICS = ("matplotlib", "pip", "uv", "conda", "mamba", "micromamba")
INSTALLS = re.compile(r"\b(?:pip[\d.]*|conda|mamba|micromamba|apt|apt-get|brew)\b.*\b(?:un)?install\b")


class Shell(InteractiveShell):
    _lacks_a_package = False

    def __init__(self, **options: Any) -> None:
        config = Config({"HistoryManager": {"enabled": False}})
        super().__init__(config=config, **options)  # type: ignore[no-untyped-call]
        # Nothing is displayed, so no bot starts to play.
        vars(self.display_formatter)["format"] = lambda *shown, **options: ({}, {})

    def enable_gui(self, gui: object = None) -> None:
        pass

    def showtraceback(self, *arguments: object, **options: object) -> None:
        pass

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if magic_name in SKIPPED_MAGICS:
            return None
        return super().run_line_magic(magic_name, line, _stack_depth + 1)

    def system(self, cmd: str) -> None:
        if not INSTALLS.search(cmd):
            # IPython's own way needs a terminal, which a confined process cannot open.
            self.user_ns["_exit_code"] = subprocess.call(self.var_expand(cmd, depth=1), shell=True)

    async def run_code(
        self, code_obj: CodeType, result: ExecutionResult | None = None, *, async_: bool = False
    ) -> bool:
        """Whether the cell ends at this statement. It goes on past one that fails for want of a package."""
        if not await super().run_code(code_obj, result, async_=async_):  # type: ignore[no-untyped-call]
            return False
        error = result and result.error_in_exec
        if isinstance(error, ImportError | UsageError):
            self._lacks_a_package = True
            return False
        return not (self._lacks_a_package and isinstance(error, NameError))
