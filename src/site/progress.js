// Remembers which questions and challenges have been done. Each has a key of its own in local storage,
// so two tabs cannot overwrite each other. Where storage is blocked or full, it lasts until the page is left.
{
  const PREFIX = "descent/progress/1/";
  /** @type {Map<string, string>} */
  const unsaved = new Map();

  /** @template T @param {() => T} use */
  const withStorage = (use) => {
    try {
      return use();
    } catch {
      return null;
    }
  };
  /** @param {string} key */
  const recall = (key) => withStorage(() => localStorage.getItem(PREFIX + key)) ?? unsaved.get(key);
  /** @param {string} selector */
  const each = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  const lesson = document.querySelector("main")?.dataset.lesson;

  const show = () => {
    for (const card of each(".card")) card.toggleAttribute("data-done", recall(`${lesson}/${card.id}`) !== undefined);
    for (const meter of each(".progress")) {
      const exercises = String(meter.dataset.exercises).split(" ");
      const done = exercises.filter((id) => recall(`${meter.dataset.lesson}/${id}`) !== undefined).length;
      meter.toggleAttribute("data-done", done === exercises.length);
      meter.textContent = done > 0 ? `· ${done} of ${exercises.length} done` : "";
    }
    const next = each(".lessons .progress").findIndex((meter) => !meter.hasAttribute("data-done"));
    for (const link of each(".begin").filter(() => next >= 0)) {
      const { textContent, dataset } = each(".lessons .progress")[next];
      Object.assign(link, { href: `${dataset.lesson}.html`, textContent: `${textContent || next > 0 ? "Go on with" : "Begin"} lesson ${next + 1}` });
    }
    for (const button of each(".forget")) button.hidden = each(".progress").every((meter) => !meter.textContent);
  };

  /** Only the first outcome is kept: a prediction is made once. @param {HTMLElement} card @param {string} outcome */
  const record = (card, outcome) => {
    const key = `${lesson}/${card.id}`;
    if (recall(key) !== undefined) return;
    if (withStorage(() => localStorage.setItem(PREFIX + key, outcome)) === null && unsaved.set(key, outcome).size === 1) {
      const textContent = "This browser’s storage is full or blocked, so your progress lasts only until you leave this page.";
      card.append(Object.assign(document.createElement("p"), { className: "unsaved", role: "alert", textContent }));
    }
    show();
  };

  for (const card of each(".card")) {
    card.addEventListener("descent-solved", () => record(card, "solved"));
    for (const answer of each(`[id="${card.id}"] [data-answer]`)) {
      answer.querySelector("summary")?.addEventListener("click", () => record(card, String(answer.dataset.answer)));
    }
  }
  for (const button of each(".forget")) {
    button.addEventListener("click", () => {
      if (!confirm("Forget which questions and challenges you have done?")) return;
      withStorage(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).forEach((key) => localStorage.removeItem(key)));
      show();
    });
  }
  addEventListener("storage", show);
  addEventListener("pageshow", show);
  show();
}
