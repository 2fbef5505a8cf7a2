//! A tree as cards joined by branches as thick as the rows they carry. What does not fit is folded away,
//! and a tap on a folded card goes down into it.

use std::ops::Range;

use crate::data::Dataset;
use crate::figures::{Param, Settings, Value};
use crate::math::digits;
use crate::ml::tree::{Cut, Node, Tally};
use crate::scene::geometry::between;
use crate::scene::{Button, Colour, Kind, Mark, Panel, Point, Rect, text_width};

pub const TOP: Param = Param::integer("top", "Top node of the tree, from 1", 0, 0, 9999).view();
const TEXT: f64 = 12.0;
const WIDEST_CARD: f64 = 132.0;

#[derive(Clone, Default)]
pub struct Card {
    pub size: usize,
    /// How much of its bar each class fills.
    pub shares: Vec<f64>,
    pub children: Range<usize>,
    /// From the fullest wording to the shortest, of one line or two. The first that fits is used.
    pub texts: Vec<String>,
    /// Written on the branch that leads to it.
    pub answer: String,
    /// Whether it belongs to a cut that has not been made.
    pub is_faint: bool,
    /// An outline. The card is then kept in view, and an ink one also darkens its branch.
    pub edge: Option<Colour>,
    /// The name of the terms that light it.
    pub topic: Option<&'static str>,
}

pub fn question(data: &Dataset, cut: &Cut) -> String {
    let variable = &data.variables[cut.feature];
    match &variable.classes[..] {
        [first, _] => format!("{} is {first}", variable.name),
        _ => format!("{} ≤ {}", variable.name, digits::show(cut.threshold, 6)),
    }
}

/// A node with all beneath it. `answer` can give a leaf another value than its rows' own.
pub fn to_value(
    data: &Dataset,
    nodes: &[Node],
    index: usize,
    answer: &dyn Fn(&Node) -> Option<f64>,
) -> Value {
    let node = &nodes[index];
    let class = data.classes().get(node.tally.prediction() as usize).filter(|_| answer(node).is_none());
    let own = match (node.split, class) {
        (Some((cut, left)), _) => vec![
            ("feature", data.variables[cut.feature].label().into()),
            ("threshold", cut.threshold.into()),
            ("left", to_value(data, nodes, left, answer)),
            ("right", to_value(data, nodes, left + 1, answer)),
        ],
        (None, Some(class)) => {
            vec![("value", class.as_str().into()), ("counts", node.tally.counts[..].into())]
        }
        (None, None) => vec![("value", answer(node).unwrap_or(node.tally.prediction()).into())],
    };
    Value::map([("n", node.tally.size.into())].into_iter().chain(own))
}

/// "4 Adelie and 1 Gentoo", or for a quantity how many rows.
pub fn contents(data: &Dataset, tally: &Tally) -> String {
    let classes = tally.counts.iter().zip(data.classes()).filter(|(count, _)| **count > 0.0);
    let parts: Vec<String> = classes.map(|(count, name)| format!("{count} {name}")).collect();
    if parts.is_empty() { super::counted(tally.size, "rows") } else { parts.join(" and ") }
}

/// A box of a class's colour, with its shape too where that fits.
pub fn class_box(name: &'static str, rect: Rect, class: usize) -> Vec<Mark> {
    let radius = (0.33 * rect.height()).min(3.6);
    let shape =
        Mark { colour: Colour::Card, ..Mark::class_dots("shape", vec![rect.centre()], class, radius) };
    let mut marks = vec![Mark::card(name, rect, Colour::class(class), 0.0), shape];
    marks.truncate(1 + usize::from(rect.width() > 2.0 * radius + 2.0));
    marks
}

fn is_its_own(data: &Dataset, feature: usize, part: &str) -> bool {
    let features = &data.variables[..data.feature_count()];
    features.iter().all(|other| other.name == features[feature].name || !other.name.contains(part))
}

/// Ever shorter names for a feature, of which none could be taken for another's: "bill_depth_mm", "bill_depth", "depth".
pub fn names(data: &Dataset, feature: usize) -> Vec<&str> {
    let name = data.variables[feature].name.as_str();
    let bare = name.split_once(" (").map_or(name, |(bare, _unit)| bare);
    let words: Vec<&str> =
        if name.contains('_') { name.split('_').collect() } else { bare.rsplit(' ').collect() };
    let is_its_own = |part: &&str| is_its_own(data, feature, part);
    let shorter = [
        Some(name.rsplit_once('_').map_or(bare, |(stem, _unit)| stem)).filter(is_its_own),
        words.into_iter().find(is_its_own),
    ];
    [name].into_iter().chain(shorter.into_iter().flatten()).collect()
}

