//! The wasm module. With `DESCENT_GROUP` set at build time, it holds that group of figures alone.

#[cfg(target_arch = "wasm32")]
fn main() {
    use descent::figures::{GROUPS, Group};

    // Chosen while compiling, so that the linker drops the other groups.
    const ONLY: Option<Group> = match option_env!("DESCENT_GROUP") {
        Some(name) => Some(Group::named(name)),
        None => None,
    };
    descent::ui::start(const { if ONLY.is_some() { ONLY.as_slice() } else { GROUPS } });
}

#[cfg(not(target_arch = "wasm32"))]
fn main() {
    eprintln!("Descent runs in a browser. Start it with ./dev serve");
}
