"""The colours of palette.json, which the scripts read too."""

import json
from pathlib import Path

PALETTE = json.loads(Path(__file__).with_name("palette.json").read_text(encoding="utf-8"))

_colors = PALETTE["cards"] | PALETTE["table"]
_variables = "; ".join(f"--{name}: {color}" for name, color in _colors.items())
STYLE = f".shamano {{ {_variables} }}"


def number_of(shaman: str) -> int:
    """It picks the colour and the mask of one's own shaman."""
    return sum(place * ord(letter) for place, letter in enumerate(shaman, 1))


def color_of(shaman: str) -> str:
    """One's own shaman has the colour that own_mask.js gives its mask."""
    return str(PALETTE["shamans"].get(shaman, PALETTE["own"][number_of(shaman) % len(PALETTE["own"])]))
