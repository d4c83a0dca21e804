"""Taking in a link or a backup. It is previewed first, and nothing here is replaced unasked."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import htpy as h

from ... import games
from ...chance import Refused
from ...fight import Edit, counted, listed, roster
from ...fight.parcel import Packed, Parcel, check_size, parse, read_link, unpack
from ..form import Form

if TYPE_CHECKING:
    from ..app import App

_PARSED_AT_ONCE = 2_000_000  # Bytes. A larger file would hold up the page.


def paste(app: "App", form: Form, _: str) -> str:
    link = form.parsed(
        "link",
        "Link",
        "",
        str,
        rows=5,
        hint="Paste the link, or the whole message that it came in.",
    )
    form.footer.append(form.make_button("Preview", partial(open_link, app, link), "primary"))
    return "Paste a link"


async def open_link(app: "App", link: str) -> None:
    await _preview(app, "link", lambda: read_link(link, games.load))


def choose_file(app: "App") -> None:
    async def read(size: int, contents: Callable[[], Any]) -> Parcel:
        check_size(size)
        file = await contents()
        parsed = parse(file) if size < _PARSED_AT_ONCE else await app.host.run_apart((parse, file))
        return await unpack(parsed, games.load)

    def chosen(size: int, contents: Callable[[], Any]) -> None:
        app.say("Reading the file…")
        app.do(partial(_preview, app, "file", partial(read, size, contents)))

    app.host.pick_file(chosen)


async def _preview(app: "App", source: str, read: Callable[[], Any]) -> None:
    try:
        parcel = await read()
    except Refused as refusal:
        app.held["import"] = source, refusal
        return
    finally:
        app.say("")
    app.close()
    app.session.stage()
    if parcel.kind != "backup" and (game := parcel.fights[0].game) is not app.table.game:
        await app.navigate(f"#{game.key}")
        app.go()
    app.held["import"] = parcel, (await app.session.shelf.news(_without_sheets(parcel)))[0]


def _without_sheets(parcel: Parcel) -> Parcel:
    """Half-filled forms come along; what was open over them on another device does not."""

    def forms(packed: Packed) -> Packed:
        draft = {
            k: v for k, v in packed.draft.items() if not k.startswith(("sheet", "typed.", "then"))
        }
        return packed._replace(draft=draft)

    return parcel._replace(fights=tuple(map(forms, parcel.fights)))


def _edit(app: "App", parcel: Parcel) -> Edit:
    fight, sent = app.fight, parcel.fights[0].fight
    if parcel.kind == "settings":
        return Edit(
            "Import table settings",
            fight._replace(settings=sent.settings),
            roster.differences(fight.settings, sent.settings),
        )
    roster.check_room(fight, sum(not fight.find(one.id) for one in sent.combatants))
    told = (
        roster.differences(old, one) if (old := fight.find(one.id)) else f"Adds {one.name}."
        for one in sent.combatants
    )
    return Edit(
        f"Import {listed(one.name for one in sent.combatants)}",
        fight.put(*sent.combatants),
        " ".join(told),
    )


def _contents(news: Parcel) -> Iterator[str]:
    for packed in news.fights:
        names = [one.name for one in packed.fight.combatants]
        who = listed(names) if 0 < len(names) < 6 else counted(len(names), "combatant")
        log = counted(len(packed.log), "log entry", "log entries")
        yield (
            f"“{packed.fight.name}” ({games.TITLES[packed.game.key]}): "
            f"round {packed.fight.round}, {who}, {log}"
        )
    for game, title in games.TITLES.items():
        if names := [kept.value.name for kept in news.library if kept.game == game]:
            yield f"For your library ({title}): {listed(names)}"


def show_import(app: "App", form: Form, _: str) -> str:
    parcel, found = app.held["import"]
    if isinstance(found, Refused):
        form.add(h.p(".warn.wide", role="alert")[str(found)])
        form.say("Nothing was changed.")
        return f"That {parcel} cannot be imported"
    if parcel.kind in ("settings", "combatant"):
        edit = _edit(app, parcel)

        def apply() -> None:
            del app.held["import"]
            app.act(edit)

        if edit.after == app.fight:
            form.say("This fight already has exactly that. There is nothing to import.")
        else:
            form.add(h.p(".wide")[edit.headline])
            form.say(f"It goes into “{app.fight.name}”, and Undo takes it back.")
            form.footer.append(form.make_button("Import", apply, "primary"))
        return edit.name
    news = found
    is_new = bool(news.fights or news.library)

    async def take_in() -> None:
        if app.held.pop("import", None):
            app.say_now("Importing…" * is_new)
            async with app.changing_fights():
                await _take_in(app, parcel)

    if is_new:
        form.add(h.ul(".wide")[(h.li[line] for line in _contents(news))])
        form.say("This is added beside what you have. Nothing is replaced.")
    else:
        form.say("You already have all of this. There is nothing to import.")
    if is_new or parcel.fights:
        form.footer.append(form.make_button("Import" if is_new else "Open it", take_in, "primary"))
    return {
        "backup": "Restore a backup",
        "fight": "Import a fight",
        "attack": "Open a shared attack",
    }[parcel.kind]


async def _take_in(app: "App", parcel: Parcel) -> None:
    session = app.session
    # Asked again, since another tab may have changed things while the preview was open.
    news, ids = await session.shelf.news(_without_sheets(parcel))
    if is_new := bool(news.fights or news.library):
        await session.shelf.take_in(news)
    if parcel.fights:
        game = parcel.fights[0].game
        if game is not app.table.game:
            session.remember_game(game.key)
        await session.switch_to(game, ids[0])
        page = "roster" if app.fight.combatants else ""
        app.go(app.draft.get("page", "") if parcel.kind == "attack" else page)
    else:
        await session.read_library()
        app.go("table")
    app.say("Imported. You can undo that on the Table page." * is_new)
