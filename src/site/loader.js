// Starts the wasm. Should it fail to load, or panic later, the posters come back with a way to retry.
if (document.documentElement.classList.contains("scripted")) {
  const addresses = /** @type {Record<string, string>} */ (document.currentScript?.dataset);
  const hosts = () => document.querySelectorAll(".host");

  /** @param {Element} host @param {string | null} why With none, it has not failed. */
  const fail = (host, why) => {
    host.classList.toggle("failed", Boolean(why));
    host.querySelector(".failure span")?.replaceChildren(why ?? "");
    host.querySelector(".failure")?.toggleAttribute("hidden", !why);
  };
  let isBroken = false;
  /** @param {string} why */
  const failAll = (why) => ((isBroken = true), hosts().forEach((host) => fail(host, why)));
  /** Data can be fetched again without a reload, which would lose what the other figures hold. @param {Element} host */
  const retry = (host) => (isBroken ? location.reload() : (fail(host, null), host.dispatchEvent(new Event("descent-retry"))));

  // Calls that arrive before the figure is ready wait for it.
  /** @type {MessageEvent[]} */
  const early = [];
  /** @param {MessageEvent} event */
  const hold = (event) => early.push(event);

  for (const host of hosts()) {
    host.querySelector(".failure button")?.addEventListener("click", () => retry(host));
    host.addEventListener("descent-failed", () => fail(host, host.getAttribute("data-failure")));
    if (host.getAttribute("data-layout") === "article") continue;
    const theme = /[?#&]theme=(light|dark)\b/.exec(location.href);
    if (theme) document.documentElement.dataset.theme = theme[1];
    addEventListener("message", hold);
    host.addEventListener("descent-ready", () => {
      removeEventListener("message", hold);
      for (const { data, source } of early.splice(0)) dispatchEvent(new MessageEvent("message", { data, source }));
    });
  }

  /** @param {unknown} error */
  const failOnPanic = (error) => error instanceof WebAssembly.RuntimeError && failAll("A fault in Descent stopped it.");
  addEventListener("error", (event) => failOnPanic(event.error));
  addEventListener("unhandledrejection", (event) => failOnPanic(event.reason));

  const unreachable = () => Promise.reject(new Error("This part of Descent could not be loaded, so nothing has changed. Check the connection, and reload."));
  /** @type {Record<string, Promise<any>>} */
  const started = {};
  /** A module must be started only once. @param {string} address */
  const start = (address) => (started[address] ??= import(address).then(async (module) => ({ ...module, exports: await module.default() })));
  window.descent = {
    root: new URL(addresses.root, document.baseURI).href,
    whole: () => start(addresses.whole).catch(unreachable),
    async ask(command, link, argument) {
      const address = /^(present|compare|share|collect|savePage)$/.test(command) ? addresses.classroom : addresses.own;
      return (await import(address).catch(unreachable))[command](this, link, argument);
    },
  };

  if (!/[?#&](data|table)=/.test(location.href)) document.querySelector("[data-usual]")?.setAttribute("rel", "preload");
  start(addresses.module)
    .then(({ exports }) => Object.keys(exports).filter((name) => /^(figure|layout)_/.test(name)).toSorted().forEach((name) => exports[name]()))
    .catch(() => failAll(`Its code could not be loaded or started. ${location.protocol === "file:" ? "This page needs a web server." : "Check the connection."}`));
}
