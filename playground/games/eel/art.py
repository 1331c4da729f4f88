"""The pieces of art.js, for still pictures. Both read art.json, and a test holds the rest together."""

import json
from pathlib import Path

from playground.core.svg import element
from playground.games.eel.lines import BUCKET, HOLE, IMMOVABLE

ART = json.loads(Path(__file__).with_name("art.json").read_text(encoding="utf-8"))
OUTLINE = "#2a2118"


def _drawn(d: str, fill: str, width: int = 4, stroke: str = OUTLINE, **more: object) -> str:
    ends = {"stroke_linejoin": "round", "stroke_linecap": "round"}
    return element("path", d=d, fill=fill, stroke=stroke, stroke_width=width, **ends, **more)


def piece(kind: str, craft: str) -> str:
    """In a cell of side 100 around the origin."""
    if kind == HOLE:
        rim = element("ellipse", rx=40, ry=36, fill="#8a6a45")
        return rim + element("ellipse", cy=3, rx=34, ry=29, fill="#120d08")
    if kind == IMMOVABLE:
        return (
            _drawn("M-44-44H44V44H-44z", "#7d8594")
            + _drawn("M-31-31h.1M31-31h.1M-31 31h.1M31 31h.1", "none", 9)
            + _drawn("M0-22L6-7L22-7L9 4L14 20L0 10L-14 20L-9 4L-22-7L-6-7z", "#fff", 3)
        )
    if kind == BUCKET:
        drips = zip((-21, -7, 7, 21), (16, 28, 12, 22), ART["fills"].values(), strict=False)
        return (
            _drawn("M-30-14Q0-62 30-14", "none")
            + _drawn("M-33-14H33L25 38H-25z", "#f4f6fb")
            + "".join(_drawn(f"M{x} -9v{length}", "none", 11, fill) for x, length, fill in drips)
            + _drawn("M-33-14H33", "none")
        )
    outline, details, _ = ART["crafts"][craft][kind]
    return _drawn(outline, ART["fills"][kind]) + _drawn(details, "none", 5, "#fff", stroke_opacity=0.7)
