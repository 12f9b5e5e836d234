"""Lab 00 in a real JupyterLab, as a student meets it, with the network off."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import chromium, jupyterlab, offline_page, open_notebook, run_all

expect.set_options(timeout=60_000)
HOLD_MESSAGES = """() => {
    const send = WebSocket.prototype.send, held = [];
    WebSocket.prototype.send = function (data) { held.push([this, data]) };
    window.release = () => {
        WebSocket.prototype.send = send;
        held.forEach(([socket, data]) => socket.send(data));
    };
}"""


def difference(*screenshots):
    first, second = (np.asarray(Image.open(io.BytesIO(png)), float) for png in screenshots)
    return np.mean(np.abs(first - second) > 100)


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("é lab")
    with chromium() as browser, jupyterlab(folder) as address:
        page = offline_page(browser)
        open_notebook(page, address("00_start_here.ipynb"))
        run_all(page)
        yield page
        assert page.blocked == []


def test_the_keyboard_moves_a_slider_and_the_page_holds_still(page):
    explorer = page.locator(".lc-explorer")
    picture, handle = explorer.locator("img").first, explorer.locator(".noUi-handle")
    explorer.scroll_into_view_if_needed()
    handle.focus()
    expect(picture).to_have_js_property("naturalWidth", 1760)
    before, box = picture.screenshot(), explorer.bounding_box()
    page.keyboard.press("ArrowRight")
    expect(explorer).to_contain_text("Order 1: training MSE 0.07333")
    page.keyboard.press("ArrowRight")
    expect(explorer).to_contain_text("Order 2: training MSE 0.04261")
    assert picture.screenshot() != before and explorer.bounding_box() == box
    expect(explorer.get_by_role("img", name="Winning pace")).to_have_count(1)


def test_the_next_frame_needs_no_kernel_and_is_the_right_one(page):
    explorer = page.locator(".lc-explorer")
    screen, shown = explorer.locator(".lc-screen"), explorer.locator(".lc-waiting:visible")
    for key, index in [("ArrowRight", 1), ("ArrowLeft", -1)]:
        handle = explorer.locator(".noUi-handle")
        target = round(float(handle.get_attribute("aria-valuenow"))) + index
        explorer.locator(f".lc-at-order-{target}").wait_for(state="attached")
        before = screen.screenshot()
        page.evaluate(HOLD_MESSAGES)
        handle.press(key)
        expect(shown).to_have_count(1)
        early = screen.screenshot()
        page.evaluate("window.release()")
        expect(explorer).to_contain_text(f"Order {target}:")
        explorer.locator(f".lc-at-order-{target + 1}").wait_for(state="attached")
        explorer.locator(f".lc-at-order-{target - 1}").wait_for(state="attached")
        expect(shown).to_have_count(0)
        assert difference(early, screen.screenshot()) < difference(early, before) / 4


def test_the_play_button_steps_to_the_end(page):
    explorer = page.locator(".lc-explorer")
    explorer.locator(".widget-play button").first.click()
    expect(explorer).to_contain_text("Order 6: training MSE 0.03224")


def test_an_option_explains_itself_only_once_chosen(page):
    why = page.get_by_text("Part of each result is luck")
    expect(why).to_be_hidden()
    page.locator("summary", has_text="closer to the past").focus()
    page.keyboard.press("Enter")
    expect(why).to_be_visible()


@pytest.mark.parametrize(
    ("answer", "said"), [("max", "Not yet: the slowest pace"), ("min", "Correct. That is Beijing")]
)
def test_a_check_answers(page, answer, said):
    cell = page.locator(".jp-CodeCell", has_text="fastest_pace = ")
    cell.scroll_into_view_if_needed()
    cell.locator(".cm-content").fill(f"fastest_pace = data.y.{answer}()")
    page.keyboard.press("Shift+Enter")
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".lc-card", has_text=said)).to_be_visible()
