"""Each game's main flow, a reload and an offline start, in Firefox and WebKit as Debian ships them.

Playwright cannot drive either, so Firefox is driven by Marionette and WebKit by Selenium.
"""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from time import monotonic, sleep

import pytest
from marionette_driver.marionette import Marionette
from selenium import webdriver

from firefight.games import TITLES
from tools.server import serving

PROGRAMS = {"firefox": ("firefox-esr", "firefox"), "webkit": ("WebKitWebDriver",)}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def firefox(program, folder):
    client = Marionette(
        "127.0.0.1", free_port(), bin=program, headless=True, gecko_log=str(folder / "log")
    )
    client.start_session()
    client.get = client.navigate
    try:
        yield client
    finally:
        client.cleanup()


@contextmanager
def webkit(program, folder):
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(folder)}
            service = webdriver.webkitgtk.service.Service(program, env=os.environ | display)
            with webdriver.WebKitGTK(service=service) as driver:
                yield driver
        finally:
            screen.terminate()


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def wait_for(self, expression):
        deadline = monotonic() + 90
        while not (
            value := self.driver.execute_script(
                f"const page = window.wrappedJSObject ?? window; return {expression}"
            )
        ):
            assert monotonic() < deadline, (
                f"{expression} never held. "
                f"{self.driver.execute_script('return document.body.innerText')}"
            )
            sleep(0.1)
        return value

    def text(self, selector):
        return self.wait_for(f"document.querySelector('{selector}')?.textContent")

    def click(self, selector):
        self.wait_for(f"document.querySelector('{selector}') != null")
        sleep(0.45)  # Sooner would be a double tap.
        self.driver.execute_script(
            f"document.querySelector('{selector}').scrollIntoView({{block: 'center'}})"
        )
        self.driver.find_element("css selector", selector).click()

    def load(self, address):
        self.driver.get("about:blank")
        self.driver.get(address)
        self.wait_for("window.performance.getEntriesByName('firefight-ready').length")

    def roll(self):
        self.click("[data-do=Roll]")
        while self.driver.execute_script("return document.querySelector('#sheet').open"):
            self.click("#sheet .primary")
        return self.text("#result .outcome")


@pytest.fixture(params=[firefox, webkit], ids=lambda engine: engine.__name__)
def tab(request, tmp_path):
    names = PROGRAMS[request.param.__name__]
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        assert not os.environ.get("CI"), f"CI must have {names[0]}."
        pytest.skip(f"{names[0]} is not installed")
    with request.param(program, tmp_path) as driver:
        yield Tab(driver)


def test_each_game_plays_survives_a_reload_and_starts_offline(tab, site):
    outcomes = {}
    with serving(site) as root:
        for game in TITLES:
            tab.load(f"{root}firefight/#{game}/roster")
            for _ in range(2):
                tab.click('[data-do="roster.Add combatants"]')
                tab.click("#sheet .primary")
            tab.click("#tabs a")
            assert "%" in tab.text("#odds .headline")
            outcomes[game] = tab.roll()
        tab.wait_for("page.firefight.offline == 'ready'")
    # The server is gone, so all that follows comes from the device.
    for game in TITLES:
        tab.load(f"{root}firefight/#{game}")
        assert tab.text("#result .outcome") == outcomes[game]
        tab.click("[data-do=undo]")
        assert "Tap Roll" in tab.text("#result")
        assert tab.roll()
    tab.load(f"{root}firefight/#d6/suppress")
    tab.click("#grid")
    tab.driver.find_element("css selector", "#grid").send_keys(
        "\ue014 "
    )  # Right arrow, then Space.
    assert "Rounds a square" in tab.text("#odds .headline")
