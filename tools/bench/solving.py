"""Odds with cold caches, beside icepool in the same interpreter."""

import json
import shutil
from pathlib import Path

import icepool
from playwright.sync_api import Page

from .rig import Rig, python

_LOAD = """
import sys, js
for name in ("icepool.zip", "runtime-stock/pyodide/python_stdlib.zip", "peers.py", "questions.py"):
    with open(f"/tmp/{name.split('/')[-1]}", "wb") as file:
        file.write((await (await js.fetch(f"/{name}")).arrayBuffer()).to_bytes())
sys.path += ["/tmp", "/tmp/icepool.zip", "/tmp/python_stdlib.zip"]
import peers, questions
questions.names()
"""


def _measure(page: Page, name: str) -> list[float]:
    figures: list[float] = json.loads(python(page, f"questions.measure({name!r})"))
    return figures


def run(rig: Rig) -> None:
    shutil.make_archive(
        str(rig.folder / "icepool"), "zip", Path(icepool.__file__).parent.parent, "icepool"
    )
    for name in ("peers.py", "questions.py"):
        shutil.copy(Path(__file__).with_name(name), rig.folder)
    page = rig.holding({}, "#d6/log")
    for name in json.loads(python(page, _LOAD)):
        ours, peer, _ = _measure(page, name)
        figure = f"{ours:.1f} ms; icepool {peer:.0f} ms, {peer / ours:.1f} ×"
        rig.line(name, figure, "10 ×, or under 15 ms", ours < 15 or peer >= 10 * ours)
    took = _measure(page, "route")[0]
    rig.line(
        "Safest route, 30 × 30, every square under fire", f"{took:.0f} ms", "100 ms", took <= 100
    )
    for what, usual in (("path", 10), ("rounds", 30)):
        small, large = (_measure(page, f"{what} {size}") for size in (usual, 10 * usual))
        time, memory = large[0] / small[0], large[2] / small[2]
        figure = f"time {time:.1f} ×, memory {memory:.1f} ×"
        rig.line(
            f"Ten times the {what}, {usual} to {10 * usual}",
            figure,
            "10 ×",
            max(time, memory) <= 10,
        )
