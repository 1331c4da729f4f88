"""The name that a student signs a notebook with, which their personal exercises are made from."""

import unicodedata


def signature(name: str) -> str:
    """The same whatever the case, accents, punctuation and order of the words."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    kept = (letter if letter.isalnum() else " " for letter in letters if not unicodedata.combining(letter))
    return " ".join(sorted("".join(kept).split()))


def is_same_person(signed: str, handed_in_as: str) -> bool:
    """Whether two names can be one person's.

    Either may lack a middle name, and Canvas runs the words together.
    """
    one, other = signature(signed), signature(handed_in_as)
    return bool(one and other) and (_holds(one, other) or _holds(other, one))


def _holds(whole: str, parts: str) -> bool:
    return all(word in whole for word in parts.split())
