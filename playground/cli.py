"""The `playground` command."""

import argparse
import sys
from collections.abc import Sequence

from playground.course import commands as course
from playground.lab import commands as lab


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="playground", description="Games that you can look inside.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    lab.add_to(commands)
    course.add_to(commands)
    parsed = parser.parse_args(arguments)
    try:
        return int(parsed.run(parsed) or 0)
    except ValueError as error:  # ours are written for people
        print(f"playground: {error}", *getattr(error, "__notes__", ()), sep="\n", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
