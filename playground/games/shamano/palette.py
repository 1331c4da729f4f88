"""The colours of palette.json, which the scripts read too."""

import json
from pathlib import Path

PALETTE = json.loads(Path(__file__).with_name("palette.json").read_text(encoding="utf-8"))

_colors = PALETTE["cards"] | PALETTE["table"]
_variables = "; ".join(f"--{name}: {color}" for name, color in _colors.items())
STYLE = f".shamano {{ {_variables} }}"


def color_of(shaman: str) -> str:
    """One's own shaman has the colour that own_mask.js gives its mask."""
    number = sum(place * ord(letter) for place, letter in enumerate(shaman, 1))
    return str(PALETTE["shamans"].get(shaman, PALETTE["own"][number % len(PALETTE["own"])]))
