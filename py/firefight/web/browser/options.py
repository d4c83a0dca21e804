"""Options for a browser's functions, usable in the page and in a worker."""

from typing import Any

import js
from pyodide.ffi import to_js


def options(**values: object) -> Any:
    return to_js(values, dict_converter=js.Object.fromEntries)
