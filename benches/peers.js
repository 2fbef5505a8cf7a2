// Runs in the page: the peers, each doing the work of one row. Times are in milliseconds.
import { defaultDevice, init, jit, nn, numpy as np } from "@jax-js/jax";
// @ts-expect-error: the package has no types.
import convnet from "convnetjs";
// @ts-expect-error: its usual entry needs a bundler that imports wasm.
import * as kmeans from "kmeans-wasm/kmeans_wasm_bg.js";
// @ts-expect-error: bundled as bytes.
import kmeansBytes from "kmeans-wasm/kmeans_wasm_bg.wasm";

/** @param {() => void} work */
function time(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** @param {number[][]} rows Each is x, y and a class. @param {number[]} hidden @param {number} batch @param {number} epochs */
function network(rows, hidden, batch, epochs) {
  const net = new convnet.Net();
  const layers = hidden.map((units) => ({ type: "fc", num_neurons: units, activation: "tanh" }));
  net.makeLayers([{ type: "input", out_sx: 1, out_sy: 1, out_depth: 2 }, ...layers, { type: "regression", num_neurons: 1 }]);
  const trainer = new convnet.SGDTrainer(net, { learning_rate: 0.1, momentum: 0, batch_size: batch, l2_decay: 0 });
  const examples = rows.map(([x, y, label]) => [new convnet.Vol([x, y]), [label]]);
  const elapsed = time(() => {
    for (let epoch = 0; epoch < epochs; epoch++) for (const [input, target] of examples) trainer.train(input, target);
  });
  const right = examples.filter(([input, [label]]) => net.forward(input).w[0] > 0.5 === (label === 1)).length;
  return { time: elapsed / epochs, accuracy: right / rows.length };
}

const forward = jit((/** @type {any[]} */ layers, /** @type {any} */ inputs) => {
  const sums = (/** @type {any} */ values, /** @type {any[]} */ [weights, biases]) => np.dot(values, weights).add(biases);
  return nn.sigmoid(sums(layers.slice(0, -1).reduce((values, layer) => np.tanh(sums(values, layer)), inputs), layers.at(-1)));
});

/** @param {{ weights: number[][], biases: number[] }[]} model @param {number[][]} points */
async function grid(model, points) {
  await init("wasm");
  defaultDevice("wasm");
  const layers = model.map(({ weights, biases }) => [np.array(weights[0].map((_, input) => weights.map((unit) => unit[input]))), np.array(biases)]);
  const inputs = np.array(points);
  /** @type {ArrayLike<number>} */
  let outputs = [];
  const elapsed = time(() => (outputs = forward(layers, inputs).dataSync()));
  return { time: elapsed, outputs: Array.from(outputs) };
}

let kmeansReady = false;
/** @type {number[][]} */
let blobs = [];

/** The time of one iteration, leaving out what it takes to pass the points in. @param {number} count @param {number} k */
async function clusters(count, k) {
  if (!kmeansReady) kmeans.__wbg_set_wasm((await WebAssembly.instantiate(kmeansBytes, { "./kmeans_wasm_bg.js": kmeans })).instance.exports);
  kmeansReady = true;
  // The same eight blobs as the figure's.
  const normal = () => Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());
  const blob = (/** @type {number} */ index) => [Math.cos, Math.sin].map((part) => [4, 2.6][index % 2] * part((Math.PI * index) / 4) + 0.5 * normal());
  if (blobs.length !== count) blobs = Array.from({ length: count }, (_, index) => blob(index));
  let iterations = 0;
  const [one, many] = [1, 21].map((most) => time(() => (iterations = kmeans.kmeans(blobs, k, most, 1e-30).it)));
  return { one, many, iterations };
}

Object.assign(window, { peers: { network, grid, clusters } });
