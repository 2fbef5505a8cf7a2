// In the browser a panic only traps: its message is never shown. Making the panic functions trap at
// once lets wasm-opt drop all the code that prepares those messages. Likewise, floats are written by the browser.
import { parts } from "./wasm.js";

const NEVER_NEEDED = [
  /^core::(panicking::|option::(unwrap|expect)_failed|result::unwrap_failed|cell::panic_|slice::.*_fail|str::slice_error_fail)/,
  /^alloc::(raw_vec::(handle_error|capacity_overflow)|alloc::handle_alloc_error)|^std::thread::local::panic_|do_panic/,
  /^<std::panicking::panic_handler::|::assert_failed$/,
  // Only panic messages use Debug. `clippy::use_debug` keeps it so.
  / as core::fmt::Debug>::fmt/,
];

/** Rewrites, in place, a module that still has its names. @param {Uint8Array<ArrayBuffer>} bytes */
export function trapOnPanic(bytes) {
  const { functions } = parts(bytes);
  const trapped = functions.filter(({ name }) => NEVER_NEEDED.some((pattern) => pattern.test(name)));
  if (trapped.length === 0) throw new Error("No panic function was found. Has the module lost its names?");
  // No locals, `unreachable` all the way, and `end`.
  for (const { body } of trapped) body.fill(0, 0, -1);

  const [ours, rusts] = ["display_float", "<f64 as core::fmt::Display>::fmt"].map((wanted) => functions.find(({ name }) => name === wanted));
  if (!ours || !rusts) throw new Error("The functions that write floats were not found.");
  // No locals; pass on both arguments, in a call whose index takes three bytes; return.
  rusts.body.fill(0, 0, -1).set([0, 0x20, 0, 0x20, 1, 0x10, (ours.index & 127) | 128, ((ours.index >> 7) & 127) | 128, ours.index >> 14, 0x0f]);
}
