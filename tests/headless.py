"""The whole app without a browser: its HTML is read back for what can be tapped and typed."""

import asyncio
from html.parser import HTMLParser

from firefight.web.app import App
from firefight.web.host import Host


def runs(test):
    """Lets pytest run a coroutine as a test."""
    return lambda: asyncio.run(test())


class Controls(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.buttons, self.choices, self.boxes, self.links, self.ids = [], [], [], [], []
        self.words, self._menu, self._ticked = [], "", {}
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        a = dict(attributes)
        self.ids += [a["id"]] if "id" in a else []
        if "data-do" in a and "disabled" not in a:
            self.buttons.append((a["data-do"], a.get("data-arg") or ""))
        elif tag == "a" and a.get("href", "").startswith("#"):
            self.links.append(a["href"])
        elif tag == "select":
            self._menu = a["name"]
        elif tag == "option":
            self.choices.append((f"set:{self._menu}", a.get("value") or ""))
        elif (tag == "textarea" and "readonly" not in a) or a.get("type") == "text":
            self.boxes.append(f"set:{a['name']}")
        elif a.get("type") == "radio":
            self.choices.append((f"set:{a['name']}", a["value"]))
        elif a.get("type") == "checkbox":
            others = self._ticked.setdefault(a["name"], [])
            flipped = others if "checked" in a else [*others, a["value"]]
            self.choices.append((f"set:{a['name']}", ",".join(flipped)))
            others += [a["value"]] * ("checked" in a)

    def handle_data(self, data):
        self.words.append(data)


class User:
    def __init__(self, device=None):
        self.app = App(Host(device))

    async def settle(self):
        while self.app.host.tasks:
            await asyncio.wait(self.app.host.tasks)
            await asyncio.sleep(0)
        assert not self.app.fault, self.app.fault

    async def go(self, address):
        self.app.do(lambda: self.app.navigate(address))
        await self.settle()
        return self

    async def do(self, key, value=""):
        assert key in self.app.handlers, f"{key} is not on screen"
        self.app.handle(key, value)
        self.app.handle("settle")
        await self.settle()

    def sees(self, *panels):
        shown = self.app.host.panels
        names = panels or (["sheet"] if shown["sheet"] else shown)
        return Controls("".join(shown[name] for name in names))

    def reads(self, *panels):
        return "".join(self.sees(*panels).words)
