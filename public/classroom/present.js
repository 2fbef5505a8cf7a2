// Fills the screen with a figure, in large type, for a clicker.
import { button, make, styled, trying } from "../common/dom.js";
import { holdsData } from "./course.js";
import { copyable, showDialog } from "./dialog.js";
import { guessing } from "./guess.js";
import { ink } from "./ink.js";

/**
 * @typedef {{
 *   element: HTMLElement,
 *   address: () => string,
 *   deck?: { takes: (direction: number) => boolean, turn: (direction: number) => void, notes: HTMLElement, place: HTMLElement },
 *   ended?: () => void,
 * }} Show
 * The element holds buttons of the classes `next` and `back`. A deck `takes` a click that is not to step the figure.
 */

/** The least room that each is laid out in, before it is enlarged. */
const ROOMS = { figure: [1060, 660], deck: [1060, 700], pair: [1290, 680] };
const STACKED = 620;
/** @type {Record<string, number>} */
const CLICKS = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };

/** @param {Show} show */
async function showCode({ element, address }) {
  const link = address();
  const code = make("div", { className: "qr", innerHTML: (await window.descent.whole()).classroom_qr(link) });
  const isLocal = /^(localhost|127\.|\[::1\])/.test(new URL(link).host);
  const hint = [isLocal && "This address is on your own computer, so phones cannot reach it.", holdsData(link.split("#")[1]) && "The code contains your data."];
  const dialog = await showDialog(element, "Open this step on your phone", code, make("p", "hint", hint.filter(Boolean).join(" ")), copyable("Link", link, 1));
  dialog.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => !ctrlKey && !metaKey && /^(q|Q|Page.*)$/.test(key) && dialog.close());
}

/** Everything but these elements and their ancestors goes out of reach. Gives those that did. @param {Element[]} kept */
function isolate(kept) {
  const others = [...document.querySelectorAll("body, body *")].filter((other) => kept.some((own) => other !== own && other.contains(own))).flatMap((parent) => [...parent.children]);
  return others.filter((other) => !other.matches("dialog, [inert]") && kept.every((own) => !other.contains(own))).map((other) => Object.assign(other, { inert: true }));
}

