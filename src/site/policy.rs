//! Each page's content security policy: its own files, its own inline scripts by their hashes, and no other host.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

use super::shell::script;

const GATE: &str = include_str!("gate.js");
/// Where the policy goes in a page's head. It governs only what follows it.
pub const PLACE: &str = "<!-- policy -->";

fn hashes(page: &str, tag: &str) -> String {
    let (open, close) = (format!("<{tag}"), format!("</{tag}>"));
    let contents =
        page.split(&open).skip(1).filter_map(|rest| Some(rest.split_once('>')?.1.split_once(&close)?.0));
    let hash = |text: &str| format!(" 'sha256-{}'", STANDARD.encode(Sha256::digest(text)));
    contents.filter(|text| !text.is_empty()).map(hash).collect()
}

pub fn secured(page: &str) -> String {
    // Blobs are the table reader's worker and pictures being saved. Style attributes place the handles.
    let policy = format!(
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'{}; style-src 'self'{}; style-src-attr 'unsafe-inline'; \
         img-src 'self' data: blob:; worker-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'none'",
        hashes(page, "script"),
        hashes(page, "style")
    );
    let gate = script(&format!(" data-policy=\"{policy}\""), &[GATE]);
    page.replacen(
        PLACE,
        &format!("{gate}<meta http-equiv=\"Content-Security-Policy\" content=\"{policy}\"></template>"),
        1,
    )
}
