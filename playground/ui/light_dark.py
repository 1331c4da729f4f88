"""Gives a browser without `light-dark()`, such as Safari before 17.5, the light colours.

An earlier declaration would be no fallback, since a custom property accepts any value, known or not. So
each use becomes two `var()`s side by side, of which the browser empties one.
"""

import re

# With functions inside it, two deep.
COLOUR = r"(?:[^(),]|\((?:[^()]|\([^()]*\))*\))+"
LIGHT_DARK = re.compile(rf"light-dark\((?P<light>{COLOUR}),{COLOUR}\)")

SWITCH = """
:host, :root { --if-unsupported: ; }
@supports not (color: light-dark(red, red)) {
  :host, :root { --if-unsupported: initial; --if-supported: ; --scheme: light !important; }
  button.theme { display: none !important; }
}
"""


def with_fallback(css: str) -> str:
    rewritten, uses = LIGHT_DARK.subn(r"var(--if-unsupported, \g<light>) var(--if-supported, \g<0>)", css)
    return rewritten + SWITCH if uses else css
