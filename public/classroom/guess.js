// "Guess first": a step shows its sum, while its result and its picture wait for the next press.
import { make } from "../common/dom.js";

/** @param {HTMLElement} element @param {AbortSignal} signal */
export function guessing(element, signal) {
  let isOn = false;
  const isVeiled = () => element.classList.contains("veiled");
  /** Speaks for the figure, whose own voice would give the answer away. */
  const voice = make("p", { className: "unseen", role: "status" });
  const lift = () => {
    voice.textContent = isVeiled() ? String(element.querySelector(":is(:scope, .host:not([hidden])) > .live-figure > [aria-live]")?.textContent) : "";
    element.classList.remove("veiled");
    element.querySelectorAll(".veil").forEach((veil) => veil.remove());
  };
  const veil = () => {
    element.classList.add("veiled");
    voice.textContent = "What will this step do? Guess, then press again.";
    for (const canvas of /** @type {NodeListOf<HTMLCanvasElement>} */ (element.querySelectorAll(".host:not([hidden]) .drawing canvas"))) {
      const still = make("canvas", { className: "veil", width: canvas.width, height: canvas.height, ariaHidden: "true" });
      still.getContext("2d")?.drawImage(canvas, 0, 0);
      canvas.closest(".plots")?.append(still);
    }
  };
  /** @param {MouseEvent} event */
  const intercept = (event) => {
    const pressed = /** @type {Element} */ (event.target).closest("button");
    const isNext = pressed?.matches(".next");
    if (isNext && isVeiled()) event.stopPropagation();
    if (isNext && !isVeiled() && isOn && !pressed?.ariaDisabled) veil();
    else if (pressed) lift();
  };
  element.addEventListener("click", intercept, { capture: true, signal });
  // Any other way of moving on shows where it leads.
  element.addEventListener("keydown", ({ key, target }) => /^( |End|Home|[nNrR])$/.test(key) && !(/** @type {Element} */ (target).matches(".next")) && lift(), { signal });
  signal.addEventListener("abort", lift);
  return { voice, isVeiled, lift, use: (/** @type {boolean} */ wanted) => (isOn = wanted) || lift() };
}
