// Homework as a student does it.
import { button, labelled, make } from "../common/dom.js";
import { plain, without } from "./course.js";
import { main, place, where } from "./stage.js";
import { KINDS } from "./tasks.js";

/** @typedef {{ title: string, tasks: import("./course.js").Task[] }} Homework */

/** FNV-1a. @param {string} text */
const seedOf = (text) => new TextEncoder().encode(text.normalize("NFKC").toLowerCase()).reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193) >>> 0, 0x811c9dc5);
/** @param {number} points */
const shown = (points) => String(Math.round(100 * points) / 100);
let placed = 0;

/**
 * So as to give nothing away, a question's figure is only a picture until it is answered, and a sum's is hidden.
 * @param {import("./course.js").Course} course @param {import("./course.js").Task} task @param {import("./tasks.js").Setting} setting
 * @param {string} heading @param {(given: string[]) => void} answer
 */
function card(course, task, setting, heading, answer) {
  const [id, work, verdict, seat] = [`task-figure-${++placed}`, make("div", "work"), make("p", { className: "verdict", tabIndex: -1 }), make("div", "seat")];
  const element = make("section", { className: "figure task", ariaLabel: heading }, make("h2", "kicker", heading), setting.text, work, seat);
  const link = task.kind === "challenge" ? setting.link : without(setting.link, "autoplay");
  /** @param {string} cue */
  const give = (cue) => {
    const host = seat.querySelector(".host");
    host?.setAttribute("data-cue", cue);
    host?.dispatchEvent(new Event("descent-cue"));
  };
  if (setting.goal) Object.assign(element.dataset, { goal: setting.goal, for: id });
  element.addEventListener("descent-solved", () => answer(["solved"]));
  const missed = make("p", { className: "verdict", role: "status" });
  const judge = (/** @type {Event} */ { target }, run = where(/** @type {Element} */ (target))) => {
    const words = run.hasStopped && run.link !== link && !("done" in element.dataset) ? "Not yet: this run does not meet the goal, or breaks a rule. Try again." : "";
    if (missed.textContent !== words) missed.textContent = words;
  };
  if (setting.goal) {
    element.append(missed);
    element.addEventListener("descent-change", judge, true);
  }
  element.addEventListener("click", (event) => {
    const cue = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest(".cue"));
    if (!cue) return;
    event.preventDefault();
    if (seat.matches(".still")) return;
    give(String(cue.dataset.cue));
    seat.scrollIntoView({ block: "nearest" });
  });
  seat.classList.toggle("still", task.kind !== "challenge");
  for (const name of ["by-hand", "unseen-yet"]) seat.classList.toggle(name, task.kind === "hand");
  work.append(...setting.ask(answer, () => give(`show:${link}`)));
  const mount = () => {
    place(seat, course, task.figure, link).catch((error) => seat.append(make("p", "message", error.message)));
    Object.assign(/** @type {Element} */ (seat.lastChild), { id, inert: seat.matches(".still") });
  };
  /** @param {string[]} given */
  const settle = (given) => {
    const { points, said, parts } = setting.mark(given);
    verdict.textContent = points === 1 ? "✓ Right." : points > 0 ? "Partly right." : "Not this time.";
    verdict.classList.toggle("right", points === 1);
    work.replaceChildren(verdict, ...parts);
    seat.classList.remove("still", "unseen-yet");
    seat.querySelector(".host")?.removeAttribute("inert");
    element.dataset.done = "";
    return { points, said };
  };
  return { element, mount, settle, verdict };
}

