//! Markdown to HTML, with its formulas, cues, glossary terms and links checked on the way.

use std::cell::RefCell;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use pulldown_cmark::{BrokenLink, Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

use super::runs::{Placed, fill_in, is_cue};
use super::source::Passage;
use super::{Fault, Term};
use crate::scene::escape;
use crate::site::DataFolder;

/// What a page's passages have in common, and what they leave behind.
pub struct Prose<'a> {
    pub data: &'a DataFolder,
    glossary: &'a [Term],
    maths: LatexToMathML,
    /// Each `##` heading's id and text.
    pub headings: RefCell<Vec<(String, String)>>,
    /// Links within the site. They are checked once every page exists.
    pub links: RefCell<Vec<Passage>>,
    terms_used: RefCell<usize>,
}

/// An id for a heading or a term.
pub fn slug(text: &str) -> String {
    let letters = text.to_lowercase().replace(['’', '\''], "");
    letters
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-")
}

fn text_of(events: &[(Event, usize)], end: fn(&TagEnd) -> bool) -> String {
    let inside = events.iter().take_while(|(event, _)| !matches!(event, Event::End(tag) if end(tag)));
    inside.filter_map(|(event, _)| if let Event::Text(text) = event { Some(&**text) } else { None }).collect()
}

impl<'a> Prose<'a> {
    pub fn new(data: &'a DataFolder, glossary: &'a [Term]) -> Self {
        let maths =
            LatexToMathML::new(MathCoreConfig::default(), Vec::new()).expect("a converter with no macros");
        Self {
            data,
            glossary,
            maths,
            headings: RefCell::default(),
            links: RefCell::default(),
            terms_used: RefCell::default(),
        }
    }

    pub fn last_heading(&self) -> Option<String> {
        self.headings.borrow().last().map(|(_, heading)| heading.clone())
    }

    /// For a title or a label: one paragraph, without its tags.
    pub fn inline(&self, passage: &Passage, figure: Option<&Placed>) -> Result<String, Fault> {
        let html = self.html(passage, figure)?;
        let inside = html
            .trim()
            .strip_prefix("<p>")
            .and_then(|rest| rest.strip_suffix("</p>"))
            .filter(|inside| !inside.contains("<p>"));
        inside.map(str::to_owned).ok_or_else(|| passage.fault("One paragraph of text is needed here."))
    }

