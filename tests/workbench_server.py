"""`kg2text serve` as a process of its own, and a browser to look at it."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
import requests

needs_browser = pytest.mark.skipif(not shutil.which("chromedriver"), reason="needs Chromium and chromedriver")


class Bench:
    def __init__(self, address):
        self.address, (self.root, self.token) = address, address.split("/?token=")
        self.http = requests.Session()
        self.http.trust_env = False  # No proxy may come between.

    def get(self, path, headers=None, **fields):
        return self.http.get(self.root + path, params={"token": self.token, **fields}, headers=headers)

    def post(self, path, /, **fields):
        return self.http.post(f"{self.root}/api/{path}", json=fields, headers={"Authorization": f"Bearer {self.token}"})

    def review(self, **query):
        for _ in range(600):
            if (page := self.post("review", start=0, **query).json())["is_whole"]:
                return page
            time.sleep(0.05)
        raise TimeoutError


@contextmanager
def served(folder, *arguments):
    command = [sys.executable, "-m", "kg2text", "serve", *map(str, arguments), "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield Bench(process.stdout.readline().strip())
        finally:
            process.send_signal(signal.SIGINT)
            errors = process.communicate(timeout=30)[1]
    assert "Traceback" not in errors, errors


def chromium(width=1400, height=900, downloads=None):
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    for flag in (
        "headless",
        "disable-background-networking",
        "disable-component-update",
        "no-first-run",
        "no-proxy-server",
    ):
        options.add_argument(f"--{flag}")
    options.add_argument(f"--window-size={width},{height}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium does not start as root with it.
    if downloads:
        options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))
