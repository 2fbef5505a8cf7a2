// Finds the parts of a wasm module. Each is a view of its bytes, so writing to one changes the module.

const [CUSTOM, CODE, DATA] = [0, 10, 11];
const FUNCTION_NAMES = 1;

/** The unsigned number that starts at a place, and the place after it. @param {Uint8Array} bytes @param {number} at */
export function numberAt(bytes, at) {
  for (let value = 0, scale = 1; ; scale *= 128) {
    value += (bytes[at] & 127) * scale;
    if (!(bytes[at++] >= 128)) return [value, at];
  }
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
export function parts(bytes) {
  let at = 8;
  const number = () => {
    const [value, next] = numberAt(bytes, at);
    at = next;
    return value;
  };
  const chunk = () => {
    const length = number();
    return bytes.subarray(at, (at += length));
  };
  const text = () => new TextDecoder().decode(chunk()).replace(/\[[0-9a-f]+\]/g, "");
  /** Visits each section or subsection up to `end`. @param {number} end @param {(id: number, end: number) => void} visit */
  const sections = (end, visit) => {
    while (at < end) {
      const id = bytes[at++];
      const next = number() + at;
      visit(id, next);
      at = next;
    }
  };

  const imported = WebAssembly.Module.imports(new WebAssembly.Module(bytes)).filter(({ kind }) => kind === "function").length;
  /** @type {{ index: number, name: string, body: Uint8Array }[]} */
  let functions = [];
  /** @type {{ address: number, bytes: Uint8Array }[]} */
  const segments = [];
  sections(bytes.length, (id, end) => {
    if (id === CODE) functions = Array.from({ length: number() }, (_, own) => ({ index: imported + own, name: "", body: chunk() }));
    for (let left = id === DATA ? number() : 0; left > 0; left--) {
      // Each segment is a flag, `i32.const`, its address, `end`, and its bytes.
      at += 2;
      const address = number();
      at++;
      segments.push({ address, bytes: chunk() });
    }
    if (id !== CUSTOM || text() !== "name") return;
    sections(end, (part) => {
      for (let left = part === FUNCTION_NAMES ? number() : 0; left > 0; left--) Object.assign(functions[number() - imported] ?? {}, { name: text() });
    });
  });
  return { functions, segments };
}
