"""The demo as a real process, in headless Chromium."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class Demo:
    def __init__(self, page):
        self.page = page

    @property
    def last(self):
        return self.page.locator("#channel-message-list > *").last

    def command(self, name):
        box = self.page.locator("#channel-composer-input")
        box.fill(f"/{name}")
        self.page.get_by_role("option").filter(has_text=name).first.click()
        self.page.wait_for_timeout(700)  # Its first option's suggestions load.
        self._act(self.page.get_by_role("button", name=re.compile("^(Send|Run)")).last.click)

    def press(self, label):
        self._act(self.last.get_by_role("button", name=label, exact=True).click)

    def has_button(self, label):
        return self.last.get_by_role("button", name=label, exact=True).count() > 0

    def reach_a_decision(self):
        """The deal is real, so the first hand may end at once or ask about insurance."""
        while not self.has_button("Stay"):
            self.press("No insurance" if self.has_button("No insurance") else "Deal again")

    def become(self, name):
        self._act(lambda: self.page.locator("#viewer-picker").select_option(label=name))

    def _act(self, action):
        with self.page.expect_response(lambda response: response.url.endswith("/api/action")):
            action()
        self.page.wait_for_timeout(400)
        expect(self.page.locator("#preview-app")).to_have_attribute("aria-busy", "false")


@contextmanager
def open_demo(folder, *, width=900, height=1000, **environment):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    with subprocess.Popen(
        command, cwd=folder, env=os.environ | environment, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
                page = browser.new_page(viewport={"width": width, "height": height})
                page.goto(url)
                expect(page.locator("#channel-message-list")).to_contain_text("Dealer", timeout=30_000)
                yield Demo(page)
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0
