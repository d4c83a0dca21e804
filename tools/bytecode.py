"""Runs inside Pyodide: compiles the app, and as much of the standard library as it uses."""

import ast
import importlib
import marshal
import pkgutil
import sys
from collections.abc import Mapping
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# Imported only on use, by us or by the modules that we use. Importing the app finds the others.
_ON_USE = """
    _colorize copy encodings.ascii encodings.cp437
    encodings.latin_1 encodings.utf_16 encodings.utf_16_be encodings.utf_16_le encodings.utf_32
    encodings.utf_32_be encodings.utf_32_le encodings.utf_8_sig encodings.unicode_escape
    encodings.raw_unicode_escape linecache pickle tokenize traceback
    cattrs cattrs.cols segno pyodide.code pyodide.ffi.wrappers pyodide.webloop
"""
_BROWSER_ONLY = "firefight.web.browser"


def build(pyscript: Mapping[str, str]) -> None:
    sys.dont_write_bytecode = True
    sys.path.insert(0, "/site/src")
    app = {str(p.relative_to("/site/src")): p.read_bytes() for p in Path("/site/src").rglob("*.py")}
    app |= {f"pyscript/{name}": text.encode() for name, text in pyscript.items()}
    for module in pkgutil.walk_packages(["/site/src/firefight"], "firefight."):
        if not module.name.startswith(_BROWSER_ONLY):
            importlib.import_module(module.name)
    for name in [
        *_ON_USE.split(),
        *_imports_of(app, (_BROWSER_ONLY.replace(".", "/"), "pyscript/")),
    ]:
        importlib.import_module(name)
    loaded = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}

    import zipfile

    stdlib = next(path for path in sys.path if path.endswith(".zip"))
    with zipfile.ZipFile(stdlib) as archive:
        used = {n: archive.read(n) for n in archive.namelist() if f"{stdlib}/{n}" in loaded}
    ours = ("firefight/", "pyscript/")
    app = {n: text for n, text in app.items() if n.startswith(ours) or f"/site/src/{n}" in loaded}
    for target, sources in (("stdlib.zip", used), ("firefight.zip", app)):
        with zipfile.ZipFile(f"/site/{target}", "w") as archive:
            for name, source in sorted(sources.items()):
                archive.writestr(
                    zipfile.ZipInfo(f"{name}c"), _compile(name, source), zipfile.ZIP_DEFLATED, 9
                )


def _imports_of(sources: Mapping[str, bytes], folders: tuple[str, ...]) -> set[str]:
    """The standard modules named by code that cannot be imported without a browser."""
    names: set[str] = set()
    for path, source in sources.items():
        for node in ast.walk(ast.parse(source)) if path.startswith(folders) else ():
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.add(node.module)
    return {name for name in names if name.split(".")[0] in sys.stdlib_module_names}


def _compile(name: str, source: bytes) -> bytes:
    tree = ast.parse(source)
    for node in ast.walk(tree) if name.startswith("firefight/") else ():
        # Each annotated function carries a second one for its annotations, which nothing reads.
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
    # Pyodide's own package reads its docstrings.
    code = compile(tree, name, "exec", dont_inherit=True, optimize=1 if "pyodide" in name else 2)
    unchecked_hash = (1).to_bytes(4, "little") + bytes(8)
    return MAGIC_NUMBER + unchecked_hash + marshal.dumps(code)
