"""Typing and acting, in small fights and in large."""

from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from .fights import records
from .rig import Rig, python, timed, typical

_FIELDS = {
    "d6": ("[name$='.damage']", ["4D", "4D+1", "4D+2", "5D+1", "5D+2", "6D", "6D+1"]),
    "d6/suppress": ("[name$='.damage']", ["4D", "4D+1", "4D+2", "5D+1", "5D+2", "6D", "6D+1"]),
    "exodus": ("[name$='.characteristic']", ["1", "2", "4", "5", "6", "7", "8"]),
    "aftermath": ("[name$='.bdg']", ["4", "6", "7", "8", "9", "11", "12"]),
    "equestria": ("[name$='.damage']", ["3d6", "4d6", "5d6", "3d8", "4d8", "6d8", "4d10"]),
}
_PAINTED = {
    "draft/bench": '{"suppress.zone": "3,2 4,2", "suppress.path": "2,2 3,2 4,2 5,2"}',
}


def _action(page: Page) -> float:
    times = []
    for _ in range(9):
        times.append(timed(page, "[data-do=Roll]"))
        page.wait_for_timeout(450)
    return median(times)


def _private_megabytes(rig: Rig) -> float | None:
    """What the tab's process holds that no other shares. Only Linux tells."""
    assert rig.context.browser
    processes = rig.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    sizes = []
    for process in processes["processInfo"]:
        path = Path(f"/proc/{process['id']}/smaps_rollup")
        if process["type"] == "renderer" and path.exists():
            lines = (line.split() for line in path.read_text().splitlines())
            sizes.append(sum(int(line[1]) for line in lines if line[0] == "Private_Dirty:") / 1000)
    return max(sizes, default=None)


def run(rig: Rig) -> None:
    for slowdown in (1, 4):
        for address, (field, values) in _FIELDS.items():
            held = records(0) | _PAINTED if "suppress" in address else {}
            took = typical(rig.holding(held, f"#{address}", slowdown), field, values)
            if slowdown == 1:
                rig.line(f"Field to repaint, #{address}", f"{took:.0f} ms", "50 ms", took <= 50)
            else:
                rig.line(f"Field to repaint, #{address}, CPU slowed 4 ×", f"{took:.0f} ms")
    times, blocks = {}, {}
    for size in ((2, 0), (10, 200), (100, 2000)):
        page = rig.holding(records(*size), "#d6")
        times[size], blocks[size] = (
            _action(page),
            int(python(page, "import gc; len(gc.get_objects())")),
        )
    ratio = times[100, 2000] / times[2, 0]
    figure = f"{times[100, 2000]:.0f} ms against {times[2, 0]:.0f} ms, {ratio:.2f} ×"
    rig.line("An action: 2,000 actions and 100 combatants", figure, "1.5 ×", ratio <= 1.5)
    time, memory = (of[100, 2000] / of[10, 200] for of in (times, blocks))
    rig.line(
        "Ten times the roster and log",
        f"time {time:.1f} ×, memory {memory:.1f} ×",
        "10 ×",
        max(time, memory) <= 10,
    )
    page.locator("[name='attack.kind'][value=volley]").check()
    page.locator("[name$='.dodges']").check()
    page.locator("[name$='.group']").check()
    page.wait_for_function("() => !document.querySelector('#odds .busy')")
    assert page.workers, "That volley was meant to need the worker."
    rig.context.new_cdp_session(page).send("HeapProfiler.collectGarbage")
    page.wait_for_timeout(3000)
    if used := _private_megabytes(rig):
        rig.line("Memory in that fight, with the worker", f"{used:.0f} MB", "200 MB", used < 200)
