// Answers pickled questions with the same Python that the page runs.
import { loadPyodide } from "./interpreter.js";

const ready = (async () => {
  const [pyodide, archive] = await Promise.all([loadPyodide(), fetch("firefight.zip")]);
  pyodide.FS.writeFile("/firefight.zip", new Uint8Array(await archive.arrayBuffer()));
  return pyodide.pyimport("firefight.web.browser.worker").answer;
})();

onmessage = async ({ data }) => {
  try {
    postMessage((await ready)(data));
  } catch (error) {
    postMessage(String(error));
  }
};
