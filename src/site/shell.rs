//! What goes round every page: its head, its masthead, its foot and its scripts.

use super::{Module, Options};
use crate::figures::{self, Param, own};
use crate::scene::{Colour, Theme, escape};

/// Inline, so that a page can say that the wasm failed even when every other request has.
const LOADER: &str = include_str!("loader.js");
const FOCUS: &str = include_str!("focus.js");
const ARTICLE: &str = include_str!("article.js");
const OFFLINE: &str = include_str!("offline.js");
const OWN_DATA: &str = include_str!("own_data.js");
const PHOTO: &str = include_str!("photo.js");
const PROGRESS: &str = include_str!("progress.js");

pub const MASTHEAD: &str = r##"<a class="skip" href="#content">Skip to the text</a>
<header class="masthead"><a href="./">Descent</a><nav aria-label="Site"><a href="./#lessons">Lessons</a><a href="figures.html">Figures</a><a href="lab.html">Lab</a><a href="teachers.html">Teach</a><a href="history.html">History</a><a href="glossary.html">Glossary</a></nav></header>"##;

/// What a browser that is too old is told.
pub const NEEDS: &str = "It needs WebAssembly, in Chrome 110, Firefox 115, Safari 16.4 or later.";

const FOOT: &str = r#"<footer class="prose"><p>Everything runs in your browser, and nothing is sent anywhere. See the <a href="credits.html">credits</a> for the data, the fonts and their licences, and the statement on <a href="accessibility.html">accessibility</a>.</p></footer>"#;

pub struct Shell<'a> {
    pub options: &'a Options,
}

/// What a tab, a search engine and a shared link show of a page.
pub struct Card<'a> {
    pub title: &'a str,
    pub summary: &'a str,
    /// Its picture's name in `previews/`.
    pub preview: Option<&'a str>,
}

/// The canvas's palette as CSS variables, with a class for each colour that a formula can use. Paper is always light.
fn palette() -> String {
    let (light, dark) = (
        Colour::variables(Theme::Light, &|_| true) + "color-scheme:light",
        Colour::variables(Theme::Dark, &|_| true) + "color-scheme:dark",
    );
    let is_for_terms =
        |colour: &Colour| matches!(colour, Colour::Model | Colour::Gradient | Colour::ClassText(_));
    let classes: String = Colour::all()
        .filter(is_for_terms)
        .map(|colour| format!(".in-{0}{{color:var(--{0})}}", colour.name()))
        .collect();
    format!(
        "<style>:root{{{light}}}:root[data-theme=dark]{{{dark}}}@media screen and (prefers-color-scheme:dark){{:root:not([data-theme=light]){{{dark}}}}}{classes}</style>"
    )
}

pub fn script(attributes: &str, sources: &[&str]) -> String {
    let lines = sources.iter().flat_map(|source| source.lines()).map(str::trim);
    let code: Vec<&str> = lines
        .filter(|line| {
            !line.is_empty()
                && !line.starts_with("//")
                && !(line.starts_with(['/', '*']) && (line.ends_with("*/") || !line.contains("*/")))
        })
        .collect();
    format!("<script{attributes}>{}</script>", code.join("\n"))
}

impl Shell<'_> {
    /// `root` is the way from the page to the top of the site.
    pub fn head(&self, card: &Card, root: &str) -> String {
        let [title, summary] = [card.title, card.summary].map(escape);
        let base = if self.options.address.is_empty() { root.into() } else { escape(&self.options.address) };
        let picture = card.preview.map(|name| {
            format!("<meta property=\"og:image\" content=\"{base}previews/{name}.png\">\n<meta name=\"twitter:card\" content=\"summary_large_image\">\n")
        });
        format!(
            r#"{}
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · Descent</title>
<meta name="description" property="og:description" content="{summary}">
<meta property="og:title" content="{title}">
<meta property="og:site_name" content="Descent">
{}{}"#,
            super::policy::PLACE,
            picture.unwrap_or_default(),
            palette(),
        )
    }

    /// The path of a module's script and wasm, less their endings.
    fn module_path(&self, module: &Module, root: &str) -> String {
        if self.options.split { format!("{root}modules/{}", module.name) } else { format!("{root}descent") }
    }

    /// Asks for a page's code in its head. Otherwise its styles, its script and its wasm would each wait for the one before.
    pub fn preload(&self, page: &str, module: &Module, root: &str) -> Vec<u8> {
        let (path, ending) =
            (self.module_path(module, root), if self.options.split { ".bin" } else { "_bg.wasm" });
        const ICON: &str = "<link rel=\"icon\"";
        let links = format!(
            "<link rel=\"modulepreload\" href=\"{path}.js\">\n<link rel=\"preload\" href=\"{path}{ending}\" as=\"fetch\" crossorigin>\n{ICON}"
        );
        page.replacen(ICON, &links, usize::from(!module.figures.is_empty())).into()
    }

    pub fn loader(&self, module: &Module, root: &str) -> String {
        if module.figures.is_empty() {
            return String::new();
        }
        let has = |key: &str| {
            module
                .figures
                .iter()
                .filter_map(|id| figures::find(id))
                .flat_map(|spec| spec.params)
                .any(|param| param.key == key)
        };
        let sources = [
            Some(LOADER),
            Some(FOCUS),
            has(Param::PHOTO).then_some(PHOTO),
            has(own::TABLE).then_some(OWN_DATA),
        ];
        let own_data = has(own::TABLE).then(|| format!(" data-own=\"{root}own-data/main.js\""));
        let [own, whole] = [module, &Module::whole()].map(|module| self.module_path(module, root));
        script(
            &format!(
                " data-root=\"{root}\" data-module=\"{own}.js\" data-whole=\"{whole}.js\" data-classroom=\"{root}classroom/main.js\"{}",
                own_data.unwrap_or_default()
            ),
            &sources.into_iter().flatten().collect::<Vec<_>>(),
        )
    }

    /// A release installs itself for use offline. A development build must not, or it would hide each change.
    pub fn foot(&self) -> String {
        FOOT.to_owned()
            + &if self.options.split { script(" data-offline", &[OFFLINE]) } else { String::new() }
    }

    pub fn article_scripts(&self, module: &Module) -> String {
        script("", &[PROGRESS, ARTICLE]) + &self.loader(module, "./")
    }

    pub fn reference(&self, card: &Card, content: &str, scripts: &str) -> String {
        self.styled("reference.css", card, content, scripts)
    }

    /// With one more style sheet.
    pub fn styled(&self, sheet: &str, card: &Card, content: &str, scripts: &str) -> String {
        self.article(card, content, scripts).replacen(
            "<body>",
            &format!("<link rel=\"stylesheet\" href=\"{sheet}\">\n<body>"),
            1,
        )
    }

    /// A page of prose at the top of the site.
    pub fn article(&self, card: &Card, content: &str, scripts: &str) -> String {
        format!(
            r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
{}
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="figure.css">
<link rel="stylesheet" href="site.css">
<link rel="stylesheet" href="lesson.css">
<body>
{MASTHEAD}
{content}
{}
{scripts}
</html>
"#,
            self.head(card, ""),
            self.foot()
        )
    }
}