/** @param {Show} show */
export async function present(show) {
  const [{ element, deck }, page, ending] = [show, document.documentElement, new AbortController()];
  await styled(new URL("present.css", import.meta.url));
  if (page.classList.contains("presenting")) return;
  const [{ signal }, opener, scrolled] = [ending, /** @type {HTMLElement | null} */ (document.activeElement), scrollY];
  const [message, bar] = [make("p", { className: "message", role: "alert" }), make("div", { className: "bar", role: "toolbar", ariaLabel: "Presenter" })];
  const [guess, pen, layer] = [guessing(element, signal), ink(signal), make("div", "figure presenter")];
  /** @param {string} selector */
  const visible = (selector) => /** @type {HTMLElement[]} */ ([...element.querySelectorAll(selector)]).find((found) => found.offsetParent);
  const focus = () => (element.matches(".pair") ? element : visible(".live-figure"))?.focus({ preventScroll: true });

  const fit = () => {
    const [width, height] = ROOMS[deck ? "deck" : element.matches(".pair") ? "pair" : "figure"];
    // A phone keeps its own layout, and an upright tablet enlarges a phone's.
    const scale = innerWidth < 700 ? 1 : innerHeight > innerWidth ? innerWidth / STACKED : Math.max(0.6, Math.min(innerWidth / width, innerHeight / height));
    page.style.setProperty("--scale", String(scale));
    page.style.setProperty("--bar", `${bar.offsetHeight}px`);
  };
  /** @param {number} direction */
  const turn = (direction) => (guess.lift(), pen.clear(), deck?.turn(direction));
  /** @param {number} direction */
  const click = (direction) => {
    if (layer.classList.contains("blank")) return tools.b.click();
    if (!guess.isVeiled() && deck?.takes(direction)) return pen.clear();
    visible(direction > 0 ? ".next" : ".back")?.click();
  };
  /** @param {string} text @param {string} key @param {(isOn: boolean) => unknown} then */
  const toggle = (text, key, then) => {
    const own = button(text, () => then((own.ariaPressed = String(own.ariaPressed !== "true")) === "true"), { className: "quiet", ariaPressed: "false", ariaKeyShortcuts: key, title: `Key: ${key}` });
    return own;
  };
  /** @param {"pointer" | "pen"} tool */
  const holding = (tool) => (/** @type {boolean} */ isOn) => {
    pen.hold(isOn ? tool : "");
    tools[tool === "pen" ? "p" : "d"].ariaPressed = "false";
  };
  /** @type {Record<string, HTMLButtonElement>} */
  const tools = {
    ...(deck && { t: toggle("Notes", "T", (isOn) => (deck.notes.hidden = !isOn)) }),
    g: toggle("Guess first", "G", guess.use),
    p: toggle("Pointer", "P", holding("pointer")),
    d: toggle("Pen", "D", holding("pen")),
    c: button("Clear", pen.clear, { className: "quiet", title: "Key: C" }),
    s: toggle("Settings", "S", (isOn) => (pen.clear(), element.classList.toggle("with-settings", isOn))),
    q: button("QR code", () => trying(message, () => showCode(show)), { className: "quiet", title: "Key: Q" }),
    b: toggle("Blank", "B", (isOn) => layer.classList.toggle("blank", isOn)),
  };
  const turning = deck ? [button("‹", () => turn(-1), { ariaLabel: "The scene before" }), deck.place, button("›", () => turn(1), { ariaLabel: "The scene after" })] : [];
  bar.append(make("div", "tabs", ...turning), ...Object.values(tools), button("Exit", () => ending.abort(), { title: "Key: Esc" }));
  bar.addEventListener("click", ({ detail }) => detail > 0 && !signal.aborted && focus());
  layer.append(pen.element, guess.voice, ...(deck ? [Object.assign(deck.notes, { hidden: true })] : []), message, bar);

  /** @param {KeyboardEvent} event */
  const hear = (event) => {
    const [{ key }, target] = [event, /** @type {HTMLElement} */ (event.target)];
    const isBusy = target.closest("select, textarea, input:not([type=checkbox]), .handle") && !key.startsWith("Page") && key !== "Escape";
    if (document.querySelector("dialog[open]") || isBusy || event.ctrlKey || event.metaKey || event.altKey) return;
    const tool = tools[key === "." ? "b" : key.toLowerCase()];
    if (/^Arrow(Up|Down)$/.test(key) && element.scrollHeight > element.clientHeight + 40) element.scrollBy(0, 60 * CLICKS[key]);
    else if (key in CLICKS) (event.shiftKey && deck ? turn : click)(CLICKS[key]);
    else if (key === "Escape" && !visible(".drawer")) ending.abort();
    else if (tool) tool.click();
    // A clicker's "start the show" button would reload the page.
    else if (key !== "F5") return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("keydown", hear, { capture: true, signal });
  addEventListener("resize", fit, { capture: true, signal });
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || document.querySelector("dialog[open]") || ending.abort(), { signal });
  const shown = () => {
    // So that each new scene is drawn at the enlarged size.
    dispatchEvent(new Event("resize"));
    tools.s.ariaPressed = String(element.classList.contains("with-settings"));
    focus();
  };
  element.addEventListener("descent-shown", shown, { signal });

  document.body.append(layer);
  const others = isolate([element, layer]);
  signal.addEventListener("abort", () => {
    page.classList.remove("presenting");
    element.classList.remove("shown", "with-settings");
    for (const other of others) other.inert = false;
    layer.remove();
    if (document.fullscreenElement) document.exitFullscreen();
    dispatchEvent(new Event("resize"));
    scrollTo(0, scrolled);
    opener?.focus({ preventScroll: true });
    show.ended?.();
  });
  page.classList.add("presenting");
  element.classList.add("shown");
  fit();
  element.dispatchEvent(new Event("descent-shown"));
  // A frame may be refused the whole screen, and then fills itself.
  await page.requestFullscreen?.().catch(() => {});
}
