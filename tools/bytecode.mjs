// Runs tools/bytecode.py inside the pinned Pyodide, whose bytecode no other Python can write.
// Usage: node tools/bytecode.mjs WORK, where WORK/src holds the packages to ship.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";
import pyscript from "../node_modules/@pyscript/core/src/stdlib/pyscript.js";

// Column numbers in tracebacks are not worth a sixth of the bytecode.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/site", process.argv[2]);
pyodide.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
pyodide.globals.get("build")(pyodide.toPy(pyscript.pyscript));
