// Cuts the fonts in public/fonts down from their npm packages. Run it after adding a symbol to a formula.
import { readFile, writeFile } from "node:fs/promises";
// @ts-expect-error: the package has no types.
import subsetFont from "subset-font";

/** @param {number} first @param {number} last */
const range = (first, last) => String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, i) => first + i));

/** Browsers set a lone letter in its mathematical italic form. @param {string} letters */
const italic = (letters) =>
  Array.from(letters, (letter) => {
    const code = letter.charCodeAt(0);
    if (letter === "h") return "ℎ";
    if (code >= 0x3b1) return String.fromCodePoint(0x1d6fc + code - 0x3b1);
    return String.fromCodePoint(code >= 97 ? 0x1d44e + code - 97 : 0x1d434 + code - 65);
  }).join("");

const TEXT = range(0x20, 0x7e) + "‘’“”·×−–…›±²³µ÷½éèäç";
// Words in a figure's formula are set in the prose font, and so are brackets, whose every size would come too.
const MATHS = "0123456789.,/+−×·=≈←∝∂∇ΣΔ√ˆ¯" + italic("abcdeghklmnprstuvwxyzCFHIJKLPRSαβδηλ") + "|";
// The lessons' formulas, which have more letters.
const PROSE_MATHS = MATHS + "()[]<>≤≥′″→∞⋯∑^‾\u0302\u0304" + italic("fijoqNTγσ");

const FONTS = [
  ["maths", "stix-two-math", "400-normal", MATHS],
  ["maths-prose", "stix-two-math", "400-normal", PROSE_MATHS],
  ["newsreader-italic", "newsreader", "400-italic", range(0x41, 0x5a) + range(0x61, 0x7a) + " .,:-’éè"],
  ["newsreader-400", "newsreader", "400-normal", TEXT],
  ["newsreader-600", "newsreader", "600-normal", TEXT],
  ["inter-400", "inter", "400-normal", TEXT],
  ["inter-600", "inter", "600-normal", TEXT],
];

for (const [name, family, style, text] of FONTS) {
  const whole = await readFile(`node_modules/@fontsource/${family}/files/${family}-latin-${style}.woff2`);
  const subset = await subsetFont(whole, String(text), { targetFormat: "woff2", noLayoutClosure: name.startsWith("maths"), noHinting: true, keepFeatures: name.startsWith("maths") ? [] : ["kern", "tnum"] });
  await writeFile(`public/fonts/${name}.woff2`, subset);
}

const licences = ["stix-two-math", "newsreader", "inter"].map((family) => readFile(`node_modules/@fontsource/${family}/LICENSE`, "utf8"));
await writeFile("public/fonts/LICENCE.txt", (await Promise.all(licences)).join("\n\n\n"));
