// Once the code of panics has gone, zeroes the constants that only it used, since zeros compress to nothing.
import { numberAt, parts } from "./wasm.js";

/** Code may index a table from an address outside it, so only these are ever zeroed, with prose and source positions. */
const FORMATTING_TABLES = /core(3num7flt2dec|7unicode12unicode_data15grapheme_extend)/;
const PROSE = /^(?=.*\w \w)[^\0]{12,}\0?$|\.rs\0$/s;
const MOSTLY_LETTERS = 0.7;

/**
 * Where each constant lies. Strings that end in a zero are listed as one, and so are cut apart here.
 * @param {string} map The linker's. @param {Buffer} memory
 */
function constants(map, memory) {
  return [...map.matchAll(/^ +(\w+) +\w+ +(\w+) +(.+):\((\.rodata\S*)\)$/gm)].flatMap(([, address, size, file, name]) => {
    const [start, length] = [address, size].map((digits) => parseInt(digits, 16));
    const whole = memory.toString("latin1", start, start + length);
    const strings = [...whole.matchAll(file === "<internal>" ? /[^\0]*\0/g : /.+/gs)];
    return strings.map(({ index, 0: text }) => ({ name, text, start: start + index, end: start + index + text.length }));
  });
}

/** @param {Uint8Array<ArrayBuffer>} bytes @param {string} map */
export function zeroLeftovers(bytes, map) {
  const { functions, segments } = parts(bytes);
  const memory = Buffer.alloc(4 + Math.max(...segments.map(({ address, bytes: own }) => address + own.length)));
  for (const { address, bytes: own } of segments) memory.set(own, address);
  const all = constants(map, memory);
  if (!all.some(({ name }) => FORMATTING_TABLES.test(name))) throw new Error("The linker's map was not understood.");
  /** @param {string} text */
  const isProse = (text) => PROSE.test(text) && text.replaceAll(/[^a-z ./-]/gi, "").length > MOSTLY_LETTERS * text.length;
  const paths = new Set(all.filter(({ text }) => text.endsWith(".rs\0")).map(({ start }) => start));
  const unused = new Set(all.filter(({ name, text, start }) => FORMATTING_TABLES.test(name) || isProse(text) || paths.has(start) || (text.length === 16 && paths.has(memory.readUInt32LE(start)))));

  // Whatever could be read as an address counts as one: any number in the code, and any word of data that is in use.
  const owners = new Map([...unused].flatMap((own) => Array.from(own.text, (_, at) => [own.start + at, own])));
  /** @param {number} start @param {number} end */
  const follow = (start, end) => {
    for (let at = start; at + 4 <= end; at++) use(memory.readUInt32LE(at));
  };
  /** @param {number} address */
  const use = (address) => {
    const own = owners.get(address);
    if (own && unused.delete(own)) follow(own.start, own.end);
  };
  for (let at = segments[0].address; at + 4 <= memory.length; at++) if (!owners.has(at)) follow(at, at + 4);
  for (const { body } of functions) body.forEach((_, at) => use(numberAt(body, at)[0]));

  for (const { start, end } of unused) memory.fill(0, start, end);
  for (const { address, bytes: own } of segments) own.set(memory.subarray(address, address + own.length));
}
