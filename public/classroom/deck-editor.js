// One deck: its scenes beside the figure of the chosen one, and the ways to present it or take it elsewhere.
import { button, download, labelled, make, menu, trying } from "../common/dom.js";
import { fileName, holdsData } from "./course.js";
import * as store from "./deck-store.js";
import { LIMITS, addressOf, newId, pack, write } from "./deck.js";
import { offerLink } from "./dialog.js";
import { singleFile } from "./single-file.js";
import { main, writeKeys } from "./stage.js";

/** @typedef {import("./deck.js").Scene} Scene @typedef {import("./course.js").Course} Course */

/** The theatre outlives each editor, whose listener must not. @type {AbortController | undefined} */
let editing;

/** @param {Course} course @param {string} figure @param {string} link @returns {Scene} */
export const newScene = (course, figure, link) => ({ id: newId(), figure, link, title: course.figures[figure].title, notes: "", steps: 6, plays: false });

/**
 * A deck that is not yet kept becomes so at its first change. Gives a function that takes up another tab's changes.
 * @param {Course} course @param {ReturnType<typeof import("./deck-show.js").theatre>} theatre @param {store.Kept} deck @param {number} first The scene to show.
 */
export function edit(course, theatre, deck, first) {
  const [message, status, list, form] = [make("p", { className: "message", role: "alert" }), make("p", { className: "hint", role: "status" }), make("ol", "scenes"), make("div", "scene-form")];
  let [chosen, queue] = [deck.scenes.at(first)?.id, Promise.resolve()];
  const scene = () => deck.scenes.find(({ id }) => id === chosen);

  /** One at a time, in the order made. @param {(deck: store.Kept) => void} alter */
  const change = (alter) =>
    (queue = queue.then(async () => {
      const before = deck;
      deck = await store.change(deck, alter);
      if (list.isConnected && (before.time === 0 || before.key !== deck.key)) writeKeys(`kept=${deck.key}`);
      render();
    }));
  /** @param {Partial<Scene>} values */
  const changeScene = (values, own = scene()) =>
    // Words typed into a scene that another tab has just removed bring it back.
    change(({ scenes }) => own && Object.assign(scenes.find(({ id }) => id === own.id) ?? scenes[scenes.push({ ...own }) - 1], values));
  /** @param {Scene} own @param {number} at */
  const insert = async (own, at) => {
    if (deck.scenes.length >= LIMITS.scenes) throw new Error(`A deck can have ${LIMITS.scenes} scenes.`);
    await change(({ scenes }) => scenes.splice(at, 0, own));
    choose(own.id);
  };
  const place = () => deck.scenes.findIndex(({ id }) => id === chosen);
  /** @param {number} by */
  const move = (by, id = chosen) =>
    change(({ scenes }) => {
      const at = scenes.findIndex((own) => own.id === id);
      if (at >= 0 && scenes[at + by]) scenes.splice(at + by, 0, ...scenes.splice(at, 1));
    });
  const remove = async (own = scene(), at = place()) => {
    await change((all) => (all.scenes = all.scenes.filter(({ id }) => id !== own?.id)));
    choose(deck.scenes[Math.min(at, deck.scenes.length - 1)]?.id);
    message.replaceChildren("The scene was removed. ", button("Undo", () => own && trying(message, () => insert(own, at))));
  };
  /** @param {string} text @param {() => unknown} work @param {string} className */
  const action = (text, work, className = "chip") => button(text, () => trying(message, () => queue.then(work)), { className });

  const title = make("input", { type: "text", className: "deck-title", ariaLabel: "The deck’s title", placeholder: "Untitled deck", maxLength: LIMITS.title });
  title.addEventListener("input", ({ target }, { value } = /** @type {HTMLInputElement} */ (target)) => change((own) => (own.title = value)));
  const fields = {
    title: make("textarea", { rows: 2, maxLength: LIMITS.title, oninput: () => changeScene({ title: fields.title.value }) }),
    notes: make("textarea", { rows: 4, maxLength: LIMITS.notes, oninput: () => changeScene({ notes: fields.notes.value }) }),
    steps: make("input", { type: "text", inputMode: "numeric", maxLength: 3, oninput: () => changeScene({ steps: Number((fields.steps.value = fields.steps.value.replaceAll(/\D/g, ""))) }) }),
  };
  const plays = make("input", { type: "checkbox", onchange: () => changeScene({ plays: plays.checked }) });
  const asItStands = () => ({ ...(/** @type {Scene} */ (scene())), link: theatre.link() });
  /** The chosen scene's link before its figure was touched. */
  let untouched = "";
  const keepStep = async () => (await changeScene({ link: (untouched = theatre.link()) }), (status.textContent = "The scene now opens at this step."));
  const putBack = () => changeScene({ link: untouched });
  const branch = async (own = { ...asItStands(), id: newId() }) => (await putBack(), insert(own, place() + 1));
  // A change to the figure is kept at once, like a change to the words. Stepping is none, nor is anything done while presenting.
  const keepChanges = () =>
    theatre.hasChanged() &&
    !document.querySelector(".presenting") &&
    trying(message, async () => {
      await changeScene({ link: theatre.link() });
      status.append(" The scene now has your changes. ", button("Put it back", () => putBack().then(() => choose(chosen)), { className: "quiet" }));
    });
  editing?.abort();
  theatre.element.addEventListener("descent-change", keepChanges, { capture: true, signal: (editing = new AbortController()).signal });
  form.append(
    labelled("Title", fields.title),
    labelled("Notes", fields.notes),
    make("div", "controls", labelled("Steps to click through", fields.steps), labelled("Then play to the end", plays)),
    make("div", "tabs", action("Open at this step", keepStep), action("Add this step as a scene", () => branch())),
  );

  const name = (/** @type {string} */ ending) => fileName(deck.title || "deck", ending);
  const present = (/** @type {number} */ at) => {
    if (deck.scenes.length === 0) throw new Error("Add a scene first.");
    const { scenes } = deck;
    return theatre.run(scenes, at, (last) => choose(scenes[last].id));
  };
  const warning = () => (deck.scenes.some(({ link }) => holdsData(link)) ? " It contains your data." : "");
  const actions = [
    action("Present", () => present(0), "chip fix"),
    action("Present from here", () => present(place())),
    action("Link", async () => offerLink(main, "A link to this deck", await addressOf(deck, window.descent.root), `It holds the whole deck as it is now, notes and all.${warning()}`)),
    action("Save the deck", () => download(name("deck.json"), new Blob([write(deck)], { type: "application/json" }))),
    action("One HTML file", async () => download(name("html"), new Blob([await singleFile("decks.html", `deck=${await pack(deck)}`, deck.title)], { type: "text/html" }))),
  ];
  const figures = Object.entries(course.figures).map(([id, figure]) => [id, `${figure.topic}: ${figure.title}`]);
  const adding = menu([["", "choose a figure…"], ...figures], "", () => {});
  const add = action("Add", () => adding.value && insert(newScene(course, adding.value, "v=1"), place() + 1));

  function render() {
    const [own, focused] = [scene(), document.activeElement];
    const item = (/** @type {Scene} */ { id, figure, title: text }) => {
      const press = button("", () => choose(id), { className: "", ariaCurrent: String(id === chosen) });
      press.append(make("b", {}, text || "Untitled"), make("small", {}, course.figures[figure].topic));
      return make("li", {}, press);
    };
    const wasInList = list.contains(focused);
    list.replaceChildren(...deck.scenes.map(item));
    if (wasInList) /** @type {HTMLElement | null} */ (list.querySelector("[aria-current=true]"))?.focus();
    /** @type {[HTMLInputElement | HTMLTextAreaElement, unknown][]} */
    const values = [[title, deck.title], [fields.title, own?.title], [fields.notes, own?.notes], [fields.steps, own?.steps]];
    // What is being typed is ahead of what has been stored.
    for (const [field, value] of values) if (field !== focused || !document.hasFocus()) field.value = String(value ?? "");
    [plays.checked, form.hidden, order.hidden, theatre.title.textContent] = [Boolean(own?.plays), !own, !own, own?.title ?? "This deck has no scenes yet."];
    status.classList.toggle("message", !store.isStored(deck.key));
    if (deck.time === 0) status.textContent = "Change anything, and your own copy is kept in this browser.";
    else status.textContent = store.isStored(deck.key) ? "Kept in this browser." : "This browser will not keep the deck: its storage is full or blocked. Save it to a file before you leave.";
  }

  /** @param {string | undefined} id */
  function choose(id) {
    chosen = id;
    if (form.contains(document.activeElement) && document.activeElement?.matches("textarea, input")) /** @type {HTMLElement} */ (document.activeElement).blur();
    untouched = scene()?.link ?? "";
    theatre.show(scene());
    render();
  }

  const head = make("div", "figure head", make("h1", "unseen", "Deck"), make("a", { href: "#all=decks" }, "‹ All decks"), title, make("div", "tabs", ...actions), status, message);
  const order = make("div", "tabs", action("Move earlier", () => move(-1)), action("Move later", () => move(1)), action("Remove", () => remove()));
  const side = make("div", "figure side", order, list, make("div", "tabs adding", labelled("New scene", adding), add), form);
  main.replaceChildren(head, make("div", "editor", side, theatre.element));
  choose(chosen);

  return () =>
    (queue = queue.then(async () => {
      const shown = scene()?.link;
      deck = (await store.all()).find(({ key }) => key === deck.key) ?? deck;
      if (scene()?.link !== shown && !document.querySelector(".presenting")) choose(scene()?.id ?? deck.scenes[0]?.id);
      else if (!document.querySelector(".presenting")) render();
    }));
}