/** @param {import("./course.js").Course} course @param {Homework} homework @param {import("./records.js").Records} records @param {string} name @param {() => void} [change] */
async function work(course, { title, tasks }, records, name, change) {
  const [whole, answers] = [await window.descent.whole(), records.load(name)];
  const [score, warning, rows] = [make("p", { className: "score", role: "status" }), make("p", { className: "message", role: "alert" }), make("tbody")];
  const settings = tasks.map((task) => KINDS[task.kind].set(task, whole, seedOf(`${records.student?.id ?? name}\n${title}\n${task.id}`)));
  /** @type {({ points: number, said: string } | undefined)[]} */
  const marks = [];
  const total = () => marks.reduce((sum, mark) => sum + (mark?.points ?? 0), 0);
  const tally = () => {
    const left = tasks.length - marks.filter(Boolean).length;
    score.textContent = `${shown(total())} of ${tasks.length} points${left > 0 ? `, with ${left} still to do` : ""}.`;
    const row = (/** @type {import("./tasks.js").Setting} */ { text }, /** @type {number} */ at) =>
      make("tr", {}, ...[String(at + 1), plain(/** @type {Element} */ (text).innerHTML), marks[at]?.said ?? "not done", marks[at] ? shown(marks[at].points) : "–"].map((cell) => make("td", {}, cell)));
    rows.replaceChildren(...settings.map(row));
    return left === 0;
  };
  const save = () => {
    const where = records.student ? "The course did not take your score" : "This browser will not keep your answers";
    warning.textContent = records.save(name, answers, (100 * total()) / tasks.length, tally()) ? (records.warning ?? "") : `${where}, so print your result before you leave.`;
  };
  const cards = tasks.map((task, at) => {
    const own = card(course, task, settings[at], `${at + 1} · ${KINDS[task.kind].name}`, (given) => {
      if (marks[at]) return;
      marks[at] = own.settle((answers[task.id] = records.load(name)[task.id] ?? given));
      // A challenge is solved in the midst of a drag or a run, which must go on.
      if (given[0] === "solved") own.element.append(make("p", { className: "verdict right", role: "status" }, "✓ Solved."));
      else own.verdict.focus();
      save();
    });
    return own;
  });
  const recall = () => {
    Object.assign(answers, records.load(name));
    tasks.forEach(({ id }, at) => answers[id] && (marks[at] ??= cards[at].settle(answers[id])));
    tally();
  };
  addEventListener("storage", recall);
  recall();

  const head = make("tr", {}, ...["", "Task", "Answer", "Points"].map((text) => make(text ? "th" : "td", {}, text)));
  const honest = make("p", "hint", "Marked in the browser, for practice. This is not proof against cheating.");
  const result = make("section", "figure narrow result", make("h2", {}, "Your result"), make("p", {}, `${name} · ${new Date().toLocaleDateString(undefined, { dateStyle: "long" })}`), score, make("table", {}, make("thead", {}, head), rows), honest, button("Print the result", () => print(), { className: "chip fix" }));
  const who = make("p", "about", `${name}: only your first answer to each question counts. `, change && button("Not you?", change, { className: "quiet" }));
  main.replaceChildren(make("div", "figure narrow", make("h1", {}, title), who, warning), ...cards.map(({ element }) => element), result);
  cards.forEach(({ mount }) => mount());
  save();
}

/** @param {import("./course.js").Course} course @param {Homework} homework @param {import("./records.js").Records} records */
export async function worksheet(course, homework, records) {
  if (records.student) return work(course, homework, records, records.student.name);
  const ask = () => {
    const [box, message] = [make("input", { type: "text", className: "wide", maxLength: 80, required: true, pattern: ".*\\S.*", autocomplete: "name" }), make("p", { className: "message", role: "alert" })];
    // A button, not a form: a sandbox may forbid forms.
    const begin = () => box.reportValidity() && work(course, homework, records, box.value.trim().replaceAll(/\s+/g, " "), ask).catch((error) => (message.textContent = error.message));
    box.addEventListener("keydown", ({ key }) => key === "Enter" && begin());
    const about = `${homework.tasks.length} ${homework.tasks.length === 1 ? "task" : "tasks"}. Your name gives you your own numbers, and goes on your result. It stays in this browser.`;
    main.replaceChildren(make("div", "figure narrow", make("h1", {}, homework.title), make("p", "about", about), labelled("Your name", box), message, button("Begin", begin, { className: "chip fix" })));
  };
  return records.lastName() ? work(course, homework, records, records.lastName(), ask) : ask();
}