pub fn asking(data: &Dataset, cut: &Cut, mark: &str) -> Vec<String> {
    let (full, names) = (question(data, cut) + mark, names(data, cut.feature));
    let test = &full[names[0].len()..];
    let (last, mut texts) = (names[names.len() - 1], Vec::new());
    let mut starts = last.char_indices().skip(4).map(|(end, _)| &last[..end]);
    let stub = starts.find(|start| is_its_own(data, cut.feature, start));
    let stub = stub.map_or(last.into(), |start| format!("{start}."));
    for name in names.iter().copied().chain([stub.as_str()]) {
        texts.extend([format!("{name}{test}"), format!("{name}\n{}", test.trim_ascii_start())]);
    }
    texts.extend([last.into(), stub]);
    texts
}

impl Card {
    /// For classes, a leaf that names the commonest.
    pub fn of(data: &Dataset, tally: &Tally) -> Self {
        let (size, class) = (tally.size, tally.prediction() as usize);
        let names = data.classes().get(class).zip(tally.counts.get(class)).map(|(name, right)| {
            vec![
                format!("{name}: {} of {size}", *right as usize),
                name.clone(),
                name.chars().take(4).chain(['.']).collect(),
            ]
        });
        let shares = tally.counts.iter().map(|count| count / size.max(1) as f64).collect();
        Self { size, shares, texts: names.unwrap_or_default(), ..Self::default() }
    }

    pub fn of_node(data: &Dataset, node: &Node) -> Self {
        let leaf = Self::of(data, &node.tally);
        node.split.map_or(leaf.clone(), |(cut, left)| Self {
            texts: asking(data, &cut, ""),
            children: left..left + 2,
            ..leaf
        })
    }
}

#[derive(Clone, Copy)]
struct Seat {
    card: usize,
    level: usize,
    /// The seat above.
    parent: usize,
    is_open: bool,
}

/// Opens the way down to `focus`, and then as much else as fits, level by level.
fn seats(cards: &[Card], way: &[usize], most_levels: usize, most_leaves: usize) -> Vec<Seat> {
    let (mut seats, mut leaves) = (vec![Seat { card: way[0], level: 0, parent: 0, is_open: false }], 1);
    for only_the_way in [true, false] {
        let mut at = 0;
        while let Some(&Seat { card, level, is_open, .. }) = seats.get(at) {
            let children = cards[card].children.clone();
            let fits = level + 1 < most_levels && (at == 0 || leaves + children.len() <= most_leaves + 1);
            if !is_open && !children.is_empty() && fits && (way.contains(&card) || !only_the_way) {
                (seats[at].is_open, leaves) = (true, leaves + children.len() - 1);
                seats.extend(children.map(|card| Seat {
                    card,
                    level: level + 1,
                    parent: at,
                    is_open: false,
                }));
            }
            at += 1;
        }
    }
    seats
}

/// Leaves take the slots in turn, and each parent sits midway over its children.
fn give_slots(seats: &[Seat], at: usize, slots: &mut [f64], next: &mut f64) {
    let below: Vec<usize> = (1..seats.len()).filter(|&other| seats[other].parent == at).collect();
    below.iter().for_each(|&child| give_slots(seats, child, slots, next));
    slots[at] = match below[..] {
        [] => std::mem::replace(next, *next + 1.0) + 0.5,
        _ => slots[below[0]].midpoint(slots[below[below.len() - 1]]),
    };
}

fn leaves_under(cards: &[Card], card: usize) -> usize {
    cards[card].children.clone().map(|child| leaves_under(cards, child)).sum::<usize>().max(1)
}

fn widest_line(text: &str) -> f64 {
    text.split('\n').map(|line| text_width(line, TEXT)).fold(0.0, f64::max)
}

