//! The lab's own page, and the places for its panels.

use super::poster::{self, Seat};
use super::shell::{Card, Shell};
use super::{Files, Module};
use crate::figures::Session;

pub fn around(host: &str) -> String {
    format!(
        "<div class=\"lab\"><div id=\"setup\" class=\"figure\"></div>{host}<div id=\"results\" class=\"figure\"></div></div>"
    )
}

pub fn page(shell: &Shell, session: &Session, files: &mut Files) {
    let (spec, module) = (session.spec, Module::of_embed(session.spec));
    let content = format!(
        "<main id=\"content\" class=\"lab-page\"><header><h1>The lab</h1><p>{}</p></header>\n{}</main>",
        spec.summary,
        around(&poster::host(session, &Seat::Lab, "lab", files))
    );
    let card = Card { title: spec.topic, summary: spec.summary, preview: Some(&module.name) };
    files.push((
        "lab.html".into(),
        shell.preload(&shell.styled("lab.css", &card, &content, &shell.loader(&module, "./")), &module, "./"),
    ));
}
