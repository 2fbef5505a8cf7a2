// A deck's scenes, one at a time, in the editor and in the presenter.
import { make } from "../common/dom.js";
import { checkTravels, embedAddress, without } from "./course.js";
import { present } from "./present.js";
import { place, where } from "./stage.js";

/** @typedef {import("./deck.js").Scene} Scene */

/** A figure lives as long as its page, so each is placed once and reused. @param {import("./course.js").Course} course */
export function theatre(course) {
  const [title, message] = [make("h2", "scene-title"), make("p", { className: "message", role: "alert" })];
  const element = make("div", "theatre figure", title, message);
  /** @type {Map<string, Promise<import("./stage.js").Host>>} */
  const hosts = new Map();
  /** @type {{ scene: Scene, host?: import("./stage.js").Host, start: number, known?: import("./stage.js").Where, hasPlayed: boolean } | undefined} */
  let now;

  /** @param {Scene | undefined} scene @param {string} [left] The link at which it was left, to go on from. */
  async function show(scene, left) {
    const own = (now = scene && { scene, start: 0, hasPlayed: false });
    title.textContent = scene?.title ?? "";
    message.textContent = "";
    element.classList.toggle("untitled", !scene?.title || scene.title === course.figures[scene.figure].title);
    // A challenge cannot be met without its controls.
    element.classList.toggle("with-settings", Boolean(scene?.link.includes("retry=true")));
    for (const host of /** @type {NodeListOf<import("./stage.js").Host>} */ (element.querySelectorAll(".host"))) {
      host.hidden = host.dataset.figure !== scene?.figure;
      host.call?.("pause");
    }
    if (!own) return;
    const { figure, link } = own.scene;
    try {
      if (!hosts.has(figure)) hosts.set(figure, place(element, course, figure, link));
      const host = await /** @type {Promise<import("./stage.js").Host>} */ (hosts.get(figure)).catch((error) => (hosts.delete(figure), Promise.reject(error)));
      host.hidden = now?.scene.figure !== figure;
      if (now !== own) return;
      const { step: start } = await host.call("open", link);
      if (left && now === own) await host.call("open", left);
      Object.assign(own, { start, known: where(host), host });
      element.dispatchEvent(new Event("descent-shown"));
    } catch (error) {
      if (now === own) message.textContent = /** @type {Error} */ (error).message;
    }
  }

  /** The link of the figure as it now stands. */
  function link() {
    if (!now?.host) throw new Error("The figure is still loading.");
    checkTravels(where(now.host).link, "go in a deck or a code");
    return where(now.host).link;
  }

  /** Whether the figure's settings, data or edits have changed since this was last asked. */
  function hasChanged() {
    if (!now?.host || !now.known) return false;
    const [before, after] = [now.known, (now.known = where(now.host))];
    return before.actions !== after.actions && without(before.link, "step") !== without(after.link, "step");
  }

  /** @param {Scene[]} scenes @param {number} at @param {(at: number) => void} ended */
  function run(scenes, at, ended) {
    const [notes, counter] = [make("p", { className: "scene-notes", tabIndex: 0 }), make("p", { role: "status" })];
    /** Where each scene was left, so that one click too many can be taken back. @type {(string | undefined)[]} */
    const left = [];
    /** @param {number} direction */
    const turn = (direction) => {
      if (!scenes[at + direction]) return void (counter.textContent = `Scene ${at + 1} of ${scenes.length}: the ${direction > 0 ? "end" : "start"} of the deck`);
      left[at] = direction > 0 && now?.host ? where(now.host).link : undefined;
      show(scenes[(at += direction)], direction < 0 ? left[at] : undefined);
      notes.textContent = scenes[at].notes || "This scene has no notes.";
      counter.replaceChildren(`Scene ${at + 1} of ${scenes.length}`, make("span", "unseen", `: ${scenes[at].title}`));
    };
    /** @param {number} direction */
    const takes = (direction) => {
      const own = now;
      if (!own?.host) {
        // A click waits for a scene that is loading, but passes one that has failed.
        if (message.textContent) turn(direction);
        return true;
      }
      const [{ step, hasStopped }, last] = [where(own.host), own.start + own.scene.steps];
      if (direction < 0 ? step > own.start : !hasStopped && step < last) {
        own.hasPlayed &&= step > last + 1;
        return false;
      }
      if (direction > 0 && own.scene.plays && !own.hasPlayed && !hasStopped) {
        own.hasPlayed = true;
        own.host.call(matchMedia("(prefers-reduced-motion: reduce)").matches ? "finish" : "play");
      } else turn(direction);
      return true;
    };
    turn(0);
    return present({ element, address: () => embedAddress(scenes[at].figure, link()), deck: { takes, turn, notes, place: counter }, ended: () => ended(at) });
  }

  return { element, title, show, link, hasChanged, run };
}
