"""Whatever is typed, pasted or opened either reads or is refused with its cause."""

import asyncio
import json
import zlib
from base64 import urlsafe_b64encode
from contextlib import suppress
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firefight import games
from firefight.chance import Plain, Refused
from firefight.fight import parcel as parcels
from firefight.fight import whole_number
from firefight.fight.log import Entry
from firefight.fight.lookup import Row, read_rows
from firefight.fight.parcel import Packed, Parcel, write_backup, write_link, write_parcel
from firefight.games.d6.codes import D, code
from firefight.games.equestria.weapons import read_dice
from firefight.games.exodus.dice import read_faces as read_symbols
from firefight.web.sheets.pad import read_faces
from tests.random_play import sample_fight

PARCEL = Parcel(
    "backup", tuple(Packed(key, games.load(key), sample_fight(key)) for key in games.TITLES)
)
TEXT = write_parcel(PARCEL)
LINK = "https://example.org/firefight/" + write_link(PARCEL)


def read(file):
    return asyncio.run(parcels.read_parcel(file, games.load))


def follow(link):
    return asyncio.run(parcels.read_link(link, games.load))


@pytest.mark.parametrize(
    "typed",
    [
        "4d+2",
        "4D6 + 2",
        " 4 D +2 ",
        "\uff14\uff24\uff0b\uff12",
        "3D+5",
        "5D\u22121",
        "4d\u00a0+\u200b2",
    ],
)
def test_die_codes_as_people_type_them(typed):
    assert code(typed) == D(4, 2)


@pytest.mark.parametrize(
    ("typed", "words"),
    [("4", "4D"), ("2D+4", "3D+1"), ("50D", "50D"), ("0", "0D"), ("+2", "0D+2"), ("+2D", "2D")],
)
def test_die_codes_are_tidied(typed, words):
    assert str(code(typed)) == words


@pytest.mark.parametrize(
    "typed", ["", "D", "4D8", "4D66", "4 6", "4D+", "4.5D", "-1D", "four", "51D", "9" * 5000]
)
def test_what_is_not_a_die_code_is_refused(typed):
    with pytest.raises(Refused):
        code(typed)


@pytest.mark.parametrize(
    "typed", ["1000", "1,000", " +1000 ", "1 000", "\uff11\uff10\uff10\uff10", "1000.0"]
)
def test_numbers_as_people_type_them(typed):
    assert whole_number(typed, 0, 1000) == 1000


@pytest.mark.parametrize("typed", ["4 2 6", "426", "4,2, 6", "4+2+6"])
def test_faces_as_people_type_them(typed):
    assert read_faces(Plain(3, 6), typed) == (4, 2, 6)


@settings(max_examples=300)
@given(st.text() | st.text("0123456789dD+- ,.\n²\u0663SAX"))
def test_typed_text_reads_or_is_refused(text):
    parsers = (
        code,
        read_dice,
        read_rows,
        partial(read_faces, Plain(3, 6)),
        partial(read_symbols, kind="Boon"),
    )
    for parse in (*parsers, partial(whole_number, low=0, high=99)):
        with suppress(Refused):
            assert parse(text) is not None


def test_a_retyped_table_reads():
    assert read_rows("51 \u2013 00: Jam\r\n\r\n01 to 50\tnothing") == (
        Row(1, 50, "nothing"),
        Row(51, 100, "Jam"),
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1-10 a\n12-100 b", "gap between “1-10 a” and “12-100 b”"),
        ("1-10 a\n10-100 b", "“1-10 a” and “10-100 b” overlap"),
        ("2-100 a", "gap before “2-100 a”"),
        ("1-99 a", "gap after “1-99 a”"),
        ("1-100", "not a row"),
    ],
)
def test_a_table_with_a_gap_or_an_overlap_names_the_rows(text, cause):
    with pytest.raises(Refused, match=cause):
        read_rows(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_backup_resaved_by_an_editor_opens_the_same(encoding):
    text = json.dumps(json.loads(TEXT), indent="\t", sort_keys=True, ensure_ascii=False)
    assert read(f"{text}\n".replace("\n", "\r\n").encode(encoding)) == PARCEL


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "empty"),
        (TEXT[:900].encode(), "cut short"),
        (b"\x89PNG\r\n\x1a\n\xff", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b'{"name": "package"}', "not a Firefight backup"),
        (TEXT.replace('"version":1', '"version":2').encode(), "newer Firefight"),
        (TEXT.replace('"game":"d6"', '"game":"chess"').encode(), "chess"),
        (TEXT.replace('"loaded":100', '"loaded":-1').encode(), r"Trooper.weapons\[0\].loaded"),
        (TEXT.replace('"loaded":100', '"lodaed":100').encode(), "'lodaed' is unknown"),
        (b" " * 50_000_001, "50 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_anything_else_is_refused_with_its_cause(file, cause):
    with pytest.raises(Refused, match=cause):
        read(file)


@pytest.mark.parametrize(
    "pasted",
    [
        LINK,
        f"Here you go: <{LINK}>.",
        f"{LINK[:70]}\r\n{LINK[70:]}",
        f"{LINK}\nsee you Friday",
        LINK.replace("#", "%23"),
    ],
    ids=range(5),
)
def test_links_as_people_paste_them(pasted):
    assert follow(pasted) == PARCEL


def test_a_link_that_inflates_hugely_is_refused():
    with pytest.raises(Refused, match="more than 2 MB"):
        follow("#share=" + urlsafe_b64encode(zlib.compress(bytes(200_000_000))).decode())


@given(st.integers(0, len(LINK) - 1), st.text(max_size=3), st.booleans())
def test_a_mangled_link_reads_whole_or_is_refused(place, text, cut):
    with suppress(Refused):
        assert follow(LINK[:place] + text + LINK[place + 1 :] * (not cut)) == PARCEL


@settings(max_examples=200)
@given(
    st.randoms(use_true_random=False),
    st.sampled_from([None, True, -1, 10**30, 1.5, "", "x", [], [[]], {}, {"x": 1}]),
)
def test_a_backup_with_any_value_changed_is_refused_or_can_be_saved_again(random, value):
    holder = data = json.loads(TEXT)
    key = "fights"
    while isinstance(holder[key], dict | list) and holder[key] and random.random() < 0.93:
        holder = holder[key]
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    holder[key] = value
    try:
        parcel = read(json.dumps(data).encode())
    except Refused:
        return
    assert read(write_parcel(parcel).encode()) == parcel


def test_a_backup_over_the_limit_drops_its_oldest_entries(monkeypatch):
    monkeypatch.setattr(parcels, "LARGEST_IMPORT", len(TEXT) + 5000)
    log = tuple(Entry(1, f"Action {number}") for number in range(200))
    text, left_out = asyncio.run(
        write_backup(
            PARCEL._replace(fights=(PARCEL.fights[0]._replace(log=log), *PARCEL.fights[1:]))
        )
    )
    assert left_out > 0
    assert read(text.encode()).fights[0].log == log[left_out:]
