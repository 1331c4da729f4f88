"""Carrying data in an address: deflated, in URL-safe Base64, and inflated only up to a limit."""

import base64
import zlib
from urllib.parse import parse_qs

MAX_LINK = 8 * 2**10

MAX_INFLATED = 512 * 2**10
"""Enough for the lab's largest grid, and for more real moves than fit in a link."""


def pack(content: bytes) -> str:
    return base64.urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")


def unpack(packed: str) -> bytes:
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(base64.urlsafe_b64decode(packed + "=="), MAX_INFLATED + 1)
    except (ValueError, zlib.error):
        content = b""
    if len(content) > MAX_INFLATED:
        raise ValueError("This link holds too much: it may inflate to 512 KB.")
    if not inflater.eof:
        raise ValueError("This link is damaged or cut short. Copy the whole of it again.")
    return content


def part(link: str, name: str) -> str:
    """What an address gives for a name, or nothing."""
    return parse_qs(link.strip().partition("#")[0].partition("?")[2]).get(name, [""])[0]
