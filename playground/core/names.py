"""What a player may be called."""

import unicodedata

from playground.core.errors import quoted

LONGEST = 24
MOST_CODE_POINTS = 8 * LONGEST


def checked_name(typed: object) -> str:
    """In any script. Accents, vowel signs and joiners belong to a character, and are not counted."""
    if not isinstance(typed, str):
        raise ValueError(f"A name must be text, not {quoted(typed)}.")
    too_long = ValueError(f"A name can have up to {LONGEST} characters.")
    if len(typed) > MOST_CODE_POINTS:
        raise too_long
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    kinds = [unicodedata.category(character) for character in name]
    if "Cc" in kinds or "Cs" in kinds:
        raise ValueError("A name cannot hold control characters.")
    length = sum(not kind.startswith(("M", "Cf")) for kind in kinds)
    if not any(kind[0] in "LNSP" or kind == "Cn" for kind in kinds):  # Cn: newer than this Python
        raise ValueError("A name needs at least one letter, digit or symbol.")
    if length > LONGEST:
        raise too_long
    return name
