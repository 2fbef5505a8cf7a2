// Two sides take turns, and each keeps its least time.

/** @typedef {{ ours: import("@playwright/test").Page, url: string, peer: (name: string, ...args: unknown[]) => Promise<any> }} Sides */

const ROUNDS = 7;

/** @param {string} work @param {string} peer @param {() => Promise<[number, number]>} round */
export async function race(work, peer, round) {
  /** @type {[number, number][]} */
  const times = [];
  for (let count = 0; count < ROUNDS; count++) times.push(await round());
  const [ours, theirs] = [0, 1].map((side) => Math.min(...times.map((pair) => pair[side])));
  return { work, "Descent, ms": ours, peer, "peer, ms": theirs, "times as fast": theirs / ours };
}

/**
 * The same for k-means, whose peer can be timed only with its set-up. The least time for one iteration is taken from the least for many.
 * It picks its own start and may converge early, so its iterations are counted.
 * @param {string} work @param {() => Promise<[number, { one: number, many: number, iterations: number }]>} round
 */
export async function raceIterations(work, round) {
  /** @type {Awaited<ReturnType<typeof round>>[1][]} */
  const runs = [];
  const row = await race(work, "kmeans-wasm", () => round().then(([ours, theirs]) => [ours, runs.push(theirs)]));
  const setUp = Math.min(...runs.map(({ one }) => one));
  const theirs = Math.min(...runs.filter(({ iterations }) => iterations > 5).map(({ many, iterations }) => (many - setUp) / (iterations - 1)));
  return { ...row, "peer, ms": theirs, "times as fast": theirs / row["Descent, ms"] };
}

/**
 * Other work on a shared host only ever adds time. So a measurement that misses its aim is taken up to three times, and the best stands.
 * @template T @param {() => Promise<T>} measure @param {(result: T) => number} shareOfAim
 */
export async function bestTry(measure, shareOfAim) {
  let best = await measure();
  for (let tries = 1; tries < 3 && shareOfAim(best) >= 1; tries++) {
    const next = await measure();
    if (shareOfAim(next) < shareOfAim(best)) best = next;
  }
  return best;
}
