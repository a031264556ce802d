"""Photographs of messages at a phone's width, as simcord's preview page draws them.

simcord's own screenshots load the page and 30 MB of fonts for each. So each message is captured as data, and one page
then draws them all.
"""

import io
import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from typing import NamedTuple

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.harness.browser import CHROMIUM, OFFLINE

PHONE_WIDTH, PHONE_HEIGHT = 360, 640
_TALLEST = 1_200
_PAGE = files("simcord.preview") / "static"
_HAS_DRAWN = "n => window.simcordPreview?.ready && window.simcordPreview.publishedRevision === n"


class Capture(NamedTuple):
    caption: str
    snapshot: dict
    assets: dict[str, bytes]


async def capture(caption, env, message, viewer, channel, locale):
    async with env.preview(channel, viewers=[viewer], width=PHONE_WIDTH, height=_TALLEST, locale=locale) as preview:
        await preview.show(message)
        snapshot = await preview.snapshot()
        pictures = {key: asset for key, asset in snapshot["assets"].items() if asset["contentType"] != "text/csv"}
        available = [key for key, asset in pictures.items() if asset["available"]]
        assets = {key: (await preview._prepare_asset("python", key))[1] for key in available}
        return Capture(caption, await preview.snapshot(), assets)


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, answers, *args):
        self._answers = answers
        super().__init__(*args, directory=str(_PAGE))

    def do_GET(self):
        path = self.path.partition("?")[0]
        if (body := self._answers.get(path)) is None:
            super().do_GET()
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/javascript" if path.endswith(".js") else "image/png")
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET  # noqa: N815

    def log_message(self, *_):
        pass


def photograph(captures):
    """Yields each caption with its picture."""
    answers = {"/app.js": (_PAGE / "app.js").read_bytes() + b"\nwindow.install = installSnapshot;"}
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, answers)) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[*OFFLINE, "--disable-gpu"])
        page = browser.new_page(viewport={"width": PHONE_WIDTH, "height": _TALLEST}, reduced_motion="reduce")
        page.set_default_timeout(90_000)
        for number, (caption, snapshot, assets) in enumerate(captures, 1):
            context = snapshot["context"] | {"id": "capture_sheet", "generation": number}
            text = json.dumps(snapshot | {"context": context, "botGeneration": number, "publishedRevision": number})
            for key, body in assets.items():  # The page keeps assets by id, and two previews may use the same.
                text = text.replace(json.dumps(key), json.dumps(f"{key}-{number}"))
                answers[f"/api/assets/{key}-{number}"] = body
            answers["/api/pages"] = answers["/api/state"] = text.encode()
            if number == 1:
                page.goto(f"http://127.0.0.1:{server.server_port}/#sheet", wait_until="domcontentloaded")
            else:
                page.evaluate("text => window.install(JSON.parse(text), true)", text)
            page.wait_for_function(_HAS_DRAWN, arg=number, polling=100)
            picture = page.screenshot(clip=page.locator("#focused-content").bounding_box())
            yield caption, Image.open(io.BytesIO(picture)).convert("RGB")
        server.shutdown()
