// Descent beside the fastest browser peers: interleaved, the least of several rounds, with the work checked.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { call, open } from "../tools/embed.js";
import { timed } from "./feel.js";
import { race, raceIterations } from "./race.js";
import { groups, leastSquares, logistic, tree } from "./tables.js";

/** @typedef {import("./race.js").Sides} Sides */

/** Both sides learn the same points: a disc inside a ring. @param {Sides} sides @param {number[]} hidden @param {number} count @param {number} batch */
async function network({ ours, url, peer }, hidden, count, batch) {
  const EPOCHS = 200;
  const point = (/** @type {number} */ index) => [Math.cos, Math.sin].map((part) => +(part(2.4 * index) * ((index % 2) + 0.9 * ((0.618 * index) % 1) + 0.2 * (index % 2))).toFixed(3));
  const rows = Array.from({ length: count }, (_, index) => [...point(index), index % 2]);
  await open(ours, `${url}embed/network.html#data=drawn&test_share=0&layers=${hidden}&batch=${batch}&epochs=${EPOCHS}&e=${rows.map((row) => `0a${row}`).join(";")}`);
  return race(`An epoch: net 2-${hidden.join("-")}-1, tanh, ${count} points, batch ${batch}`, "convnetjs", async () => {
    await call(ours, "set", {});
    const { result, time } = await timed(ours, "finish", {});
    const theirs = await peer("network", rows, hidden, batch, EPOCHS);
    assert.equal(result.step, 3 * EPOCHS * Math.ceil(count / batch));
    assert.ok(result.model.accuracy > 0.9 && theirs.accuracy > 0.75, "both sides should have learned");
    return [time / EPOCHS, theirs.time];
  });
}

/** The whole of "run to the end". @param {Sides} sides */
async function digits({ ours, url, peer }) {
  const [EPOCHS, TRAINING] = [30, 1438];
  const rows = readFileSync("dist/data/digits.csv", "utf8").trim().split("\n").slice(1, 1 + TRAINING).map((line) => line.split(",").map(Number));
  await open(ours, `${url}embed/digits.html`);
  return race(`${EPOCHS} epochs: net 64-32-10, ReLU, 1,438 digits, batch 32`, "@tensorflow/tfjs", async () => {
    await call(ours, "set", {});
    const [{ result, time }, theirs] = [await timed(ours, "finish", {}), await peer("digits", rows, EPOCHS)];
    assert.equal(result.step, 3 * EPOCHS * Math.ceil(TRAINING / 32));
    assert.ok(result.model.test_accuracy >= 0.95 && theirs.accuracy >= 0.95, "both sides should have learned");
    return [time, theirs.time];
  });
}

/** @param {Sides} sides */
async function grid({ ours, url, peer }) {
  await open(ours, `${url}embed/network.html`);
  const { layers, input_shift: shift, input_scale: scale } = (await call(ours, "finish")).model;
  const rows = Array.from({ length: 10_000 }, (_, cell) => [(cell % 100) / 10 - 5, Math.floor(cell / 100) / 10 - 5]);
  const scaled = rows.map((row) => row.map((value, axis) => (value - shift[axis]) / scale[axis]));
  return race("Net 2-8-8-1 on a 100×100 grid", "@jax-js/jax", async () => {
    const { result, time } = await timed(ours, "predict", { rows });
    const theirs = await peer("grid", layers, scaled);
    assert.ok(rows.every((_, row) => Math.abs(result[row].probabilities.B - theirs.outputs[row]) < 1e-3), "both sides should agree");
    return [time, theirs.time];
  });
}

/** @param {Sides} sides @param {number} count @param {number} k */
async function clusters({ ours, url, peer }, count, k) {
  const ITERATIONS = 20;
  await open(ours, `${url}embed/k-means.html#points=${count}&k=${k}`);
  return raceIterations(`An iteration: k-means, ${count.toLocaleString("en")} × 2, k = ${k}`, async () => {
    await call(ours, "set", {});
    const { result, time } = await timed(ours, "step", { by: 2 * ITERATIONS });
    assert.equal(result.model.sizes.reduce((/** @type {number} */ sum, /** @type {number} */ size) => sum + size), count);
    return [time / ITERATIONS, await peer("clusters", count, k)];
  });
}

/** @param {import("./run.js").Site} site @param {(sides: Sides) => Promise<import("./run.js").Table>} measure */
async function beside({ browser, url }, measure) {
  const [ours, theirs] = [await browser.newPage(), await browser.newPage()];
  const bundle = await build({ entryPoints: ["benches/peers.js"], bundle: true, write: false, loader: { ".wasm": "binary" }, external: ["crypto", "fs", "path"], banner: { js: "var require = () => ({});" }, logLevel: "error" });
  await theirs.route("**/xgboost.wasm", (route) => route.fulfill({ path: "node_modules/ml-xgboost/dist/wasm/xgboost.wasm" }));
  await theirs.goto(`${url}figures.json`);
  await theirs.evaluate(bundle.outputFiles[0].text);
  const rows = await measure({ ours, url, peer: (name, ...args) => theirs.evaluate(({ name, args }) => /** @type {any} */ (window).peers[name](...args), { name, args }) });
  await Promise.all([ours.close(), theirs.close()]);
  return rows;
}

/** Through the figures. @param {import("./run.js").Site} site */
export const computing = (site) =>
  beside(site, async (sides) => [
    await network(sides, [8, 8], 500, 10),
    await network(sides, [7, 5, 3], 330, 7),
    await digits(sides),
    await grid(sides),
    await clusters(sides, 100_000, 8),
    await clusters(sides, 20_000, 5),
  ]);

/** Through the lab. The first of each kind is the one that the targets name. @param {import("./run.js").Site} site */
export const fitting = (site) =>
  beside(site, async (sides) => [
    await tree(sides, 10_000, 8, 8),
    await tree(sides, 100_000, 3, 8),
    await tree(sides, 3000, 50, 6),
    await tree(sides, 2000, 8, 10, 100),
    await tree(sides, 20_000, 3, 7, 15),
    ...(await leastSquares(sides, 100_000, 10)),
    ...(await leastSquares(sides, 10_000, 50)),
    await groups(sides, 50_000, 3, 20),
    await groups(sides, 10_000, 50, 8),
    ...(await logistic(sides, 10_000, 10)),
    ...(await logistic(sides, 100_000, 3)),
  ]);
