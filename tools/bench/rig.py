"""A browser with a disk cache, a server with our site and a stock one, and the report's lines."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import BrowserContext, Page, sync_playwright

from ..browsers import chromium
from ..server import serving
from ..site import NPM, ROOT

_STOCK = """<!doctype html><title>Stock</title>
<script type="module" src="pyscript/core.js"></script>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
import js
js.performance.mark("firefight-ready")
</script>"""
_READY = '() => performance.getEntriesByName("firefight-ready").length'
_FILL = """async (records) => {
  const opening = indexedDB.open(firefight.name);
  await new Promise((done) => (opening.onsuccess = done));
  const transaction = opening.result.transaction("records", "readwrite");
  const store = transaction.objectStore("records");
  store.clear();
  for (const [key, text] of Object.entries(records)) store.put(text, key);
  await new Promise((done) => (transaction.oncomplete = done));
}"""
_TIMED = """async ([selector, value]) => {
  const control = document.querySelector(selector);
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const began = performance.now();
  if (value === null) control.click();
  else {
    control.value = value;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  do await painted();
  while (document.querySelector("#odds .busy"));
  return performance.now() - began;
}"""


class Rig:
    def __init__(self, context: BrowserContext, root: str, folder: Path) -> None:
        self.context, self.folder = context, folder
        # Under this name the server lets it be cached, as a CDN would.
        self.ours, self.stock = f"{root}firefight/", f"{root}runtime-stock/"
        self.version = context.browser.version if context.browser else ""
        self.missed: list[str] = []

    def open(self, address: str, slowdown: int = 1) -> Page:
        """A new tab, so that nothing is warm but the browser's caches."""
        page, old = self.context.new_page(), self.context.pages[:-1]
        for tab in old:
            tab.close()
        session = self.context.new_cdp_session(page)
        session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        page.goto(address)
        page.wait_for_function(_READY, polling=250)
        return page

    def holding(self, records: Mapping[str, str | None], fragment: str, slowdown: int = 1) -> Page:
        """Our app, opened on a device that holds just these records."""
        page = self.open(self.ours + "#d6/log")
        page.wait_for_function("() => firefight.offline == 'ready'")
        page.evaluate(_FILL, {key: text for key, text in records.items() if text})
        page = self.open(self.ours + fragment, slowdown)
        page.wait_for_timeout(700 * slowdown)
        return page

    def line(self, what: str, figure: str, budget: str = "", met: bool = True) -> None:
        verdict = f"{'ok  ' if met else 'MISS'} {budget}" if budget else ""
        print(f"  {what:<52}{figure:<40}{verdict}", flush=True)
        self.missed += [what] * (not met)


def timed(page: Page, selector: str, value: str | None = None) -> float:
    """Milliseconds from typing a value, or from a tap, to the frame that shows its odds."""
    return float(page.evaluate(_TIMED, [selector, value]))


def typical(page: Page, selector: str, values: list[str]) -> float:
    return median(timed(page, selector, value) for value in values)


def marks(page: Page) -> dict[str, float]:
    entries = "[...performance.getEntriesByType('mark'), ...performance.getEntriesByType('paint')]"
    return dict(page.evaluate(f"() => {entries}.map((entry) => [entry.name, entry.startTime])"))


def python(page: Page, source: str) -> str:
    """Run in the page's own interpreter."""
    run = """async (source) => {
      const pyodide = await (await import(firefight.assets + "interpreter.js")).loadPyodide();
      return String(await pyodide.runPythonAsync(source));
    }"""
    return str(page.evaluate(run, source))


@contextmanager
def rig() -> Iterator[Rig]:
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        host = Path(name, "host")
        shutil.copytree(ROOT / "dist", host / "firefight")
        shutil.copytree(NPM / "@pyscript/core/dist", host / "runtime-stock/pyscript")
        shutil.copytree(NPM / "pyodide", host / "runtime-stock/pyodide")
        (host / "runtime-stock/index.html").write_text(_STOCK)
        context = playwright.chromium.launch_persistent_context(
            Path(name, "profile"),
            executable_path=chromium(),
            viewport={"width": 390, "height": 844},
        )
        context.set_default_timeout(300_000)
        with serving(host) as root:
            yield Rig(context, root, host)
        context.close()
