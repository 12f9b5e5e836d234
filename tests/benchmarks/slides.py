"""How soon an exported slider answers a key press, on the first visit to each position.

Run `python -m tests.benchmarks.slides DIR` on a folder that `labcode export` wrote.
"""

import sys
from pathlib import Path

import numpy as np

from tests.support.browser import chromium, offline_page

# A message posted from an animation frame arrives once that frame has been painted.
STOPWATCH = """() => addEventListener("keydown", event => {
    window.answered = new Promise(done => requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => done(performance.now() - event.timeStamp);
        channel.port2.postMessage(null);
    }));
}, true)"""


def response_times(page):
    for slider in page.locator("[type=range]").all():
        slider.evaluate("""slider => {
            const section = slider.closest("section");
            if (section) location.hash = [...section.parentNode.children].indexOf(section) + 1;
        }""")
        slider.fill("0")
        for _ in range(int(slider.get_attribute("max"))):
            page.wait_for_timeout(50)
            page.keyboard.press("ArrowRight")
            yield page.evaluate("window.answered")


def main(folder):
    print(f"{'Page':<46}{'MB':>6}{'Moves':>7}{'Median ms':>11}{'95% ms':>8}")
    with chromium() as browser:
        for path in sorted(folder.rglob("[0-9]*.html")):
            page = offline_page(browser, 1920, 1080)
            page.goto(path.as_uri())
            page.evaluate(STOPWATCH)
            times = list(response_times(page))
            median, slow = np.percentile(times, [50, 95])
            size = path.stat().st_size / 1e6
            print(f"{path.name:<46}{size:>6.1f}{len(times):>7}{median:>11.0f}{slow:>8.0f}")
            page.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
