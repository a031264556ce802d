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
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_HAS_DRAWN = "revision => window.simcordPreview.ready && window.simcordPreview.publishedRevision >= revision"


class Refused(Exception):
    """The demo did not carry out an action."""


class Demo:
    def __init__(self, page):
        self.page = page

    @property
    def last(self):
        """The last message that has buttons."""
        return self.page.locator("#channel-message-list > :has(.component-button)").last

    def pinned_last(self):
        """The message that is last now, whatever comes after it."""
        message_id = self.last.get_attribute("data-message-id")
        return self.page.locator(f'#channel-message-list > [data-message-id="{message_id}"]')

    def command(self, name):
        box = self.page.locator("#channel-composer-input")
        box.fill(f"/{name}")
        self.page.get_by_role("option").filter(has_text=name).first.click()
        self.page.wait_for_timeout(700)  # Its first option's suggestions load.
        self._act(self.page.get_by_role("button", name=re.compile("^(Send|Run)")).last.click, "run_command")

    def button(self, label, message=None):
        """Matches only a button that the bot has enabled."""
        buttons = (message or self.last).get_by_role("button", name=label, exact=True)
        return buttons.and_(self.page.locator(":enabled"))

    def press(self, label, message=None):
        self._act(self.button(label, message).click, "click")

    def has_button(self, label, message=None):
        return self.button(label, message).count() > 0

    def reach_a_decision(self):
        """The deal is real, so a hand may end at once or ask about insurance."""
        while not self.has_button("Stay"):
            self.press("No insurance" if self.has_button("No insurance") else "Deal")

    def become(self, name):
        self._act(lambda: self.page.locator("#viewer-picker").select_option(label=name), "viewer")

    def _act(self, action, kind):
        def is_its_answer(response):
            return response.url.endswith("/api/action") and response.request.post_data_json["kind"] == kind

        with self.page.expect_response(is_its_answer) as answer:
            action()
        if not answer.value.ok:  # The page never reads such a body, so waiting for it would hang.
            raise Refused(f"HTTP {answer.value.status}, which locks the page")
        receipt = answer.value.json()
        if receipt.get("settlement") != "settled" or receipt["acknowledgement"] == "unacknowledged":
            raise Refused(receipt)
        self.page.wait_for_function(_HAS_DRAWN, arg=receipt["revision"])
        expect(self.page.locator("#preview-app")).to_have_attribute("aria-busy", "false", timeout=30_000)


@contextmanager
def open_demo(folder, *, width=900, height=1000, language="en", **environment):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser", "--language", language]
    with subprocess.Popen(
        command, cwd=folder, env=os.environ | environment, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
                page = browser.new_page(viewport={"width": width, "height": height})
                page.goto(url)
                expect(page.locator("#channel-message-list")).to_contain_text("Ann", timeout=30_000)
                page.wait_for_function(_HAS_DRAWN, arg=0)
                yield Demo(page)
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0
