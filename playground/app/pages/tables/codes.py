"""The code of a table or a class: short enough to copy from a projector, and too long to guess."""

import hashlib
import re
import secrets

from playground.core.errors import quoted

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # without 0, O, 1, I and L, which are misread
LENGTH = 9


def new_code() -> str:
    return _grouped("".join(secrets.choice(ALPHABET) for _ in range(LENGTH)))


def read_code(typed: str) -> str:
    """The code in what somebody typed or pasted: in any case, however spaced, or as a whole link."""
    letters = re.sub(r"[\W_]", "", typed.rpartition("code=")[2].partition("&")[0]).upper()
    if len(letters) != LENGTH or not set(letters) <= set(ALPHABET):
        raise ValueError(
            f"{quoted(typed)} is not a table’s code. A code has {LENGTH} letters and digits, as in "
            "K7M-2QX-9TD, and never 0, O, 1, I or L."
        )
    return _grouped(letters)


def _grouped(letters: str) -> str:
    return "-".join(letters[at : at + 3] for at in range(0, LENGTH, 3))


def person_with(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