    pub fn html(&self, passage: &Passage, figure: Option<&Placed>) -> Result<String, Fault> {
        let passage = fill_in(passage, figure, self.data, false)?;
        let options = Options::ENABLE_MATH | Options::ENABLE_TABLES | Options::ENABLE_SMART_PUNCTUATION;
        // Markdown would print a link that it cannot read as plain text. This makes it a link to nowhere.
        let unreadable =
            |link: BrokenLink| passage.text[link.span.end..].starts_with('(').then(|| ("".into(), "".into()));
        let parser = Parser::new_with_broken_link_callback(&passage.text, options, Some(unreadable));
        let events: Vec<(Event, usize)> =
            parser.into_offset_iter().map(|(event, range)| (event, passage.line_at(range.start))).collect();

        let (mut written, mut link_end, mut in_code, mut taken) = (Vec::new(), String::new(), false, 0);
        for (index, (event, line)) in events.iter().enumerate() {
            let fault = |message: String| Fault { line: *line, message };
            in_code = matches!(event, Event::Start(Tag::CodeBlock(_)))
                || in_code && !matches!(event, Event::End(_));
            let markup = match event {
                Event::InlineMath(latex) => {
                    // A line may break after a formula, which would strand the comma that follows it.
                    let after =
                        if let Some((Event::Text(text), _)) = events.get(index + 1) { text } else { "" };
                    taken = after.bytes().take_while(|byte| b".,;:?)".contains(byte)).count();
                    format!(
                        "<span class=\"unbroken\">{}{}</span>",
                        self.formula(latex, MathDisplay::Inline).map_err(fault)?,
                        &after[..taken]
                    )
                }
                Event::DisplayMath(latex) => format!(
                    "<span class=\"formula\" tabindex=\"0\">{}</span>",
                    self.formula(latex, MathDisplay::Block).map_err(fault)?
                ),
                Event::Start(Tag::Link { dest_url, .. }) => {
                    let start;
                    [start, link_end] = self
                        .link(dest_url, &text_of(&events[index..], |tag| *tag == TagEnd::Link), *line, figure)
                        .map_err(fault)?;
                    start
                }
                Event::End(TagEnd::Link) => std::mem::take(&mut link_end),
                Event::Start(Tag::Heading { level: HeadingLevel::H2, .. }) => {
                    let text = text_of(&events[index..], |tag| matches!(tag, TagEnd::Heading(_)));
                    self.headings.borrow_mut().push((slug(&text), text.clone()));
                    format!("<h2 id=\"{}\">", slug(&text))
                }
                Event::Start(Tag::CodeBlock(_)) => "<pre tabindex=\"0\"><code>".into(),
                Event::Text(text) if !in_code && text.contains('$') && !passage.text.contains("\\$") => {
                    return Err(fault(
                        "This “$” has no partner, a space just inside it, or a brace left open. Write \\$ for a dollar sign."
                            .into(),
                    ));
                }
                Event::Html(_)
                | Event::InlineHtml(_)
                | Event::Start(Tag::Image { .. } | Tag::Heading { level: HeadingLevel::H1, .. }) => {
                    return Err(fault("A lesson cannot hold HTML, images or a “#” heading. Its pictures are figures, and its title is a field.".into()));
                }
                Event::Text(text) => {
                    written.push(Event::Text(text[std::mem::take(&mut taken)..].into()));
                    continue;
                }
                other => {
                    written.push(other.clone());
                    continue;
                }
            };
            written.push(Event::InlineHtml(markup.into()));
        }
        let mut out = String::new();
        html::push_html(&mut out, written.into_iter());
        Ok(out)
    }

    fn formula(&self, latex: &str, display: MathDisplay) -> Result<String, String> {
        let converted = self.maths.convert_with_local_state(latex, display);
        converted.map(|result| result.mathml).map_err(|error| {
            format!("The formula “{}” cannot be read. {}", latex.trim(), error.error_message())
        })
    }

    /// What goes before a link's text, and after.
    fn link(
        &self,
        address: &str,
        text: &str,
        line: usize,
        figure: Option<&Placed>,
    ) -> Result<[String; 2], String> {
        if is_cue(address) {
            let figure = figure.ok_or("There is no figure here for this phrase to drive.")?;
            let cue = figure.cue(address)?;
            cue.run(self.data)?;
            return Ok([
                format!("<a class=\"cue\" href=\"#{}\" data-cue=\"{}\">", figure.anchor, cue.attribute()),
                "</a>".into(),
            ]);
        }
        if let Some(name) = address.strip_prefix("term:") {
            let id = slug(if name.is_empty() { text } else { name });
            let term = self
                .glossary
                .iter()
                .find(|term| term.id == id)
                .ok_or(format!("The glossary has no term “{id}”."))?;
            let tip = format!("term-{}", self.terms_used.replace_with(|used| *used + 1));
            let definition = format!(
                "<span class=\"tip\" role=\"tooltip\" id=\"{tip}\"><b>{}.</b> {}</span>",
                escape(&term.name),
                term.definition
            );
            return Ok([
                format!("<span class=\"term\"><span tabindex=\"0\" aria-describedby=\"{tip}\">"),
                format!("</span>{definition}</span>"),
            ]);
        }
        match address.split_once(':') {
            _ if address.is_empty() => {
                return Err(format!(
                    "The link of “{text}” cannot be read. Its address must not be empty or hold spaces."
                ));
            }
            Some(("https", _)) => {}
            Some((scheme, _)) if !scheme.contains(['/', '#']) => {
                return Err(format!(
                    "A link cannot begin with “{scheme}:”. Use show:, play:, end:, term:, https: or an address within the site."
                ));
            }
            _ => self.links.borrow_mut().push(Passage { line, text: address.into() }),
        }
        Ok([format!("<a href=\"{}\">", escape(address)), "</a>".into()])
    }
}
