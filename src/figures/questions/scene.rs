//! Each question with the groups that it would make, beside the tree so far.

use super::{GROUP, Questions};
use crate::figures::parts::branches::{self, Card};
use crate::figures::prelude::*;
use crate::ml::tree::id3::{Id3, Node, Phase as Stage, Rule};
use crate::scene::text_width;

impl Questions {
    pub(super) fn offers(&self, at: &At<Self>, area: Rect) -> [Panel; 2] {
        let (mut panel, node, count) =
            (Panel::diagram(area), &at.state.nodes[Self::in_hand(at)], self.id3.answers.len());
        let (rows, is_scored) = (
            area.inset(0.0, 22.0, 0.0, if at.data.classes().len() > 4 { 32.0 } else { 18.0 }),
            at.state.next == Stage::Ask || Self::just_asked(at).is_some(),
        );
        let (pitch, chosen) =
            ((rows.height() / count as f64).min(68.0), at.state.chosen.or(Self::just_asked(at)));
        let heading = |x: f64, text: String, align| {
            Mark::label("axis", [x, area.low[1] + 8.0], text, Colour::Soft).sized(12.0).aligned(align)
        };
        panel.add(heading(
            area.low[0],
            format!("the {} sorted by…", counted(node.rows.len(), at.noun)),
            Align::Start,
        ));
        panel.add(heading(
            area.high[0],
            if self.id3.rule == Rule::Ratio { "ratio" } else { "gain" }.into(),
            Align::End,
        ));
        for question in 0..count {
            let (row, trial) = (
                Rect::new(rows.low[0], rows.low[1] + pitch * question as f64, rows.width(), pitch),
                self.id3.trial(node, question),
            );
            let (y, colour) =
                (row.centre()[1], if chosen == Some(question) { MODEL.colour } else { Colour::Ink });
            panel.marks.extend(
                (chosen == Some(question)).then(|| Mark::card(MODEL.name, row, MODEL.colour, 6.0).faded(0.1)),
            );
            panel.add(
                Mark::label("axis", [row.low[0] + 26.0, y], &self.names[question], colour)
                    .sized(12.0)
                    .aligned(Align::Start),
            );
            let merit = digits::show((1000.0 * self.id3.merit(&trial)).round() / 1000.0, 3);
            panel.marks.extend(is_scored.then(|| {
                Mark::label("merit", [row.high[0] - 3.0, y], merit, colour)
                    .bold()
                    .sized(12.0)
                    .aligned(Align::End)
                    .numbered(question)
            }));

            let (track, thickness) = (row.inset(104.0, 0.0, 48.0, 0.0), (0.5 * pitch).min(14.0));
            let gap = (0.4 * track.width() / trial.branches.len().max(1) as f64).min(6.0);
            let each =
                (track.width() - gap * (trial.branches.len() as f64 - 1.0)) / node.rows.len().max(1) as f64;
            let (mut x, top) = (track.low[0], y - if pitch > 38.0 { 1.0 } else { thickness / 2.0 });
            for branch in &trial.branches {
                let (answer, width) =
                    (self.answer(at, question, branch.answer), each * branch.rows.len() as f64);
                if pitch > 38.0 && text_width(&answer, 11.5) < width + gap - 2.0 {
                    panel.add(
                        Mark::label("answer", [x + width / 2.0, y - 10.0], answer, Colour::Soft)
                            .sized(11.5)
                            .cutting(),
                    );
                }
                for (class, size) in branch.tally.counts.iter().enumerate().filter(|(_, size)| **size > 0.0) {
                    let part =
                        branches::class_box("groups", Rect::new(x, top, each * size, thickness), class);
                    panel.marks.extend(part.into_iter().map(Mark::cutting));
                    x += each * size;
                }
                x += gap;
            }
        }
        let [mut x, mut y] = [area.low[0], rows.low[1] + pitch * count as f64 + 10.0];
        for (class, name) in at.data.classes().iter().map(|name| name.replace("_et_al", " etc.")).enumerate()
        {
            if x + 10.0 + text_width(&name, 12.0) > area.high[0] {
                [x, y] = [area.low[0], y + 14.0];
            }
            panel.add(Mark::class_dots("class", vec![[x + 4.0, y]], class, 3.6));
            panel.add(
                Mark::label("class", [x + 10.0, y], &name, Colour::class(class))
                    .bold()
                    .sized(11.5)
                    .aligned(Align::Start),
            );
            x += text_width(&name, 11.5) + 16.0;
        }
        let list = Rect::new(rows.low[0], rows.low[1], rows.width(), pitch * count as f64);
        let mut chooser = Panel::within(
            list,
            list,
            Axis::unmarked([0.0, list.width()]),
            Axis::unmarked([count as f64 + 0.5, 0.5]),
        );
        if at.state.current.is_some() {
            chooser.frame.on_tap = Some(Target::Model(0));
            chooser.handles.push(
                Handle::new(
                    "The question to ask, counted from the top",
                    [12.0, at.state.chosen.unwrap_or_default() as f64 + 1.0],
                    Target::Model(0),
                )
                .along(1),
            );
        }
        [panel, chooser]
    }

    pub(super) fn tree(&self, at: &At<Self>, area: Rect) -> Panel {
        let state = at.state;
        let card = |(index, node): (usize, &Node)| {
            let asked = node.question.map(|question| &self.names[question]);
            let texts = match asked {
                Some(name) => vec![
                    format!("{name}?"),
                    format!("{}?", name.rsplit(' ').next().unwrap_or_default()),
                    "?".into(),
                ],
                None if state.current.is_some_and(|current| index >= current)
                    && node.tally.counts.iter().filter(|&&size| size > 0.0).count() > 1 =>
                {
                    vec![counted(node.rows.len(), at.noun), node.rows.len().to_string()]
                }
                None => Card::of(at.data, &node.tally)
                    .texts
                    .iter()
                    .map(|text| text.replace("_et_al", " etc."))
                    .collect(),
            };
            Card { texts, children: node.children.clone(), ..Card::of(at.data, &node.tally) }
        };
        let mut cards: Vec<Card> = state.nodes.iter().enumerate().map(card).collect();
        for (node, question) in state.nodes.iter().filter_map(|node| Some((node, node.question?))) {
            node.children
                .clone()
                .for_each(|child| cards[child].answer = self.answer(at, question, state.nodes[child].answer));
        }
        if state.current.is_some() {
            (cards[Self::in_hand(at)].edge, cards[Self::in_hand(at)].topic) =
                (at.event.map(|_| MODEL.colour), Some(GROUP.name));
        } else if let Some(row) = self.followed(at) {
            Id3::path(state, &|question| self.id3.answers[question][row])
                .into_iter()
                .for_each(|node| cards[node].edge = Some(Colour::Ink));
        }
        branches::draw(area, &cards, 3, at.settings)
    }
}
