// What the classroom's pages share: their keys, and figures placed as they run.
import { make } from "../common/dom.js";

/**
 * @typedef {HTMLElement & { call: (name: string, args?: unknown) => Promise<any> }} Host
 * @typedef {{ link: string, step: number, actions: number, hasStopped: boolean }} Where Neither a step nor a passing pointer is an action.
 */

export const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/** Those of the address, or else those that the page was saved with. */
export const pageKeys = () => (location.hash.includes("=") ? location.hash.slice(1) : (main.dataset.keys ?? ""));

/** @param {string} keys */
export function writeKeys(keys) {
  main.dataset.keys = keys;
  try {
    history.replaceState(null, "", `#${keys}`);
  } catch {
    // A frame with no address of its own has none to keep.
  }
}

/** Shows the page now and for each new address, or else why it cannot. @param {() => Promise<void>} show */
export function run(show) {
  if (document.documentElement.classList.contains("old")) return;
  const heading = [...main.querySelectorAll("h1")];
  const again = () => show().catch((error) => main.replaceChildren(...heading, make("p", { className: "waiting", role: "alert" }, error.message)));
  addEventListener("hashchange", () => (location.hash === "#content" ? writeKeys(main.dataset.keys ?? "") : again()));
  main.dataset.keys = pageKeys();
  again();
}

/** Resolves once the figure has reached its link's step. @param {HTMLElement} parent @param {import("./course.js").Course} course @param {string} id @param {string} link @returns {Promise<Host>} */
export async function place(parent, course, id, link) {
  const [{ heights, takes }, host] = [course.figures[id], make("div", "host")];
  host.style.cssText = `--wide:${heights[0]}px;--narrow:${heights[1]}px`;
  Object.assign(host.dataset, { figure: id, root: window.descent.root, link }, takes ? { takes: JSON.stringify(takes) } : {});
  parent.append(host);
  const whole = await window.descent.whole();
  await new Promise((resolve, reject) => {
    host.addEventListener("descent-ready", resolve);
    host.addEventListener("descent-failed", () => (host.remove(), reject(new Error(host.dataset.failure))));
    whole.classroom_mount(host);
  });
  return /** @type {Host} */ (/** @type {HTMLElement} */ (host));
}

/** Works on any page's figure. @param {Element} host @returns {Where} */
export function where(host) {
  const detail = { link: "", step: 0, actions: 0, hasStopped: false };
  host.dispatchEvent(new CustomEvent("descent-where", { detail }));
  return detail;
}
