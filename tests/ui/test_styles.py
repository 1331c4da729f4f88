"""What every stylesheet of the project owes to Safari."""

import re
from pathlib import Path

import playground
from playground.ui.assets import styles
from playground.ui.light_dark import SWITCH, with_fallback

PACKAGE = Path(playground.__file__).parent
SHEETS = sorted(PACKAGE.rglob("*.css"))


def test_a_light_colour_is_kept_whole_whatever_is_inside_it():
    light = "color-mix(in srgb, var(--a, red), blue)"
    both = f"light-dark({light}, #000)"
    assert with_fallback(both) == f"var(--if-unsupported, {light}) var(--if-supported, {both}){SWITCH}"


def test_every_use_of_light_dark_is_sent_with_a_fallback():
    assert SHEETS
    for sheet in SHEETS:
        sent = styles(str(sheet), sheet.name)[-1].removesuffix(SWITCH)
        assert not re.search(r"(?<!--if-supported, )light-dark\([^)]", sent), sheet


def test_no_script_or_page_uses_light_dark_without_a_fallback_of_its_own():
    for file in [*PACKAGE.rglob("*.js"), *PACKAGE.rglob("*.html")]:
        text = file.read_text(encoding="utf-8")
        assert not re.search(r"light-dark\([^)]", text) or "@supports not (color: light-dark(" in text, file


def test_user_select_is_always_given_with_its_webkit_name_too():
    for sheet in SHEETS:
        for rule in sheet.read_text(encoding="utf-8").split("}"):
            plain = re.findall(r"(?<!-)user-select:\s*([\w-]+)", rule)
            assert re.findall(r"-webkit-user-select:\s*([\w-]+)", rule) == plain, sheet
