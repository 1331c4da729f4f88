"""A part's state as JSON. The standard library takes several times as long, at every move."""

import json
from numbers import Integral, Real

import msgspec


def _plain(value: object) -> object:
    """msgspec leaves subclasses to this, such as a card or a NumPy number, and keys that are no text."""
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    raise TypeError(f"A {type(value).__name__} cannot be sent to a page.")


_encode = msgspec.json.Encoder(enc_hook=_plain).encode


def as_json(state: object) -> str:
    try:
        return _encode(state).decode()
    except UnicodeEncodeError as error:
        half = error.object[error.start]
        raise ValueError(f"This text holds half of a character, {half!a}. Take it out.") from None
