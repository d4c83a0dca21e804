"""Every line of every file in tests/cases, or in the folder that FIREFIGHT_CASES names."""

import json
import os
from importlib import import_module
from pathlib import Path

import pytest

from firefight.chance import Refused

FOLDER = Path(os.environ.get("FIREFIGHT_CASES") or Path(__file__).parent / "cases")
CASES = [
    pytest.param(path.stem, json.loads(line), id=f"{path.stem}-{number}")
    for path in sorted(FOLDER.glob("*.jsonl"))
    for number, line in enumerate(path.read_text("utf-8-sig").splitlines(), 1)
    if line.strip()
]


def roughly(expected):
    if isinstance(expected, dict):
        return {key: roughly(value) for key, value in expected.items()}
    if isinstance(expected, list):
        return [roughly(value) for value in expected]
    return (
        expected if isinstance(expected, str | bool) else pytest.approx(expected, abs=1e-8, rel=0)
    )


@pytest.mark.parametrize(("kind", "case"), CASES)
def test_case(kind, case):
    game, name = kind.split(".")
    adapter = getattr(import_module(f"tests.adapters.{game}"), name)
    try:
        answer = adapter(case["given"])
    except Refused:
        answer = {"refused": True}
    assert answer == roughly(case["expect"])
