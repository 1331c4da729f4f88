"""A stock Firefox, which Playwright cannot drive, through WebDriver BiDi.

Run as a script, it installs Debian's if there is none.
"""

import json
import re
import shutil
import subprocess
from contextlib import closing, contextmanager
from itertools import count

from websocket import create_connection

from tests.browser.chromium import apt_install, report

MISSING = "No Firefox was found on PATH, and none could be installed."

# It looks into every shadow root, and waits until the element has a size and has stopped moving.
WAIT_FOR = """async (selector) => {
  const find = (root) => root.querySelector(selector)
    ?? [...root.querySelectorAll("*")].map((each) => each.shadowRoot && find(each.shadowRoot)).find(Boolean)
  for (let before; ; await new Promise(requestAnimationFrame)) {
    const element = find(document), box = element?.getBoundingClientRect()
    if (box?.width && JSON.stringify(box) === before) return element
    before = JSON.stringify(box)
  }
}"""


def find():
    return shutil.which("firefox-esr") or shutil.which("firefox")


@contextmanager
def launched(profile):
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')  # only localhost is known
    command = [find(), "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            address = next(found[0] for line in process.stdout if (found := re.search(r"ws://\S+", line)))
            with closing(create_connection(f"{address}/session", 120, suppress_origin=True)) as socket:
                yield Tab(socket)
        finally:
            process.terminate()


class Tab:
    def __init__(self, socket):
        self.errors = []
        self._socket, self._numbers = socket, count(1)
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._context = self._ask("browsingContext.create", type="tab")["context"]
        self._ask(
            "browsingContext.setViewport", context=self._context, viewport={"width": 1366, "height": 768}
        )

    def _ask(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv())).get("id") != number:
            if answer["params"]["level"] == "error":
                self.errors.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self._ask("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def wait_for(self, selector):
        answer = self._ask(
            "script.callFunction",
            functionDeclaration=WAIT_FOR,
            arguments=[{"type": "string", "value": selector}],
            target={"context": self._context},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer
        return {"sharedId": answer["result"]["sharedId"]}

    def click(self, selector):
        """With a real pointer, so that whatever covers the element would get the click."""
        origin = {"type": "element", "element": self.wait_for(selector)}
        steps = [
            {"type": "pointerMove", "origin": origin, "x": 0, "y": 0},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._ask("input.performActions", context=self._context, actions=[mouse])


def main():
    if not find():
        apt_install("firefox-esr")
    if not find():
        report(MISSING)


if __name__ == "__main__":
    main()
