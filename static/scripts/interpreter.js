// PyScript loads this in place of Pyodide's own module, to start from our bytecode.
import { loadPyodide as load } from "../$runtime/pyodide.mjs";

export { version } from "../$runtime/pyodide.mjs";

const indexURL = new URL("../$runtime/", import.meta.url).href;
const page = globalThis.firefight;

// Pyodide neither reports its download's progress nor rejects when it fails.
async function watched(work) {
  const plainFetch = globalThis.fetch;
  // From the device's own cache the files come at once, and copying them would only slow that.
  const counting = page && !performance.getEntriesByType("navigation")[0]?.workerStart;
  let received = 0;
  const failure = new Promise((_, reject) => {
    globalThis.fetch = async (...request) => {
      try {
        const response = await plainFetch(...request);
        if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
        if (counting) {
          const write = (chunk) => page.progress((0.85 * (received += chunk.length)) / $runtime_bytes);
          response.clone().body.pipeTo(new WritableStream({ write })).catch(reject);
        } else page?.progress(0.5);
        return response;
      } catch (error) {
        reject(error);
        throw error;
      }
    };
  });
  try {
    return await Promise.race([work(), failure]);
  } finally {
    globalThis.fetch = plainFetch;
  }
}

async function start() {
  const lockFileContents = $lock_file;
  const options = { indexURL, stdLibURL: `${indexURL}stdlib.zip`, lockFileContents };
  const pyodide = await watched(() => load(options));
  performance.mark("firefight-interpreter");
  page?.progress(0.92);
  page?.goOffline().catch(page.failedOffline);
  // With the working folder off the path, PyScript's package comes as bytecode too.
  pyodide.runPython("import sys; sys.path[0] = '/firefight.zip'");
  return pyodide;
}

// Started at once, so that it runs while PyScript reads its configuration.
const started = start();

export const loadPyodide = () => started;

// Where PyScript is not there to do it: in the worker, and with storage denied.
export async function withArchive() {
  const [pyodide, archive] = await Promise.all([started, fetch(new URL("firefight.zip", import.meta.url))]);
  pyodide.FS.writeFile("/firefight.zip", new Uint8Array(await archive.arrayBuffer()));
  return pyodide;
}

let alone;

export function startAlone() {
  return (alone ??= withArchive().then((pyodide) => pyodide.pyimport("firefight.web.browser.main").start()));
}
