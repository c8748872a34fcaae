"""A phone that runs WebKit, Safari's engine, driven by plain WebDriver calls."""

import base64
import json
import os
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

from bench.server import free_port

from .devices import LAYOUT_FAULTS, PHONE

DOWN, UP = ({"type": way, "button": 0} for way in ("pointerDown", "pointerUp"))
PROGRAMS = ("WebKitWebDriver", "Xvfb")
# As it comes, the toolbar keeps the window wider than a phone.
SLIM_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; border-width: 0; }"
NOTE_ERRORS = """
  window.errors ??= [];
  onerror = (message) => errors.push(message);
  onunhandledrejection = ({ reason }) => errors.push(`${reason}`);
  document.onsecuritypolicyviolation = (breach) => errors.push(breach.violatedDirective);
"""
FIND = """
  const [selector, words] = arguments;
  const found = [...document.querySelectorAll(selector)]
    .find((e) => e.checkVisibility() && e.innerText.trim().startsWith(words));
  if (!found) return null;
  found.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = found.getBoundingClientRect();
  const spot = [Math.round(x + width / 2), Math.round(y + height / 2)];
  return found.contains(document.elementFromPoint(...spot)) ? spot : null;
"""


def until(look, wanted):
    give_up = time.monotonic() + 30
    while not (seen := look()):
        assert time.monotonic() < give_up, f"Waited in vain for {wanted}"
        time.sleep(0.05)
    return seen


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def _running(command, **how):
    with subprocess.Popen(command, process_group=0, **how) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def webkit_phone(server, folder):
    theme = folder / ".config/gtk-3.0/gtk.css"
    theme.parent.mkdir(parents=True)
    theme.write_text(SLIM_TOOLBAR)
    port = free_port()
    screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with _running(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        # No proxy, and none of the user's own settings.
        env = {"PATH": os.environ["PATH"], "HOME": str(folder), "NO_AT_BRIDGE": "1"}
        env["DISPLAY"] = f":{xvfb.stdout.readline().strip()}"
        env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
        with _running(["WebKitWebDriver", f"--port={port}"], env=env):
            until(lambda: _listens(port), "WebKitWebDriver")
            yield WebKitPhone(port, server)


class WebKitPhone:
    def __init__(self, port, server):
        self.port, self.server, self.session, self.faults = port, server, "/session", []
        # Loopback, spelt so that WebKit does not count it as secure: nor is a club's address.
        self.url = f"http://[::ffff:7f00:1]:{server.port}"
        self.session += "/" + self.call("", capabilities={})["sessionId"]

    def call(self, path, method="POST", **body):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as http:
            http.request(
                method, self.session + path, json.dumps(body) if method == "POST" else None
            )
            response = http.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def run(self, script, *args):
        return self.call("/execute/sync", script=script, args=args)

    def open(self, path):
        self.call("/url", url=self.url + path)
        self.run(NOTE_ERRORS)

    def resize(self, size=PHONE):
        toolbar = self.run("return outerHeight - innerHeight")
        self.call("/window/rect", width=size[0], height=size[1] + toolbar)
        until(lambda: self.run("return innerWidth") == size[0], f"a width of {size[0]}")

    def text(self, selector):
        """Of the first such element, if it is in sight."""
        script = "const e = document.querySelector(arguments[0]);"
        return self.run(f"{script} return e?.checkVisibility() ? e.innerText : ''", selector)

    def has(self, selector):
        return self.run("return !!document.querySelector(arguments[0])", selector)

    def sees(self, words, within="#table"):
        with suppress(AssertionError):
            until(lambda: words in self.text(within), words)
        assert words in self.text(within), (self.text("body"), self.run("return errors"))

    def press(self, selector, words, *then):
        x, y = until(lambda: self.run(FIND, selector, words), f"{selector} {words}")
        self._point({"type": "pointerMove", "x": x, "y": y}, DOWN, *then)

    def tap(self, words, selector="button, summary, a"):
        self.press(selector, words, UP)

    def type(self, text):
        keys = [{"type": way, "value": key} for key in text for way in ("keyDown", "keyUp")]
        self.call("/actions", actions=[{"type": "key", "id": "keys", "actions": keys}])

    @contextmanager
    def holding(self):
        assert not self.text("[data-secret]")
        self.press("[data-hold]", "")
        yield until(lambda: self.text("[data-secret]"), "the secret")
        self._point(UP)
        until(lambda: not self.text("[data-secret]"), "the secret to be hidden")

    def looks_right(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            picture = base64.b64decode(self.call("/screenshot", "GET"))
            (Path(folder) / f"webkit-{name}.png").write_bytes(picture)
        self.faults += [f"{name}: {fault}" for fault in self.run(f"return ({LAYOUT_FAULTS})()")]

    def _point(self, *actions):
        self.call("/actions", actions=[{"type": "pointer", "id": "thumb", "actions": actions}])
