// Hands a figure a small copy of a photo. It goes nowhere else.
document.addEventListener("change", async ({ target }) => {
  const [WIDTH, HEIGHT] = [128, 96];
  const input = /** @type {HTMLInputElement} */ (target);
  const [file, host] = [input.files?.[0], input.closest(".host")];
  if (!file || !host) return;
  let detail;
  try {
    const whole = await createImageBitmap(file);
    const scale = Math.min(whole.width / WIDTH, whole.height / HEIGHT);
    const [width, height] = [WIDTH, HEIGHT].map((length) => Math.max(1, Math.round(length * scale)));
    const middle = await createImageBitmap(whole, (whole.width - width) >> 1, (whole.height - height) >> 1, width, height, { resizeWidth: WIDTH, resizeHeight: HEIGHT, resizeQuality: "medium" });
    whole.close();
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(WIDTH, HEIGHT).getContext("2d", { willReadFrequently: true }));
    Object.assign(context, { fillStyle: "white" }).fillRect(0, 0, WIDTH, HEIGHT);
    context.drawImage(middle, 0, 0);
    const { data } = context.getImageData(0, 0, WIDTH, HEIGHT);
    const rows = Array.from({ length: WIDTH * HEIGHT }, (_, pixel) => data.subarray(4 * pixel, 4 * pixel + 3).join());
    // The name is all that a link holds, and it says nothing of the photo.
    detail = { name: Math.random().toString(36).slice(2, 8), text: ["red,green,blue", ...rows].join("\n") };
  } catch {
    detail = { text: `“${file.name}” is not a picture that this browser can read. Try a JPEG or a PNG.` };
  }
  // So that choosing the same file again counts as a change.
  input.value = "";
  Object.assign(host, { brought: [.../** @type {any} */ (host).brought ?? [], detail].slice(-3) });
  host.dispatchEvent(new CustomEvent("descent-photo", { detail }));
});

// The button on the empty picture stands for the file input, which a phone has below the fold.
document.addEventListener("click", ({ target }) => {
  const host = /** @type {Element} */ (target).closest(".plot-button")?.closest(".host");
  /** @type {HTMLElement | null | undefined} */ (host?.querySelector("[type=file][accept^=image]"))?.click();
}, true);
