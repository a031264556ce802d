import pytest
from playwright.sync_api import expect

from tests.browser import CHROMIUM, open_demo


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH")
def test_a_hand_and_a_shared_table_in_the_browser(tmp_path):
    with open_demo(tmp_path, BLACKJACK_DB=str(tmp_path / "host.db")) as demo:
        demo.reach_a_decision()
        demo.press("Stay")
        expect(demo.last).to_contain_text("Score: you")
        expect(demo.last.locator("figure img")).to_have_js_property("naturalWidth", 640)

        demo.command("blackjack table")
        demo.become("Ben")
        demo.press("Join")
        expect(demo.last).to_contain_text("2 of 7 seats taken")
    assert list(tmp_path.iterdir()) == []
