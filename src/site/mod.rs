//! Writes the static site: lessons, embed pages, posters, previews, the home page and `figures.json`.

mod catalogue;
mod classroom;
mod course;
mod data;
mod history;
mod lab;
pub mod lesson;
mod pages;
pub mod parameters;
mod policy;
mod poster;
mod reference;
mod shell;

use std::fs;
use std::path::Path;

pub use self::course::Course;
pub use self::data::DataFolder;
use self::shell::Shell;
use crate::figures::{self, Spec};

/// Each with its path within the site.
pub type Files = Vec<(String, Vec<u8>)>;

/// One wasm module of a release.
pub struct Module {
    pub name: String,
    pub layout: &'static str,
    pub figures: Vec<&'static str>,
}

impl Module {
    fn layout_of(spec: &Spec) -> &'static str {
        if spec.id == figures::lab::SPEC.id { "workbench" } else { "embed" }
    }

    fn of_embed(spec: &Spec) -> Self {
        Self { name: format!("figure-{}", spec.id), layout: Self::layout_of(spec), figures: vec![spec.id] }
    }

    fn of_page(name: &str, figures: impl Iterator<Item = &'static Spec>) -> Self {
        Self {
            name: format!("page-{name}"),
            layout: "article",
            figures: figures.map(|spec| spec.id).collect(),
        }
    }

    fn of_lesson(lesson: &lesson::Lesson) -> Self {
        Self::of_page(&lesson.id, lesson.figures.iter().map(|figure| figure.spec))
    }

    fn of_home() -> Self {
        Self::of_page("index", figures::find(pages::HERO).into_iter())
    }

    /// For the classroom's pages and tools, for a page saved as one file, and for every page when offline.
    fn whole() -> Self {
        Self { name: "whole".into(), layout: "", figures: figures::all().map(|spec| spec.id).collect() }
    }

    /// As `main.rs` names them.
    pub fn exports(&self) -> Vec<String> {
        let held = figures::all().enumerate().filter(|(_, spec)| self.figures.contains(&spec.id));
        let is_held = |layout: &&str| !self.figures.is_empty() && ["", layout].contains(&self.layout);
        let layout = ["embed", "article", "workbench"]
            .into_iter()
            .filter(is_held)
            .map(|layout| format!("layout_{layout}"));
        held.map(|(index, _)| format!("figure_{index}")).chain(layout).collect()
    }

    /// A page downloads only the figures that it shows.
    pub fn all(course: &Course) -> Vec<Self> {
        [Self::whole()]
            .into_iter()
            .chain(figures::all().map(Self::of_embed))
            .chain(course.lessons.iter().map(Self::of_lesson))
            .chain([Self::of_home()])
            .collect()
    }
}

pub struct Options {
    /// Whether each page loads its own module. Otherwise all load the one that has everything.
    pub split: bool,
    /// Where the site will be served, ending in `/`. Most apps show a link's picture only if its address is absolute.
    pub address: String,
}

/// Fills in a folder that already holds `index.html`, the style sheets and `data/`.
/// The error lists every fault, one to a line.
pub fn build(site: &Path, lessons: &Path, options: &Options) -> Result<(), String> {
    let data = DataFolder::new(site.join("data"));
    let (course, shell) = (Course::read(lessons, &data)?, Shell { options });
    let template = fs::read_to_string(site.join("index.html")).map_err(|why| format!("index.html: {why}"))?;

    let mut files = vec![("figures.json".into(), catalogue::catalogue(&course).to_string().into_bytes())];
    for spec in figures::all() {
        pages::embed(&shell, &data.open(spec, "")?, &mut files);
    }
    lab::page(&shell, &data.open(&figures::lab::SPEC, "")?, &mut files);
    for number in 0..course.lessons.len() {
        pages::lesson(&shell, &course, number, &data, &mut files)?;
    }
    reference::gallery(&shell, &course, &data, &mut files)?;
    reference::glossary(&shell, &course, &mut files);
    reference::accessibility(&shell, &mut files);
    let sources =
        fs::read_to_string(site.join("data/SOURCES.txt")).map_err(|why| format!("SOURCES.txt: {why}"))?;
    reference::credits(&shell, &sources, &mut files);
    let names = fs::read_dir(site.join("data"))
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|file| file.file_name().into_string().ok());
    let mut names: Vec<String> = names.filter(|name| name.ends_with(".csv")).collect();
    names.sort();
    classroom::pages(&shell, &course, names, &mut files);
    history::page(&shell, &course, &mut files);
    pages::home(&shell, &template, &course, &data, &mut files)?;
    for (path, bytes) in files {
        let bytes = match path.ends_with(".html") {
            true => policy::secured(&String::from_utf8_lossy(&bytes)).into(),
            false => bytes,
        };
        let path = site.join(path);
        let written =
            fs::create_dir_all(path.parent().unwrap_or(site)).and_then(|()| fs::write(&path, bytes));
        written.map_err(|why| format!("{}: {why}", path.display()))?;
    }
    course.check_links(site, &data)
}
