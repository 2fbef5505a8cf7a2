// When the control that has the focus is taken away, what held it takes the focus, so that keys go on from there.
{
  /** @type {any[]} */
  let path = [];
  addEventListener("focusin", (event) => {
    path = event.composedPath();
    // Typing then replaces a number.
    if (path[0].matches?.(".setting [type=text]:not(.wide)")) path[0].select();
  });
  new MutationObserver(() => {
    if (path[0]?.isConnected !== false || document.activeElement !== document.body || !document.hasFocus()) return;
    const holder = path.splice(0).find((part) => part.isConnected && part.matches?.(".figure, main"));
    holder?.setAttribute("tabindex", "-1");
    holder?.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
