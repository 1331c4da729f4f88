"""Time and memory of `playground mark --feedback` on a zip of 30 hand-ins, and on one of 300."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

import psutil

from playground.course.handout.notebooks import start_worksheet

COMMAND = "-m playground mark class.zip --with week3.py --feedback back --workers 2 --seed 1"


def measure(students: int, folder: Path) -> tuple[float, float, float]:
    """Seconds, processor seconds, and the most megabytes that all its processes held together."""
    _, solved = start_worksheet(folder / "week3", None)
    with ZipFile(folder / "class.zip", "w") as archive:
        for number in range(students):
            text = solved.read_text(encoding="utf-8").replace("The Teacher", f"Student {number}")
            archive.writestr(f"student{number}_{1000 + number}_{50_000 + number}_week3.ipynb", text)
    started, most = time.perf_counter(), 0
    used: dict[int, float] = {}
    marking = psutil.Popen([sys.executable, *COMMAND.split()], cwd=folder, stdout=subprocess.DEVNULL)
    while marking.poll() is None:
        with suppress(psutil.Error):
            most = max(most, sum(map(_memory, [marking, *marking.children(recursive=True)])))
            # Each of these has the time of those that it started, once they have ended.
            used |= {each.pid: sum(each.cpu_times()[:4]) for each in [marking, *marking.children()]}
        time.sleep(0.2)
    if marking.returncode or len(list((folder / "back").iterdir())) != students:
        raise SystemExit("The marking failed.")
    return time.perf_counter() - started, sum(used.values()), most / 2**20


def _memory(process: psutil.Process) -> int:
    """Where the system tells, pages that processes share count once."""
    memory = process.memory_full_info()
    return int(getattr(memory, "pss", memory.rss))


def main() -> None:
    first = None
    for students in (30, 300):
        with tempfile.TemporaryDirectory() as folder:
            figures = measure(students, Path(folder))
        first = first or figures
        units = ("s", "s of processor time", "MB")
        each = (
            f"{x:.1f} {unit} (×{x / base:.1f})" for x, base, unit in zip(figures, first, units, strict=True)
        )
        print(f"{students:3} hand-ins: {', '.join(each)}")


if __name__ == "__main__":
    main()
