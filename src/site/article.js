// Hands a lesson's phrases to its figures, and takes the reader there and back.
{
  const notice = document.querySelector(".notice");
  /** @type {IntersectionObserver | undefined} */
  let watcher;

  /** @param {Element} element @param {ScrollLogicalPosition} block */
  const scrollTo = (element, block) => element.scrollIntoView({ block, behavior: matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth" });

  /** @param {string} text */
  const announce = (text) => document.querySelector(".verdicts")?.replaceChildren(text);
  /** Where Escape leads, from the figure that the reader was last sent to. @type {{ host: Element, go: () => void } | undefined} */
  let wayBack;

  /** @param {Element} host @param {HTMLElement} place */
  const rememberWayBack = (host, place) => {
    const go = () => {
      scrollTo(place, "center");
      (place.querySelector("a") ?? place).focus({ preventScroll: true });
      notice?.replaceChildren();
    };
    wayBack = { host, go };
  };

  /** A button that floats until the reader is back at `place`. For the keyboard, it comes just before the figure. @param {Element} host @param {HTMLElement} place @param {string} text */
  const offerWayBack = (host, place, text) => {
    rememberWayBack(host, place);
    const button = Object.assign(document.createElement("button"), { textContent: text, title: "Key: Esc", onclick: wayBack?.go });
    notice?.replaceChildren(button);
    if (notice) host.before(notice);
    watcher?.disconnect();
    let hasLeft = false;
    watcher = new IntersectionObserver((entries) => {
      if (hasLeft && entries.at(-1)?.isIntersecting) button.remove();
      hasLeft ||= !entries.at(-1)?.isIntersecting;
    });
    watcher.observe(place);
    setTimeout(() => hasLeft || button.remove(), 3000);
  };

  /** The cue waits on the host if its figure has not loaded yet. @param {HTMLElement} host @param {string | undefined} cue */
  const give = (host, cue) => {
    host.dataset.cue = cue;
    for (const other of document.querySelectorAll(".host")) other.classList.toggle("cued", other === host);
    host.classList.toggle("challenged", /retry=true/.test(String(cue)));
    host.dispatchEvent(new Event("descent-cue"));
  };

  document.addEventListener("click", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const phrase = /** @type {HTMLAnchorElement | null} */ (target.closest("a.cue"));
    const question = /** @type {HTMLElement | null} */ (target.closest("details:not([open]) > summary")?.closest(".question"));
    const host = document.getElementById(phrase?.hash.slice(1) ?? question?.dataset.for ?? "");
    if (!host) return;
    give(host, phrase?.dataset.cue ?? question?.dataset.run);
    if (!phrase) return announce(String(target.closest("details")?.querySelector(".reply")?.textContent));
    event.preventDefault();
    rememberWayBack(host, phrase);
    const { top, bottom, height } = host.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) {
      scrollTo(host, height > innerHeight ? "start" : "nearest");
      offerWayBack(host, phrase, "Back to the text");
    }
    // The arrow keys then step the figure, even one that has yet to load.
    /** @type {HTMLElement} */ (host.querySelector(".live-figure") ?? Object.assign(host, { tabIndex: -1 })).focus({ preventScroll: true });
  });

  for (const card of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".challenge"))) {
    card.addEventListener("descent-solved", () => {
      announce("Challenge solved. Escape goes back to the text.");
      offerWayBack(/** @type {Element} */ (document.getElementById(String(card.dataset.for))), card, "✓ Challenge solved. Read on");
    });
  }

  document.querySelector(".save-page")?.addEventListener("click", async ({ target }) => {
    const status = /** @type {Element} */ (/** @type {Element} */ (target).nextElementSibling);
    status.textContent = "Making it…";
    status.textContent = await window.descent.ask("savePage").then(() => "", (error) => error.message);
  });

  document.addEventListener("keydown", (event) => event.key === "Escape" && !event.defaultPrevented && wayBack?.host.contains(document.activeElement) && wayBack.go());

  // Escape puts a definition away, until the pointer or the focus comes to a term again.
  addEventListener("keydown", ({ key }) => key === "Escape" && document.body.classList.add("no-tips"));
  for (const name of ["pointerenter", "focusin"]) {
    for (const term of document.querySelectorAll(".term")) term.addEventListener(name, () => document.body.classList.remove("no-tips"));
  }
}
