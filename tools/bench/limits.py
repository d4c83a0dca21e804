"""Input at each stated limit: how long its answer takes, and the longest that the page is held."""

import json
from collections.abc import Callable
from time import perf_counter

from playwright.sync_api import Page

from firefight.fight.parcel import LARGEST_IMPORT, Packed, Parcel, write_parcel
from firefight.fight.table import Writes

from .fights import d6_fight, records
from .rig import Rig, timed

_WATCH = """() => {
  window.longest = 0;
  new PerformanceObserver((tasks) => {
    for (const task of tasks.getEntries()) longest = Math.max(longest, task.duration);
  }).observe({ type: "longtask" });
}"""
_FROZEN_MS = 1000


def _report(rig: Rig, page: Page, what: str, do: Callable[[], object]) -> None:
    page.evaluate(_WATCH)
    began = perf_counter()
    do()
    took = perf_counter() - began
    page.wait_for_timeout(300)
    held = max(50, page.evaluate("longest"))
    rig.line(
        what, f"{took:.1f} s; page held {held:.0f} ms at most", "held under 1 s", held < _FROZEN_MS
    )


def _with_draft(held: Writes, **draft: str) -> Writes:
    return held | {
        "draft/bench": json.dumps({f"suppress.{name}": text for name, text in draft.items()})
    }


def _type(page: Page, *entries: tuple[str, str]) -> Callable[[], object]:
    def do() -> None:
        for name, value in entries:
            timed(page, f"[name$='{name}']", value)
        assert page.locator("#odds .headline").count(), page.locator("#odds").inner_text()

    return do


def _largest_backup() -> bytes:
    table = d6_fight(10, 10)
    log = tuple(step.entry for number in range(1, 10) if (step := table.step(number)))

    def backup(copies: int) -> bytes:
        return write_parcel(
            Parcel("backup", (Packed("large", table.game, table.fight, log * copies),))
        ).encode()

    return backup((LARGEST_IMPORT - len(backup(0))) // (len(backup(2)) - len(backup(1))))


def run(rig: Rig) -> None:
    page = rig.holding({}, "#d6")
    _report(
        rig,
        page,
        "50 dice in each D6 pool",
        _type(page, (".skill", "49D"), (".damage", "50D"), (".strength", "49D")),
    )
    page = rig.holding({}, "#exodus")
    _report(
        rig, page, "40 narrative dice", _type(page, (".skill", "20"), (".characteristic", "37"))
    )
    page = rig.holding({}, "#aftermath")
    page.locator("[value=FA]").check()
    page.get_by_role("button", name="Strength, phases").click()
    long_burst = (
        (".loaded", "1000"),
        (".strength", "200"),
        (".bdg", "1"),
        (".skill", "500"),
        (".rounds", "1000"),
    )
    _report(rig, page, "1,000 rounds in one Aftermath burst", _type(page, *long_burst))
    _report(rig, page, "  and rolling it", lambda: _roll(page))
    zone = " ".join(f"{x},{y}" for x in range(27, 32) for y in range(60))
    page = rig.holding(
        _with_draft(records(0, grid=60), zone=zone, ends="0,0 59,59"), "#d6/suppress"
    )
    _report(rig, page, "A route over 60 × 60, under 1,000 rounds", _route(page))
    page = rig.holding(records(200), "#d6")
    _report(
        rig,
        page,
        "200 combatants: a volley's odds",
        lambda: timed(page, "[name='attack.kind'][value=volley]"),
    )
    _report(rig, page, "  and rolling it", lambda: _roll(page))
    _report(rig, page, "  the roster", lambda: timed(page, "#tabs [href$=roster]"))
    page, file = rig.holding({}, "#d6/table"), rig.folder / "largest.json"
    file.write_bytes(_largest_backup())
    _report(rig, page, "A 50 MB import", lambda: _import(page, str(file)))
    _report(rig, page, "  and backing it up", lambda: _back_up(page))


def _route(page: Page) -> Callable[[], object]:
    def do() -> None:
        timed(page, "[name$='.speed']", "90")
        timed(page, "[name$='.rounds']", "1000")
        page.locator("#odds .headline").wait_for()

    return do


def _roll(page: Page) -> None:
    timed(page, "[data-do=Roll]")
    while page.locator("#sheet[open]").count():
        page.wait_for_timeout(450)
        timed(page, "#sheet .primary")


def _import(page: Page, path: str) -> None:
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Restore a backup file").click()
    chooser.value.set_files(path)
    page.get_by_role("button", name="Import", exact=True).click()
    page.locator("#form .roster").wait_for()
    page.wait_for_timeout(5000)


def _back_up(page: Page) -> None:
    page.locator("#tabs [href$=table]").click()
    with page.expect_download():
        page.get_by_role("button", name="Save a backup file").click()
