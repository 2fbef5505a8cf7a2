// The lab's models beside the fastest browser peers, on the same table. Descent's time runs from choosing the
// model to its end, so it includes preparing the rows. A peer's begins with the rows in its own arrays.
import assert from "node:assert/strict";
import { call, open } from "../tools/embed.js";
import { timed } from "./feel.js";
import { race, raceIterations } from "./race.js";

/** @typedef {import("./race.js").Sides} Sides */

/** Gives both sides the rows: features, a noisy curved amount, and whether that is positive. @param {Sides} sides @param {number} count @param {number} width @param {string} target */
async function give({ ours, url, peer }, count, width, target) {
  const features = Array.from({ length: width }, (_, at) => `x${at}`);
  await open(ours, `${url}embed/lab.html#model=linear&data=cars`);
  await call(ours, "load", { text: `${features},amount,kind\n${await peer("makeTable", count, width)}`, features, target });
  return `${count.toLocaleString("en")} × ${width}`;
}

/** @param {Sides} sides @param {Record<string, unknown>} settings @param {object} until */
async function fit({ ours }, settings, until = {}) {
  const [set, finish] = [await timed(ours, "set", { test_share: 0, ...settings }), await timed(ours, "finish", until)];
  return { time: set.time + finish.time, fitting: finish.time, state: finish.result };
}

/** @param {Sides} sides @param {number} count @param {number} width @param {number} depth @param {number} trees */
export async function tree(sides, count, width, depth, trees = 1) {
  const [size, few] = [await give(sides, count, width, "amount"), Math.ceil(width / 3)];
  const settings = trees > 1 ? { model: "forest", n_trees: trees, max_features: few, min_samples_leaf: 1 } : { model: "tree" };
  return race(`${trees > 1 ? `A forest of ${trees}` : "One tree"}: ${size}, depth ${depth}`, "ml-xgboost", async () => {
    const [{ time, state }, theirs] = [await fit(sides, { ...settings, max_depth: depth }), await sides.peer("trees", depth, trees, few)];
    assert.ok(Math.abs(state.model.scores.training.rmse / theirs.rmse - 1) < (trees > 1 ? 0.3 : 0.01), `${state.model.scores.training.rmse} should be near ${theirs.rmse}`);
    return [time, theirs.time];
  });
}

/** @param {Sides} sides @param {number} count @param {number} width */
export async function leastSquares(sides, count, width) {
  const size = await give(sides, count, width, "amount");
  /** @param {"time" | "fitting"} part @returns {() => Promise<[number, number]>} */
  const round = (part) => async () => {
    const [ours, theirs] = [await fit(sides, { model: "linear" }), await sides.peer("leastSquares")];
    assert.ok(ours.state.model.coefficients.every((/** @type {number} */ own, /** @type {number} */ at) => Math.abs(own - theirs.weights[at]) < 1e-2), "both sides should agree");
    return [ours[part], theirs.time];
  };
  return [await race(`Least squares: ${size}`, "@jax-js/jax", round("time")), await race(`Its steps alone: ${size}`, "@jax-js/jax", round("fitting"))];
}

/** Iterations of one start, once its centres have been picked. @param {Sides} sides @param {number} count @param {number} width @param {number} k */
export async function groups(sides, count, width, k) {
  const [size, ITERATIONS] = [await give(sides, count, width, "kind"), 10];
  return raceIterations(`An iteration of k-means, with no clusters to find: ${size}, k = ${k}`, async () => {
    await fit(sides, { model: "k-means", k, restarts: 1 }, { max_steps: k });
    const [{ result, time }, theirs] = [await timed(sides.ours, "step", { by: 2 * ITERATIONS }), await sides.peer("clusters", 0, k)];
    assert.ok(result.step === k + 2 * ITERATIONS && result.stop === null && theirs.iterations > ITERATIONS);
    return [time / ITERATIONS, theirs];
  });
}

/** @param {Sides} sides @param {number} count @param {number} width */
export async function logistic(sides, count, width) {
  const [size, STEPS, RATE] = [await give(sides, count, width, "kind"), 100, 1];
  const descent = await race(`Logistic, ${STEPS} steps of descent: ${size}`, "@tensorflow/tfjs", async () => {
    const { fitting, state } = await fit(sides, { model: "logistic", method: "gd", learning_rate: RATE }, { max_steps: 3 * STEPS });
    const theirs = await sides.peer("logistic", STEPS, RATE);
    assert.ok(state.step === 3 * STEPS && Math.abs(state.model.loss / theirs.loss - 1) < 0.01, `${state.model.loss} should be near ${theirs.loss}`);
    return [fitting, theirs.time];
  });
  const { loss } = await sides.peer("logistic", STEPS, RATE);
  let steps = 4;
  while ((await fit(sides, { method: "auto" }, { max_steps: steps })).state.model.loss > loss) steps += 4;
  const newton = await race(`Logistic, to that loss by Newton’s method: ${size}`, "@tensorflow/tfjs", async () => [(await fit(sides, {}, { max_steps: steps })).fitting, (await sides.peer("logistic", STEPS, RATE)).time]);
  return [descent, newton];
}
