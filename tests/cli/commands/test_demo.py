import pytest
from playwright.sync_api import expect

from tests.harness.browser import CHROMIUM, open_demo


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH")
def test_a_hand_and_a_shared_table_in_the_browser(tmp_path):
    with open_demo(tmp_path, BLACKJACK_DB=str(tmp_path / "host.db"), width=360, height=640) as demo:
        expect(demo.page.get_by_text("Type /blackjack in the box below", exact=True)).to_be_in_viewport(ratio=1)
        expect(demo.last.get_by_text("Your move", exact=True)).to_be_in_viewport(ratio=1)
        expect(demo.last).to_contain_text("Bet 10 · 990 chips")
        expect(demo.button("Hit")).to_be_in_viewport(ratio=1)
        demo.press("Stay")
        expect(demo.last).to_contain_text("chips · You")
        expect(demo.last.locator("figure img")).to_have_js_property("naturalWidth", 640)

        demo.command("blackjack table")
        demo.become("Ben")
        demo.press("Join")
        expect(demo.last).to_contain_text("2 of 7 seats taken")
    assert list(tmp_path.iterdir()) == []
