"""The `playground` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from playground.cli import backup, course, lab, replay, serve, site, with_files, worksheets


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="playground", description="Games that you can look inside.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (serve, site, backup, replay, worksheets, course, lab):
        module.add_to(commands)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console has every letter
    parsed = parser.parse_args(arguments)
    try:
        with with_files.loaded(parsed):
            status = int(parsed.run(parsed) or 0)
        sys.stdout.flush()
        return status
    except ValueError as error:  # ours are written for people
        print(f"playground: {error}", *getattr(error, "__notes__", ()), sep="\n", file=sys.stderr)
        return 2
    except BrokenPipeError:  # as in `playground replay FILE | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit would fail too
        return 141
    except KeyboardInterrupt:
        return 130
