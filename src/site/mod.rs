//! Writes the static pages: each figure's poster, its embed page, the home page's figures and `figures.json`.

mod catalogue;
mod pages;
mod poster;

use std::path::Path;
use std::{fs, io};

pub use catalogue::catalogue;

use crate::figures::{self, Refusal, Session, Shelf, Spec};

/// Fills in a folder that already holds `index.html`, the style sheets and `data/`.
/// With `split`, each embed loads its group's module; otherwise all load the one that has every figure.
pub fn build(site: &Path, split: bool) -> io::Result<()> {
    let (shelf, mut sections) = (Shelf::default(), String::new());
    fs::create_dir_all(site.join("embed"))?;
    for group in figures::GROUPS {
        for spec in group.figures {
            let session = open(spec, &shelf, &site.join("data"))?;
            let module = if split { format!("modules/{}", group.name) } else { "descent".into() };
            fs::write(site.join(format!("embed/{}.html", spec.id)), pages::embed(&session, &module))?;
            sections += &pages::section(&session);
        }
    }
    let index = site.join("index.html");
    fs::write(&index, pages::home(&fs::read_to_string(&index)?, &sections))?;
    fs::write(site.join("figures.json"), catalogue().to_string())
}

fn open(spec: &'static Spec, shelf: &Shelf, data: &Path) -> io::Result<Session> {
    loop {
        match Session::open(spec, "", shelf) {
            Ok(session) => return Ok(session),
            Err(Refusal::Needs(file)) => shelf.put(file, fs::read_to_string(data.join(file))?),
            Err(Refusal::Because(why)) => return Err(io::Error::other(why)),
        }
    }
}
