"""Headless Chromium, driven through the DevTools protocol over a pair of pipes."""

import json
import os
import select
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

import pytest

needs_chromium = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --remote-debugging-pipe"
)
PHONE, DESKTOP = 360, 1100
PATIENCE = 120


class Tab:
    """One page, and the `events` that it has caused since it was opened."""

    def __init__(self, process):
        self._process, self._numbers, self._unread, self._session = process, count(), b"", {}
        self.events = []
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def call(self, method, **params):
        number = next(self._numbers)
        message = {"id": number, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        while (reply := self._receive()).get("id") != number:
            self.events.append(reply)
        assert "error" not in reply, reply
        return reply["result"]

    def _receive(self):
        while b"\0" not in self._unread:
            assert select.select([self._process.stdout], [], [], PATIENCE)[0], "Chromium is silent"
            more = self._process.stdout.read(1 << 20)
            assert more, "Chromium has quit"
            self._unread += more
        message, _, self._unread = self._unread.partition(b"\0")
        return json.loads(message)

    def open(self, path, fragment="", width=DESKTOP):
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": width == PHONE}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        for url in ("about:blank", path.as_uri() + fragment):
            self._load("Page.navigate", url=url)

    def reload(self):
        self._load("Page.reload")

    def _load(self, method, **params):
        self.events.clear()
        self.call(method, **params)
        while not self._seen("Page.loadEventFired"):
            self.events.append(self._receive())

    def go(self, steps):
        """Back or forward, within the page."""
        self.value(f"new Promise(done => (onpopstate = () => done(), history.go({steps})))")

    def fill_in(self, field, value):
        self.value(f"form.elements.{field}.value = {json.dumps(value)}")
        self.value(f"form.elements.{field}.dispatchEvent(new Event('input', {{bubbles: true}}))")

    def value(self, script):
        reply = self.call(
            "Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def _seen(self, *methods):
        return [event["params"] for event in self.events if event.get("method") in methods]

    def console(self):
        return self._seen("Runtime.consoleAPICalled", "Runtime.exceptionThrown", "Log.entryAdded")

    def requests(self):
        urls = (event["request"]["url"] for event in self._seen("Network.requestWillBeSent"))
        return [url for url in urls if not url.startswith("data:")]

    def unfold(self):
        self.value("document.querySelectorAll('details').forEach(each => each.open = true)")

    def too_wide(self, selector):
        """The elements that would have to be scrolled sideways, with everything unfolded."""
        self.unfold()
        return self.value(
            f"[...document.querySelectorAll('{selector}')]"
            ".filter(each => each.scrollWidth > each.clientWidth).map(e => e.id || e.tagName)"
        )


@contextmanager
def chromium(profile):
    flags = [*FLAGS.split(), f"--user-data-dir={profile}", *["--no-sandbox"] * (os.geteuid() == 0)]
    # Chromium reads the protocol from descriptor 3, and writes it to 4.
    command = ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *flags]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(command, **pipes) as process:
        try:
            yield Tab(process)
        finally:
            process.terminate()
