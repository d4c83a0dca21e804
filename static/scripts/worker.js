// Answers pickled questions with the same Python that the page runs.
import { withArchive } from "./interpreter.js";

const ready = withArchive().then((pyodide) => pyodide.pyimport("firefight.web.browser.worker").answer);

onmessage = async ({ data }) => {
  try {
    postMessage((await ready)(data));
  } catch (error) {
    postMessage(String(error));
  }
};
