"""The pieces of pieces.svg and art.json, for still pictures."""

import json
from pathlib import Path

from playground.core.svg import Drawings
from playground.games.eel.lines import BUCKET, HOLE, IMMOVABLE

ART = json.loads(Path(__file__).with_name("art.json").read_text(encoding="utf-8"))
NAMES = {HOLE: "Hole", IMMOVABLE: "Immovable", BUCKET: "Bucket"}

drawing = Drawings(__file__)


def piece(kind: str, craft: str) -> str:
    """A piece in a cell of side 100 around the origin."""
    if kind in NAMES:
        return drawing(NAMES[kind], **ART["fills"])
    outline, details, _ = ART["crafts"][craft][kind]
    return drawing("material", outline=outline, details=details, fill=ART["fills"][kind])
