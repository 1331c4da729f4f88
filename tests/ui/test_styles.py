"""What every stylesheet of the project owes to Safari."""

import re
from pathlib import Path

import playground

PACKAGE = Path(playground.__file__).parent
SHEETS = sorted(PACKAGE.rglob("*.css"))


def test_user_select_is_always_given_with_its_webkit_name_too():
    for sheet in SHEETS:
        for rule in sheet.read_text(encoding="utf-8").split("}"):
            plain = re.findall(r"(?<!-)user-select:\s*([\w-]+)", rule)
            assert re.findall(r"-webkit-user-select:\s*([\w-]+)", rule) == plain, sheet
