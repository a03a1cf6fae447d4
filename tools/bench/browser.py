"""The browser version on a 390×844 phone at three pixels to the point: download, start and frame times.

python -m tools.bench.browser [SITE]      SITE is a build; without one, it builds on Pyodide
"""

import json
import os
import sys
import tempfile
from bisect import bisect
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from games import registry
from huddle.room import actions
from tests.browser import duel
from tests.browser.laptop import Laptop
from tests.servers import huddle_relay
from tools.browser import builder
from tools.browser.phone import NAME, Phone, chromium, handset

STARTS = 3
DENSITY = 3

# A frame is input, network, rules, drawing and the copy to the canvas. Those that paint nothing are left out.
_MARK_PAINTING = """{
  const canvas = CanvasRenderingContext2D.prototype, put = canvas.putImageData;
  canvas.putImageData = function (...given) { console.timeStamp("painted"); put.apply(this, given); };
}"""
_LOADED = """() => {
  const first = performance.getEntriesByName("first frame")[0].startTime;
  const files = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")];
  const bytes = some => some.reduce((sum, file) => sum + file.transferSize, 0);
  return [first / 1000, bytes(files.filter(file => file.startTime < first)) / 1e6, bytes(files) / 1e6];
}"""


def _start(context, url):
    """Seconds to the first frame, of CPU and by the clock, then the megabytes before it and in all."""
    phone = Phone(context)
    phone.devtools.send("Performance.enable")
    phone.page.goto(url, wait_until="commit")
    phone.page.wait_for_selector("#door[hidden]", state="attached")
    metrics = phone.devtools.send("Performance.getMetrics")["metrics"]
    cpu = next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")
    phone.until(lambda: phone.python("app.complete"))
    figures = phone.page.evaluate(_LOADED)
    phone.page.close()
    return cpu, *figures


def marked_frames(trace):
    """Milliseconds by the clock and of CPU, for each frame that called `console.timeStamp`."""
    events = json.loads(trace)["traceEvents"]
    marks = sorted(event["ts"] for event in events if event["name"] == "TimeStamp")
    frames = (event for event in events if event["name"] == "FireAnimationFrame" and "tdur" in event)
    return [
        (frame["dur"] / 1000, frame["tdur"] / 1000)
        for frame in frames
        if bisect(marks, frame["ts"]) < bisect(marks, frame["ts"] + frame["dur"])
    ]


def _frames(browser, relay, folder):
    with Laptop(folder, relay) as laptop, handset(browser, DENSITY) as context:
        phone, times = Phone(context, laptop.frame), {}
        phone.page.add_init_script(_MARK_PAINTING)
        phone.join(laptop.link, "Pia")
        phone.pause(3)
        for key in registry.KEYS:
            browser.start_tracing(page=phone.page, categories=["devtools.timeline"])
            duel.play(laptop, phone, key)
            laptop.do(actions.EndRound())
            phone.find("Other games")
            phone.pause(2)
            times[key] = marked_frames(browser.stop_tracing())
        return times


@contextmanager
def serving(site=None):
    """A `huddle relay` that serves the site, or one built on Pyodide."""
    with tempfile.TemporaryDirectory() as scratch:
        if site is None:
            builder().build(site := Path(scratch, "site"))
        with huddle_relay(env=os.environ | {"HUDDLE_SITE": str(site)}) as relay:
            yield relay


def rows(site: Path | None = None) -> list[tuple[str, str, str, str]]:
    """(measure, ours, peer, target), best taken on an idle machine. A start is the median of three."""
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    with tempfile.TemporaryDirectory() as folder, serving(site) as relay, chromium() as browser:
        starts = []
        for _ in range(STARTS):
            with handset(browser, DENSITY) as context:
                starts.append([_start(context, f"http://{NAME}:{relay.port}/") for _ in ("cold", "cached")])
        times = _frames(browser, relay, Path(folder))
    (cold_cpu, cold, first, whole), (cached_cpu, cached, _, again) = np.median(starts, axis=0)
    table = [
        ("Download before the first frame", f"{first:.2f} MB", "", "9 MB"),
        ("Download with all seven games", f"{whole:.2f} MB", "", ""),
        ("Download on a second visit", f"{again:.2f} MB", "", ""),
        ("First usable frame, cold", f"{cold:.2f} s ({cold_cpu:.2f} of CPU)", "", "3 s"),
        ("First usable frame, cached", f"{cached:.2f} s ({cached_cpu:.2f} of CPU)", "", ""),
    ]
    for key, frames in (times | {"all games": np.concatenate(list(times.values()))}).items():
        clock, cpu = np.percentile(frames, 95, axis=0)
        table.append((f"Frame p95, {key}", f"{clock:.1f} ms ({cpu:.1f} of CPU)", "", "16 ms"))
    return table


if __name__ == "__main__":
    for row in rows(*map(Path, sys.argv[1:2])):
        print("{:36}{:36}{:4}{}".format(*row))
