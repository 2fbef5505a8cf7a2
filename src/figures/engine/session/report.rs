//! Everything that the page says about the step on show.

use super::Session;
use crate::figures::parts::counted;
use crate::figures::{Explanation, Fix, Line, Phase, Verdict};
use crate::math::digits;
use crate::ml::Stop;

#[derive(Clone, Default, PartialEq)]
pub struct Report {
    pub step: u64,
    pub stop: Option<Stop>,
    /// At a stop, its sentence is the verdict.
    pub explanation: Explanation,
    pub fix: Option<Fix>,
    pub phases: &'static [Phase],
    /// The phase of the step just taken, and of the next if there can be one.
    pub phase: Option<usize>,
    pub next: Option<usize>,
    /// Such as "Epoch 3".
    pub counter: String,
    /// What an iteration is called.
    pub iteration: &'static str,
    pub description: String,
    /// What was wrong with the link.
    pub warnings: Vec<String>,
    /// Small print: scaling, sampling and credit.
    pub notes: Vec<String>,
    pub preset: Option<usize>,
    pub can_undo: bool,
}

impl Report {
    pub fn is_failure(&self) -> bool {
        self.fix.is_some()
            || !matches!(self.stop, None | Some(Stop::Converged | Stop::Finished | Stop::Limit))
    }

    /// What a screen reader says on coming here from `old`: a new step with its results, or else only what has changed.
    pub fn announcement(&self, old: &Self) -> String {
        let sentences = |report: &Self, with_picture: bool| {
            let results =
                report.explanation.lines.iter().filter(|line| !line.result.is_empty()).map(Line::spoken);
            let mut last = ' ';
            let is_break = |letter| std::mem::replace(&mut last, letter) == '.' && letter == ' ';
            let picture = report.description.split(is_break).filter(|_| with_picture).map(String::from);
            [report.explanation.sentence.clone()]
                .into_iter()
                .chain(results)
                .chain(picture)
                .collect::<Vec<String>>()
        };
        let is_new = self.step != old.step;
        let (mut said, known) = (sentences(self, !is_new || self.stop.is_some()), sentences(old, true));
        said.retain(|sentence| is_new || !known.contains(sentence));
        if is_new {
            said.insert(0, format!("Step {}.", self.step));
        }
        said.join(" ")
    }

    /// With the explanation switched off, a failure must still say why it stopped.
    pub fn explanation_class(&self, is_wanted: bool) -> &'static str {
        match (is_wanted, self.is_failure()) {
            (true, _) => "explanation",
            (false, true) => "explanation brief",
            (false, false) => "absent",
        }
    }

    pub fn phases_html(&self) -> String {
        let item = |(index, phase): (usize, &Phase)| {
            format!(
                "<li{}>{}</li>",
                if self.phase == Some(index) { " aria-current=\"step\"" } else { "" },
                phase.name
            )
        };
        format!("<ol>{}</ol>", self.phases.iter().enumerate().map(item).collect::<String>())
    }

    /// Tells the style sheet how many lines of arithmetic to leave room for.
    pub fn room_style(&self) -> String {
        format!("--lines:{}", self.explanation.room.max(2))
    }
}

impl Session {
    pub fn report(&self) -> Report {
        let told = self.with_context(|context| self.timeline.now().live.tell(context));
        let (position, stop, data) = (self.timeline.status().position, self.stop(), self.data());
        let (mut explanation, mut fix, mut notes) = (told.explanation, None, told.notes);
        if let Some(verdict) = told.verdict.or_else(|| stop.and_then(Verdict::usual)) {
            (explanation.sentence, fix) = (verdict.text, verdict.fix);
        }
        if matches!(stop, Some(Stop::Degenerate(_))) && !self.timeline.can_advance() && told.phase.is_none() {
            explanation.lines.clear();
        }
        if data.skipped > 0 {
            notes.push(format!(
                "{} with a missing value {} left out.",
                counted(data.skipped, self.source.noun),
                if data.skipped == 1 { "is" } else { "are" }
            ));
        }
        if !self.source.credit.is_empty() {
            notes.push(format!("{}{}", self.source.credit, if data.edited { " Edited here." } else { "" }));
        }
        Report {
            step: self.timeline.step(),
            stop,
            explanation,
            fix,
            phases: told.phases,
            phase: told.phase,
            next: self.timeline.can_advance().then_some(position.next),
            // Finding that there is nothing left to do is not another iteration.
            counter: format!(
                "{} {}",
                told.iteration,
                digits::count(
                    position.iteration
                        + u64::from(
                            told.mid_iteration && !matches!(stop, Some(Stop::Converged | Stop::Finished))
                        )
                )
            ),
            iteration: told.iteration,
            description: told.description,
            warnings: self.link_notes.clone(),
            notes,
            preset: self.preset,
            can_undo: self.history.can_undo(),
        }
    }
}
