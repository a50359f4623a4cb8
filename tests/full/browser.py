"""Headless Chromium, through the few WebDriver calls that the tests need."""
import json
import os
import re
import shutil
import subprocess
import urllib.request

KEYS = {"left": "\ue012", "up": "\ue013", "right": "\ue014", "down": "\ue015",
        "home": "\ue011", "end": "\ue010"}


def is_installed():
    return bool(shutil.which("chromium") and shutil.which("chromedriver"))


class Browser:
    def __init__(self):
        self.driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE,
                                       text=True)
        try:
            self.address = f"http://127.0.0.1:{self.read_port()}"
            self.address += "/session/" + self.start_session()
        except BaseException:
            self.stop_driver()
            raise

    def read_port(self):
        for line in self.driver.stdout:
            if match := re.search(r"successfully on port (\d+)", line):
                return match[1]
        raise RuntimeError("chromedriver did not start")

    def start_session(self):
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                 "--disable-background-networking", "--disable-component-update", "--disable-sync",
                 "--window-size=1280,900"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")  # Chromium refuses to start as root without it
        options = {"goog:chromeOptions": {"binary": shutil.which("chromium"), "args": flags}}
        return self.call("/session", {"capabilities": {"alwaysMatch": options}})["sessionId"]

    def call(self, path, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.address + path, data, method=method)
        without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with without_proxy.open(request, timeout=120) as response:
            return json.load(response)["value"]

    def open(self, path):
        self.call("/url", {"url": path.as_uri()})

    def press(self, *keys):
        strokes = [{"type": stroke, "value": KEYS.get(key, key)}
                   for key in keys for stroke in ("keyDown", "keyUp")]
        self.call("/actions", {"actions": [{"type": "key", "id": "keyboard", "actions": strokes}]})

    def click(self, selector):
        found = self.call("/element", {"using": "css selector", "value": selector})
        self.call(f"/element/{next(iter(found.values()))}/click", {})

    def evaluate(self, expression, *arguments):
        return self.call("/execute/sync", {"script": f"return {expression}", "args": arguments})

    def texts(self, selector):
        return self.evaluate("[...document.querySelectorAll(arguments[0])].map(e => e.textContent)",
                             selector)

    def close(self):
        try:
            self.call("", method="DELETE")
        finally:
            self.stop_driver()

    def stop_driver(self):
        self.driver.terminate()
        self.driver.wait()
        self.driver.stdout.close()
