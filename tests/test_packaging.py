"""A wheel built here works outside the checkout."""

import subprocess
import sys
import venv
from pathlib import Path
from urllib.request import urlopen

ROOT = Path(__file__).parent.parent


def test_the_wheel_gives_the_library_and_both_commands(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        check=True,
        cwd=ROOT,
    )
    venv.create(tmp_path / "env")
    scripts = tmp_path / "env/bin"
    pip = [sys.executable, "-m", "pip", "--python", scripts / "python"]
    subprocess.run([*pip, "install", "--quiet", "--no-deps", *tmp_path.glob("*.whl")], check=True)
    subprocess.run(
        [scripts / "python", "-c", "import firefight.games.d6.attack_odds"],
        check=True,
        cwd=tmp_path,
    )
    subprocess.run([scripts / "firefight", "site", "out"], check=True, cwd=tmp_path)

    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("*")}

    assert files(tmp_path / "out") == files(ROOT / "dist")
    with subprocess.Popen(
        [scripts / "firefight", "serve", "--port", "0"],
        stdout=subprocess.PIPE,
        text=True,
        cwd=tmp_path,
    ) as server:
        try:
            address = server.stdout.readline().split()[3]
            wasm = next((tmp_path / "out").rglob("*.wasm")).relative_to(tmp_path / "out")
            with urlopen(f"{address}{wasm}") as response:
                assert (response.headers["Content-Type"], response.read(4)) == (
                    "application/wasm",
                    b"\0asm",
                )
        finally:
            server.terminate()
