// Each kind of homework task: how it is asked, marked and explained.
import { button, labelled, make, trying } from "../common/dom.js";
import { plain } from "./course.js";

/**
 * @typedef {import("./course.js").Task} Task
 * @typedef {{
 *   text: Node, link: string, goal?: string,
 *   ask: (answer: (given: string[]) => void, reset: () => void) => Node[],
 *   mark: (given: string[]) => { points: number, said: string, parts: Node[] },
 * }} Setting
 * Points are out of 1, and `said` is the answer in words.
 */

/** @param {string} innerHTML The site's own. @param {string} className */
const markup = (innerHTML, className = "words") => make("div", { className, innerHTML });
/** @param {string} cue */
function cueButton(cue) {
  const press = make("button", { type: "button", className: "chip cue" }, "See it in the figure");
  press.dataset.cue = cue;
  return press;
}

/** @param {Task} task @returns {Setting} */
function question({ id, text, link, cue, answers }) {
  return {
    text: markup(text),
    link,
    ask(answer) {
      const message = make("p", { className: "message", role: "alert" });
      const options = answers.map((own) => make("label", "option", make("input", { type: "radio", name: id, value: own.id }), make("span", { innerHTML: own.label })));
      const check = () => {
        const chosen = options.map((option) => /** @type {HTMLInputElement} */ (option.control)).find(({ checked }) => checked);
        return chosen ? answer([chosen.value]) : (message.textContent = "Choose an answer first.");
      };
      return [make("div", { role: "radiogroup", ariaLabel: plain(text) }, ...options), message, button("Check", check, { className: "chip fix" })];
    },
    mark([chosen]) {
      const shown = [answers.find((own) => own.id === chosen), answers.find((own) => own.isRight)].filter((own, at, both) => own && both.indexOf(own) === at);
      const parts = shown.map((own) => markup(`<p><b>${own?.id === chosen ? "You chose" : "The answer"}:</b> ${own?.label}</p>${own?.reply}`));
      return { points: Number(shown[0]?.id === chosen && shown[0].isRight), said: plain(answers.find((own) => own.id === chosen)?.label ?? ""), parts: [...parts, cueButton(cue)] };
    },
  };
}

/** @param {Task} task @returns {Setting} */
function challenge({ text, link, cue, goal, rules, hint, worked }) {
  return {
    text: markup(text),
    link,
    goal,
    ask: (answer, reset) => [
      markup(`${rules} Try as often as you like: the figure checks as you go.`, "hint"),
      make("details", {}, make("summary", {}, "A hint"), markup(hint)),
      make("div", "tabs", button("Set it up again", reset), button("Give up, and see the answer", () => answer(["given up"]))),
    ],
    mark: ([outcome]) => ({ points: Number(outcome === "solved"), said: outcome === "solved" ? "solved" : "given up", parts: [markup(worked), cueButton(cue)] }),
  };
}

/** @param {Task} task @param {Whole} whole @param {number} seed @returns {Setting} */
function hand({ id, tolerance }, whole, seed) {
  const { text, link, asks, worked } = whole.classroom_problem(id.slice("hand/".length), seed);
  const isRight = (/** @type {string} */ typed, /** @type {number} */ at) => whole.classroom_is_right(typed, asks[at].value);
  return {
    text: make("div", "words", make("p", {}, text)),
    link,
    ask(answer) {
      const [message, boxes] = [make("p", { className: "message", role: "alert" }), asks.map(() => make("input", { type: "text", maxLength: 16, autocomplete: "off" }))];
      const check = () => trying(message, () => (boxes.forEach(({ value }, at) => isRight(value, at)), answer(boxes.map(({ value }) => value.trim()))));
      const hint = make("p", "hint", `Each answer must be within ${tolerance}, so keep three decimals. A fraction such as 7/3 will do.`);
      return [make("div", "controls", ...asks.map(({ label }, at) => labelled(label, boxes[at]))), hint, message, button("Check", check, { className: "chip fix" })];
    },
    mark(given) {
      const marks = asks.map((_, at) => {
        try {
          return isRight(given[at] ?? "", at);
        } catch {
          return false;
        }
      });
      const lines = asks.map(({ label, shown }, at) => `${marks[at] ? "✓" : "✗"} ${label}: ${given[at]}${marks[at] ? "" : `, but it is ${shown}`}`);
      return { points: marks.filter(Boolean).length / asks.length, said: lines.join("\n"), parts: [make("ul", "marks", ...lines.map((line) => make("li", {}, line))), markup(worked, "words worked")] };
    },
  };
}

export const KINDS = { question: { name: "Predict", set: question }, challenge: { name: "Challenge", set: challenge }, hand: { name: "By hand", set: hand } };
