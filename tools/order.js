// Gzip looks back only 32 KiB, so a module packs smaller when functions that share code lie near each other.
import { parts } from "./wasm.js";

/** Functions are compared by their runs of this many bytes. */
const RUN = 6;
/** How much of its pull a function keeps each time that another is placed after it. */
const FADING = 0.85;
/** A run that is in more functions than this says little about any, and is slow to follow. */
const COMMON = 200;

/** @param {Uint8Array} body */
function runsOf(body) {
  const runs = new Set();
  for (let end = RUN; end <= body.length; end++) runs.add(body.subarray(end - RUN, end).reduce((hash, byte) => (Math.imul(hash, 257) + byte) | 0, 0));
  return runs;
}

/** Each function's place: next comes whichever has most in common with those just placed. @param {Uint8Array[]} bodies */
function places(bodies) {
  const runs = bodies.map(runsOf);
  /** @type {Map<number, number[]>} */
  const holders = new Map();
  runs.forEach((own, at) => own.forEach((run) => holders.get(run)?.push(at) ?? holders.set(run, [at])));
  const [waiting, pulls, placed] = [new Set(bodies.keys()), new Float64Array(bodies.length), bodies.map(() => 0)];
  for (let next = 0; waiting.delete(next); ) {
    placed[next] = bodies.length - waiting.size;
    for (const run of runs[next]) {
      const others = holders.get(run) ?? [];
      if (others.length < COMMON) for (const other of others) pulls[other] += 1 / others.length;
    }
    let most = -1;
    for (const other of waiting) {
      const pull = (pulls[other] *= FADING) / Math.sqrt(runs[other].size + 1);
      if (pull > most) [most, next] = [pull, other];
    }
  }
  return placed;
}

/** @param {number} value @returns {number[]} */
const encoded = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...encoded(value >> 7)]);
/** @param {number[]} bytes */
const counted = (bytes) => [...encoded(bytes.length), ...bytes];

/** A nameless module, with names by which wasm-opt can put its functions in that order. @param {Uint8Array<ArrayBuffer>} bytes */
export function namedInOrder(bytes) {
  const { functions } = parts(bytes);
  // The imports come first, and keep their order.
  const imported = functions[0].index;
  const all = [...Array(imported).keys(), ...places(functions.map(({ body }) => body)).map((place) => imported + place)];
  const names = all.flatMap((place, index) => [...encoded(index), ...counted([...Buffer.from(`f${String(place).padStart(6, "0")}`)])]);
  const section = [...counted([...Buffer.from("name")]), 1, ...counted([...encoded(all.length), ...names])];
  return Buffer.concat([bytes, Buffer.from([0, ...counted(section)])]);
}
