import re
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_library_example_prints_what_it_says(capsys):
    (example,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL
    )
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"  # (.*)", example)
