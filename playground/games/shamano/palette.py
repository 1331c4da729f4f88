"""The colours of palette.json, which the scripts read too."""

import json
from pathlib import Path

PALETTE = json.loads(Path(__file__).with_name("palette.json").read_text(encoding="utf-8"))

_variables = "; ".join(f"--{name}: {color}" for group in PALETTE.values() for name, color in group.items())
STYLE = f".shamano {{ {_variables} }}"
