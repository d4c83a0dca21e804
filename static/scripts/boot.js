// What must work before Python is up, or without it: the first screen, taps made while
// waiting, the loading state, and the service worker.
(() => {
  const byId = (id) => document.getElementById(id);
  const assets = new URL("$app/", location.href).href;
  const name = `firefight:${new URL(".", location.href).pathname}`;
  const screens = JSON.parse(byId("first-screens").textContent);
  const early = [];
  const starting = new AbortController();
  const whileStarting = { signal: starting.signal, capture: true };
  let registration;
  let touched = null;

  const app = (window.firefight = {
    assets,
    name,
    offline: "",
    waiting: false,
    failedOffline: () => tell({ offline: "failed" }),

    morph(element, html) {
      Idiomorph.morph(element, html, {
        morphStyle: "innerHTML",
        callbacks: { beforeNodeMorphed: needsPatching },
      });
    },

    typedIn(field) {
      touched = field.closest(".field") ?? field;
      if (field.type !== "checkbox") return field.value;
      const ticked = [...document.getElementsByName(field.name)].filter((box) => box.checked);
      return ticked.map((box) => box.value).join(",");
    },

    progress(share) {
      const bar = document.querySelector("#loading progress");
      if (bar) bar.value = Math.max(bar.value, share);
    },

    fail(reason) {
      const loading = byId("loading");
      if (!loading || loading.className) return;
      loading.className = "notice bad";
      loading.role = "alert";
      const why = window.WebAssembly
        ? "It is not yet available offline, or its download was cut. Check the connection and reload."
        : "This browser has no WebAssembly, or has it turned off.";
      loading.textContent = `Firefight could not start. ${why} Saved fights are untouched. (${reason})`;
    },

    handOver() {
      starting.abort();
      byId("loading").remove();
      addEventListener("pagehide", rememberScreen);
      return early;
    },

    async goOffline() {
      if (!navigator.serviceWorker) return tell({ offline: isSecureContext ? "failed" : "insecure" });
      const workers = navigator.serviceWorker;
      let controlled = Boolean(workers.controller);
      workers.addEventListener("controllerchange", () => {
        // Another tab took the update. This one is offered it, and never reloaded unasked.
        if (controlled) tell({ waiting: true });
        controlled = true;
      });
      registration = await workers.register("sw.js").catch(() => workers.getRegistration());
      if (!registration) return tell({ offline: "failed" });
      const check = (event) => {
        const failed = event?.target.state === "redundant" && !registration.active;
        const offline = registration.active ? "ready" : failed ? "failed" : "";
        tell({ offline, waiting: app.waiting || Boolean(registration.waiting && registration.active) });
      };
      const watch = () => registration.installing?.addEventListener("statechange", check);
      registration.addEventListener("updatefound", watch);
      document.addEventListener("visibilitychange", () => registration.update().catch(() => {}));
      watch();
      check();
    },

    update() {
      if (!registration?.waiting) return location.reload();
      navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
      registration.waiting.postMessage({ type: "SKIP_WAITING" });
    },
  });

  function needsPatching(old, fresh) {
    // Python sizes the canvas, and patching its attributes would wipe it.
    if (old.tagName === "CANVAS") return false;
    // The field last typed in can differ from its markup, which is all that isEqualNode compares.
    return !old.isEqualNode(fresh) || old.contains(touched) || Boolean(touched?.contains(old));
  }

  function tell(status) {
    if (Object.keys(status).every((key) => app[key] === status[key])) return;
    Object.assign(app, status);
    dispatchEvent(new Event("firefight-status"));
  }

  function storageWorks() {
    return new Promise((resolve) => {
      const opening = indexedDB.open(`${name}probe`);
      opening.onsuccess = opening.onerror = (event) => resolve(event.type === "success");
    }).catch(() => false);
  }

  // A returning user sees their own last screen while Python starts, not the sample attack.
  const panels = ["top", "tabs", "form", "odds", "result", "side", "dock"];

  function rememberScreen() {
    const screen = Object.fromEntries(panels.map((id) => [id, byId(id).innerHTML]));
    const saved = { ...screen, layout: document.body.className, hash: location.hash, assets };
    try {
      localStorage.setItem(`${name}screen`, JSON.stringify(saved));
    } catch {
      // It is only a picture. The fight is saved elsewhere, and a failure there is reported.
    }
  }

  function firstScreen() {
    try {
      const last = JSON.parse(localStorage.getItem(`${name}screen`));
      if (last.assets === assets && [last.hash, ""].includes(location.hash)) return last;
    } catch {
      // As above.
    }
    const [game, page] = location.hash.slice(1).split("/");
    const screen = Object.hasOwn(screens, game) ? screens[game] : Object.values(screens)[0];
    return page || game.startsWith("share=") ? { layout: screen.layout, top: screen.top, tabs: screen.tabs } : screen;
  }

  const screen = firstScreen();
  document.body.className = screen.layout;
  for (const id of panels) byId(id).innerHTML = screen[id] ?? "";
  performance.mark("firefight-first-screen");

  document.addEventListener("input", ({ target }) => early.push([`set:${target.name}`, app.typedIn(target)]), whileStarting);
  document.addEventListener("click", ({ target }) => {
    const { do: key, arg = "" } = target.closest("[data-do]")?.dataset ?? {};
    // Nothing seems to happen yet, so people tap again. Only steppers are meant to repeat.
    if (key && (key.startsWith("step:") || early.at(-1)?.[0] !== key)) early.push([key, arg]);
  }, whileStarting);
  addEventListener("error", (event) => app.fail(event.message ?? "a script did not load"), whileStarting);
  addEventListener("unhandledrejection", async (event) => {
    event.preventDefault();
    if (await storageWorks()) return app.fail(event.reason);
    // PyScript cannot start without IndexedDB, and a table must still be able to play.
    addEventListener("unhandledrejection", (later) => later.preventDefault());
    import(`${assets}interpreter.js`).then((module) => module.startAlone()).catch(app.fail);
  }, whileStarting);
  addEventListener("py:done", () => app.fail("Python stopped"), whileStarting);
})();
