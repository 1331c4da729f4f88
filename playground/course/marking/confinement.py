"""Keeping a student's process away from the teacher's files and from the network, with Linux's Landlock."""

import os
import site
import sys
import tempfile
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from playground.core.words import listed

PACKAGE = Path(__file__).parents[2]
SYSTEM = (
    "/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/libexec /usr/share /usr/local/bin /usr/local/lib "
    "/nix/store /etc/ld.so.cache /etc/localtime /etc/passwd /etc/fonts /etc/mime.types /etc/ssl/openssl.cnf "
    "/dev/urandom /dev/zero /proc /sys/devices/system /sys/fs/cgroup"
)
"""What Python and its packages read. Landlock itself closes the private parts of /proc."""

STOPPED_SINCE = {
    "emptying your files": 3,
    "opening TCP connections": 4,
    "ending your other programs": 6,
    "talking to local services": 9,
    "sending UDP": 10,
}
"""The version of Landlock that each takes."""

UNCONFINED = "The students' code is NOT confined: it can read, change and send whatever you can."


def landlock_version() -> int:
    """The kernel's version of Landlock, or 0 where it has none."""
    if sys.platform == "linux":
        import landlockpy

        with suppress(OSError):  # an old kernel, or a container that forbids the call
            return landlockpy.abi_version()
    return 0


def notice(unconfined: bool) -> str:
    """What the students' code can do on this computer, to be said before any of it runs."""
    if unconfined:
        return UNCONFINED
    if not (version := landlock_version()):
        return f"{UNCONFINED} Confining it needs Linux with Landlock. Use a spare account or a container."
    if gaps := [harm for harm, since in STOPPED_SINCE.items() if version < since]:
        return f"This runs the students' code, confined in part: this Linux cannot stop it {listed(gaps)}."
    return "This runs the students' code, each confined to a scratch folder, with no network."


def what_python_needs(private: Collection[Path]) -> list[Path]:
    """The folders of Python, its packages and the system, but for any that holds something private."""
    prefixes = {sys.prefix, sys.base_prefix, sys.exec_prefix, sys.base_exec_prefix}
    needed = [
        *map(Path, [*SYSTEM.split(), *site.getsitepackages(), site.getusersitepackages(), sys.executable]),
        *(Path(prefix, part) for prefix in prefixes for part in ("bin", "lib", "lib64", "pyvenv.cfg")),
        *(Path(folder) for folder in sys.path if Path(folder).resolve() != PACKAGE.parent.resolve()),
    ]
    private = [path.resolve() for path in [*private, Path.cwd(), Path.home(), Path(tempfile.gettempdir())]]
    folders = dict.fromkeys(path.resolve() for path in needed)
    return [PACKAGE, *(each for each in folders if not any(path.is_relative_to(each) for path in private))]


def confine(scratch: Path, readable: Iterable[Path], listable: Iterable[Path]) -> None:
    """Confine this process and all that it starts: they write only in `scratch`, and open no connection."""
    from landlockpy import AccessFS, RestrictFlag, Ruleset, Scope

    read = AccessFS.READ_FILE | AccessFS.EXECUTE
    devices = AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK  # with which root could reach the whole disk
    with Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as rules:
        rules.allow_path(scratch, rules.handled_fs & ~devices)
        rules.allow_path(os.devnull, AccessFS.READ_FILE | AccessFS.WRITE_FILE)
        for path in readable:
            with suppress(FileNotFoundError, NotADirectoryError, PermissionError):  # systems differ
                rules.allow_path(path, read | AccessFS.READ_DIR if path.is_dir() else read)
        for folder in listable:
            rules.allow_path(folder, AccessFS.READ_DIR)
        rules.restrict(RestrictFlag.TSYNC)
