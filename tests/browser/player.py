"""Someone at the table, who finds things on the page by their names and counts their taps."""

import re
from math import dist
from pathlib import Path
from time import monotonic

from playwright.sync_api import expect

from firefight.fight import Combatant
from firefight.fight.parcel import Packed, Parcel, write_link

READY = '() => performance.getEntriesByName("firefight-ready").length'
_DOUBLE_TAP_SECONDS = 0.45


def script(name):
    return (Path(__file__).parent / f"scripts/{name}.js").read_text("utf-8")


def starts(words):
    return re.compile(f"^{re.escape(words)}")


def person(name, sheet, side="", own_dice=False):
    return Combatant(name.replace(" ", "-"), name, sheet, side, own_dice)


class Player:
    def __init__(self, page, address, errors):
        self.page, self.address, self.errors = page, address, errors
        self.odds = page.get_by_role("region", name="Odds")
        self.result = page.get_by_role("region", name="Result")
        self.outcome = self.result.locator(".outcome")
        self.sheet = page.get_by_role("dialog")
        self.toast = page.locator("#toast")
        self.taps = 0
        self._last = (0.0, None, (0, 0))

    def open(self, fragment="#d6"):
        self.page.goto(self.address + fragment)
        return self.ready()

    def ready(self):
        self.page.wait_for_function(READY, timeout=90_000)
        return self

    def another_tab(self, fragment="#d6"):
        return Player(self.page.context.new_page(), self.address, self.errors).open(fragment)

    def stored(self):
        """The device's records, once the app has stopped reading and writing them."""
        return self.page.evaluate(script("stored"))

    def reload(self):
        self.stored()
        self.page.reload()
        return self.ready()

    def wait_until_offline_ready(self):
        self.page.wait_for_function(
            "() => firefight.offline == 'ready' && navigator.serviceWorker.controller"
        )

    def start(self, game, *people, settings=None, fight=None):
        """Begin on the attack form of a prepared fight, brought in as a link."""
        fight = fight or game.new_fight().put(*people)
        fight = fight._replace(settings=settings or fight.settings)
        self.open(write_link(Parcel("fight", (Packed("prepared", game, fight),))))
        self.tap("Import")
        expect(self.page).to_have_url(re.compile("roster$"))
        self.go("Attack")
        self.taps = 0
        return self

    @property
    def _scope(self):
        return self.sheet if self.sheet.count() else self.page

    def tap(self, name, role="button", within=None):
        control = (within or self._scope).get_by_role(role, name=name, exact=True).first
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        key, (at, last_key, last_spot) = control.get_attribute("data-do"), self._last
        if (key and key == last_key) or dist(spot, last_spot) < 30:
            self.page.wait_for_timeout(1000 * max(0, at + _DOUBLE_TAP_SECONDS - monotonic()))
        control.click()
        self.taps, self._last = self.taps + 1, (monotonic(), key, spot)

    def go(self, page):
        self.tap(page, "link")
        self.page.wait_for_function("() => !document.querySelector('#sheet').open")
        current = "Table" if page in ("Table settings", "Rules and rulings") else page
        expect(self.page.locator("#tabs [aria-current]")).to_have_text(current)

    def pick(self, option, group=None, role="radio"):
        self.tap(option, role, group and self._scope.get_by_role("group", name=group))

    def switch(self, name):
        self.tap(name, "switch")

    def field(self, label):
        return self._scope.get_by_label(label, exact=True).first

    def fill(self, label, value):
        self.field(label).fill(str(value))

    def select(self, label, option):
        self.field(label).select_option(label=option)

    def unfold(self, title):
        self.tap(starts(title))

    def roll(self):
        self.tap("Roll")

    def type_dice(self, *numbers):
        """Fill a sheet's fields in turn, with its main button between them."""
        for number in numbers:
            expect(self.sheet.locator(".typed.active input")).to_be_focused()
            self.page.keyboard.type(str(number))
            self.tap(re.compile("^(Next|Done)$"))

    def type_margins(self, *margins):
        for margin in margins:
            self.pick("Margin")
            self.type_dice(margin)

    def own_dice(self):
        self.switch("Type in the table's own dice")

    def finish(self):
        """Take every default, and leave every roll to the app."""
        while self.sheet.count():
            names = self.sheet.locator("button").all_inner_texts()
            leave = next((name for name in names if name.startswith("App rolls")), None)
            self.tap(
                starts(leave or self.sheet.locator(".primary").first.inner_text().split("\n")[0])
            )

    def error_beside(self, label):
        return (
            self.field(label)
            .locator("xpath=ancestor::*[contains(@class,'field')][1]")
            .get_by_role("alert")
        )

    def add(self, preset, number=1):
        self.tap("Add combatants")
        self.pick(preset)
        self.fill("How many", number)
        self.tap(starts("Add "), within=self.sheet.locator(".sheet-foot"))

    def status_of(self, name):
        return self.page.locator("#form .roster li").filter(
            has=self.page.get_by_text(name, exact=True)
        )

    # The grid

    def square(self, x, y, size=(8, 6)):
        grid = self.page.get_by_role("application")
        grid.scroll_into_view_if_needed()
        box = grid.bounding_box()
        across, down = size[0] + 0.4, size[1] + 0.4
        side = min(box["width"] / across, box["height"] / down)
        left, top = (
            box["x"] + (box["width"] - side * across) / 2,
            box["y"] + (box["height"] - side * down) / 2,
        )
        return left + (x + 0.9) * side, top + (y + 0.9) * side

    def touch(self, *frames):
        """Each frame lists where the fingers are."""
        session = self.page.context.new_cdp_session(self.page)
        for number, fingers in enumerate([*frames, []]):
            kind = "touchStart" if not number else "touchMove" if fingers else "touchEnd"
            points = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(fingers)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self.taps += 1

    def drag(self, *squares, size=(8, 6)):
        self.touch(*([self.square(*square, size)] for square in squares))

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
