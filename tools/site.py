"""Build the static site: python -m tools.site DIR."""

import hashlib
import json
import shutil
import subprocess
import sys
import tomllib
from base64 import b64encode
from html import escape
from importlib.util import find_spec
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from firefight.games import TITLES

from .licences import licences
from .pages import first_screens, rules_page

ROOT = Path(__file__).parent.parent
NPM = ROOT / "node_modules"
STATIC = ROOT / "static"

_MODULES = ("attr", "attrs", "cattrs", "htpy", "markupsafe", "segno", "typing_extensions")
_PYSCRIPT_CHUNKS = ("core.js", "core-*.js", "error-*.js")


def build(target: Path) -> None:
    with TemporaryDirectory() as folder:
        work, site = Path(folder), Path(folder, "site")
        _compile(work)
        runtime = _named_by_content(_runtime(work, site / "runtime"))
        app = _named_by_content(_app(work, site / "app", runtime))
        (site / "index.html").write_text(_index(app.name, runtime.name), "utf-8", newline="\n")
        shutil.copytree(STATIC / "icons", site / "icons")
        shutil.copy(STATIC / "manifest.webmanifest", site)
        (site / "licences.txt").write_text(licences(ROOT, _MODULES[1:]), "utf-8-sig")
        _node("service_worker.mjs", site)
        (site / ".nojekyll").touch()
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(site, target)


def _index(app: str, runtime: str) -> str:
    """Styles and the boot script are inline, so one file can draw a screen or say what failed."""
    idiomorph = (NPM / "idiomorph/dist/idiomorph.min.js").read_text("utf-8")
    boot = f"{idiomorph};\n{_filled(STATIC / 'scripts/boot.js', app=app)}"
    return _filled(
        ROOT / "index.html",
        app=app,
        runtime=runtime,
        styles="".join(_filled(path, app=app) for path in sorted(STATIC.glob("styles/*.css"))),
        boot=boot,
        boot_hash=b64encode(hashlib.sha256(boot.encode()).digest()).decode(),
        config=escape(json.dumps(tomllib.loads(_filled(ROOT / "pyscript.toml", app=app)))),
        first_screens=first_screens(),
    )


def _node(script: str, folder: Path) -> None:
    subprocess.run(["node", ROOT / "tools" / script, folder], check=True, cwd=ROOT)


def _filled(template: Path, **values: object) -> str:
    return Template(template.read_text("utf-8")).safe_substitute(values)


def _compile(work: Path) -> None:
    shutil.copytree(
        ROOT / "py/firefight", work / "src/firefight", ignore=shutil.ignore_patterns("cli.py")
    )
    for name in _MODULES:
        spec = find_spec(name)
        assert spec and spec.origin
        if spec.submodule_search_locations:
            shutil.copytree(
                Path(spec.origin).parent,
                work / "src" / name,
                ignore=shutil.ignore_patterns("*.so", "*.pyc"),
            )
        else:
            shutil.copy(spec.origin, work / "src")
    _node("bytecode.mjs", work)


def _runtime(work: Path, folder: Path) -> Path:
    (folder / "pyscript").mkdir(parents=True)
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        shutil.copyfile(NPM / "pyodide" / name, folder / name)
    for pattern in _PYSCRIPT_CHUNKS:
        for chunk in NPM.glob(f"@pyscript/core/dist/{pattern}"):
            shutil.copy(chunk, folder / "pyscript")
    shutil.copy(work / "stdlib.zip", folder)
    return folder


def _app(work: Path, folder: Path, runtime: Path) -> Path:
    (folder / "rules").mkdir(parents=True)
    shutil.copy(work / "firefight.zip", folder)
    shutil.copy(STATIC / "scripts/worker.js", folder)
    font = "@fontsource/barlow-semi-condensed/files/barlow-semi-condensed-latin-600-normal.woff2"
    shutil.copy(NPM / font, folder / "figures.woff2")
    lock = json.loads((NPM / "pyodide/pyodide-lock.json").read_text("utf-8"))
    interpreter = _filled(
        STATIC / "scripts/interpreter.js",
        runtime=runtime.name,
        runtime_bytes=sum(
            (runtime / name).stat().st_size for name in ("pyodide.asm.wasm", "stdlib.zip")
        ),
        lock_file=json.dumps({"info": lock["info"], "packages": {}}),
    )
    (folder / "interpreter.js").write_text(interpreter, "utf-8")
    for game in TITLES:
        (folder / f"rules/{game}.html").write_text(rules_page(ROOT / f"docs/{game}.md"), "utf-8")
    return folder


def _named_by_content(folder: Path) -> Path:
    """A page can then never load half of one release and half of another."""
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*.*")):
        digest.update(path.read_bytes())
    return folder.rename(folder.with_name(f"{folder.name}-{digest.hexdigest()[:10]}"))


if __name__ == "__main__":
    build(Path(sys.argv[1]))