/// `levels` is how many to leave room for, so that a growing tree holds still.
pub fn draw(area: Rect, cards: &[Card], levels: usize, settings: &Settings) -> Panel {
    let (mut panel, inner) = (Panel::diagram(area), area.grown(-2.0));
    let has_answers = cards.iter().any(|card| !card.answer.is_empty());
    let [most_levels, most_leaves] =
        [inner.height() / if has_answers { 58.0 } else { 44.0 }, inner.width() / 32.0]
            .map(|count| (count as usize).max(2));
    let parent = |&card: &usize| cards.iter().position(|other| other.children.contains(&card));
    let asked = settings
        .count(TOP.key)
        .checked_sub(1)
        .filter(|&top| cards.get(top).is_some_and(|card| !card.children.is_empty()));
    let focus = asked
        .or(cards.iter().rposition(|card| card.edge.is_some() || card.topic.is_some()))
        .unwrap_or_default();
    let depth = if asked.is_some() {
        1
    } else {
        (most_levels - usize::from(!cards[focus].children.is_empty())).min(most_leaves)
    };
    let mut way: Vec<usize> = std::iter::successors(Some(focus), parent).take(depth).collect();
    way.reverse();

    let seats = seats(cards, &way, most_levels, most_leaves);
    let (mut slots, mut count) = (vec![0.0; seats.len()], 0.0);
    give_slots(&seats, 0, &mut slots, &mut count);
    let pitch = inner.height()
        / seats.iter().map(|seat| seat.level + 1).fold(levels.min(most_levels), usize::max) as f64;
    let height = (pitch * if has_answers { 0.52 } else { 0.68 }).min(40.0);
    let taller = (pitch * 0.84).min(50.0);
    let centre = |at: usize| -> Point {
        [inner.at(slots[at] / count, 0.0)[0], inner.low[1] + pitch * (seats[at].level as f64 + 0.5)]
    };

    for (at, seat) in seats.iter().enumerate().skip(1) {
        let ([x, y], [to_x, to_y], card) = (centre(seat.parent), centre(at), &cards[seat.card]);
        let (from, to) = ([x, y + height / 2.0], [to_x, to_y - height / 2.0]);
        let (colour, width) = if card.edge == Some(Colour::Ink) {
            (Colour::Ink, 2.5)
        } else {
            (Colour::Rule, 1.2 + 11.0 * card.size as f64 / cards[way[0]].size.max(1) as f64)
        };
        panel.add(
            Mark::new("branch", Kind::Link(1), vec![from, to], colour, width)
                .entering(vec![from; 2])
                .numbered(seat.card),
        );
    }
    for (at, seat) in seats.iter().enumerate() {
        let (card, middle, index) = (&cards[seat.card], centre(at), seat.card);
        let to_edge = 2.0 * (middle[0] - inner.low[0]).min(inner.high[0] - middle[0]);
        let peers = (0..seats.len()).filter(|&other| other != at && seats[other].level == seat.level);
        let room = peers
            .map(|peer| (centre(peer)[0] - middle[0]).abs() - 4.0)
            .fold(to_edge.min(WIDEST_CARD), f64::min);
        let hidden = (!seat.is_open && !card.children.is_empty()).then(|| leaves_under(cards, index));
        let folded =
            hidden.map(|leaves| vec![format!("+ {leaves} leaves"), format!("+{leaves}"), "+".into()]);
        let text = folded.as_ref().unwrap_or(&card.texts).iter().find(|text| {
            let is_tall_enough = if text.contains('\n') { taller >= 36.0 } else { height >= 24.0 };
            is_tall_enough && widest_line(text) + 7.0 <= room
        });
        let has_two_lines = text.is_some_and(|text| text.contains('\n'));
        let height = if has_two_lines { taller } else { height };
        let width = room.min(text.map_or(0.0, |text| widest_line(text) + 20.0).max(64.0)).max(2.0);
        let rect = Rect::around(middle, width, height);
        // An unseen card that glows when its term in the formula is pointed at.
        panel.marks.extend(card.topic.map(|topic| Mark::card(topic, rect, Colour::Card, 7.0).faded(0.0)));
        let face = Mark::card("card", rect, if hidden.is_some() { Colour::Wash } else { Colour::Card }, 7.0);
        let face = face
            .outlined(card.edge.unwrap_or(Colour::Rule), if card.edge.is_some() { 2.0 } else { 1.5 })
            .numbered(index);
        panel.add(if hidden.is_some() { face.on_tap(TOP.key, index as f64 + 1.0) } else { face });

        let (inset, mut from) = ((rect.width() / 8.0).min(8.0), 0.0);
        let bar = if has_two_lines {
            rect.inset(inset, 0.76 * height, inset, 0.1 * height)
        } else if text.is_some() {
            rect.inset(inset, 0.66 * height, inset, 0.16 * height)
        } else {
            rect.inset(inset, 0.3 * height, inset, 0.3 * height)
        };
        for (class, share) in card.shares.iter().enumerate() {
            for part in
                class_box("share", Rect::spanning(bar.at(from, 0.0), bar.at(from + share, 1.0)), class)
            {
                panel.add(part.faded(if card.is_faint { 0.55 } else { 1.0 }).numbered(16 * index + class));
            }
            from += share;
        }
        let colour = if card.is_faint { Colour::Soft } else { Colour::Ink };
        for (line, text) in text.map_or("", String::as_str).split_terminator('\n').enumerate() {
            let down = if has_two_lines { 0.22 + 0.34 * line as f64 } else { 0.35 };
            let label = Mark::label("card text", rect.at(0.5, down), text, colour);
            panel.add(label.bold().sized(TEXT).numbered(2 * index + line));
        }
        if at > 0 && !card.answer.is_empty() && text_width(&card.answer, 11.5) <= room {
            let above = between(rect.at(0.5, 0.0), [middle[0], rect.low[1] - 16.0], 0.5);
            panel.add(Mark::label("answer", above, &card.answer, Colour::Soft).sized(11.5).numbered(index));
        }
    }
    let at = [inner.low[0] + 22.0, inner.low[1] + 12.0];
    let up = parent(&way[0]).map(|above| ("Go up the tree", "↑ up", above + 1));
    // From the root, it goes back to following the work.
    if let Some((name, sign, top)) = up.or(asked.map(|_| ("Follow the growing tree", "follow", 0))) {
        panel.buttons.push(Button { name: name.into(), sign, at, key: TOP.key, value: top.to_string() });
    }
    panel
}
