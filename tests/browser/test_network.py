"""With the network cut at any file, the app is wholly old or wholly new, or says it is neither."""

import re
import shutil
import subprocess
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

import pytest
from playwright.sync_api import expect

from firefight.cli import SiteHandler
from tools.server import serving

ROOT = Path(__file__).parents[2]
FILES = sorted(
    str(path.relative_to(ROOT / "dist"))
    for path in (ROOT / "dist").rglob("*.*")
    if path.name != ".nojekyll"
)
SETTLED = """() => document.querySelector("#loading.bad")
  || (performance.getEntriesByName("firefight-ready").length && firefight.offline)"""
TRY_TO_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update().catch(() => {});
  while (registration.installing) await new Promise((done) => setTimeout(done, 20));
  return Boolean(registration.waiting);
}"""


@pytest.fixture
def host(tmp_path):
    """A server of its own, which drops the connection at any file whose path ends with `cut`."""

    class Cutting(SiteHandler):
        cut = ()

        def do_GET(self):  # noqa: N802 - the standard library's name
            if not self.path.endswith(self.cut):
                super().do_GET()

    shutil.copytree(ROOT / "dist", tmp_path / "site")
    with serving(tmp_path / "site", Cutting) as address:
        Cutting.address, Cutting.folder = address, tmp_path / "site"
        yield Cutting


@pytest.mark.parametrize("file", FILES, ids=lambda file: Path(file).name)
def test_a_first_load_cut_short_says_so_and_recovers(device, host, file):
    player, host.cut = device(host.address), (file,)
    player.page.goto(host.address)
    player.page.wait_for_function(SETTLED, timeout=90_000)
    expect(player.page.get_by_role("alert")).to_contain_text("not yet available offline")
    host.cut = ()
    player.page.reload()
    player.ready().wait_until_offline_ready()
    player.errors.clear()


def publish_new_release(folder):
    """The same app in which every file that an update fetches is new. Gives those files."""
    names = {path.name: f"{path.name}00" for path in folder.glob("*-*") if path.is_dir()}
    for old, new in names.items():
        (folder / old).rename(folder / new)
    for path in (folder / "index.html", *folder.glob("app-*/*.js")):
        text = path.read_text("utf-8")
        for old, new in names.items():
            text = text.replace(old, new)
        if boot := re.search("<script>(.*?)</script>", text, re.DOTALL):
            digest = b64encode(sha256(boot[1].encode()).digest()).decode()
            text = re.sub("'sha256-.*?'", f"'sha256-{digest}'", text)
        path.write_text(text, "utf-8")
    (folder / "sw.js").unlink()
    subprocess.run(["node", ROOT / "tools/service_worker.mjs", folder], check=True)
    # In the order they are fetched, so that each cut comes later than the one before.
    fetched = re.findall(r'url:"([^"]+)"', (folder / "sw.js").read_text("utf-8"))
    return ["sw.js", *(file for file in fetched if file.startswith(("index", *names.values())))]


def test_an_update_is_all_or_nothing_is_offered_and_keeps_the_fight(device, host):
    player = device(host.address).open("#d6/roster")
    player.add("Trooper", 3)
    player.wait_until_offline_ready()
    old = player.page.evaluate("firefight.assets")
    for file in publish_new_release(host.folder):
        host.cut = (file,)
        assert not player.page.evaluate(TRY_TO_UPDATE), file
    host.cut = ("",)
    assert player.reload().page.evaluate("firefight.assets") == old
    host.cut = ()
    assert player.page.evaluate(TRY_TO_UPDATE)
    expect(player.page.locator("#notices")).to_contain_text("A new version")
    assert player.page.evaluate("firefight.assets") == old
    host.cut = ("",)
    with player.page.expect_navigation():
        player.tap("Update now")
    assert player.ready().page.evaluate("firefight.assets") != old
    expect(player.page.locator("#form .roster li")).to_have_count(3)
