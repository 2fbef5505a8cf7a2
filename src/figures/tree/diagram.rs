//! The tree itself: a card for each node, joined by branches as thick as the rows they carry.

use super::explain::{NODE, SIDES};
use super::{Tree, answer, question};
use crate::figures::parts::{MODEL, counted};
use crate::figures::{At, Topic};
use crate::math::{digits, lerp};
use crate::ml::tree::{Cut, Event, Tally};
use crate::scene::{Colour, Kind, Mark, Panel, Point, Rect, text_width};

const TEXT: f64 = 12.0;
const WIDEST_CARD: f64 = 132.0;

struct Card {
    tally: Tally,
    depth: usize,
    /// The left child. The right is the card after it.
    children: Option<usize>,
    /// From the fullest wording to the shortest. The first that fits is used.
    texts: Vec<String>,
    /// Whether it belongs to a cut that has not been made yet.
    proposed: bool,
    /// How far across it sits, counted in leaves.
    slot: f64,
}

/// Leaves take the slots in turn, and each parent sits midway between its children.
fn give_slots(cards: &mut [Card], index: usize, next: &mut f64) {
    cards[index].slot = match cards[index].children {
        Some(left) => {
            give_slots(cards, left, next);
            give_slots(cards, left + 1, next);
            cards[left].slot.midpoint(cards[left + 1].slot)
        }
        None => std::mem::replace(next, *next + 1.0) + 0.5,
    };
}

impl Tree {
    fn cards(&self, at: &At<Self>) -> Vec<Card> {
        let asking = |cut: &Cut, mark: &str| {
            let (full, name) = (question(at.data, cut) + mark, &at.data.variables[cut.feature].name);
            let word = name.rsplit(' ').next().unwrap_or_default();
            let test = &full[name.len()..];
            let stub: String = word.chars().take(3).collect();
            vec![full.clone(), format!("{word}{test}"), format!("{stub}.{test}"), word.to_owned()]
        };
        let card = |tally: &Tally, depth, children, texts| Card {
            tally: tally.clone(),
            depth,
            children,
            texts,
            proposed: false,
            slot: 0.0,
        };
        let mut cards = Vec::new();
        for (index, node) in at.state.nodes.iter().enumerate() {
            let (size, (name, _)) = (node.tally.size, answer(at.data, &node.tally));
            let texts = match &node.split {
                Some((cut, _)) => asking(cut, ""),
                None if at.state.current.is_some_and(|current| index >= current) || size == 0 => {
                    vec![counted(size, at.noun), size.to_string()]
                }
                None if at.data.classes().is_empty() => vec![name, digits::show(node.tally.prediction(), 3)],
                None => vec![
                    format!(
                        "{name}: {} of {size}",
                        node.tally.counts[node.tally.prediction() as usize] as usize
                    ),
                    name.clone(),
                    name.chars().take(4).chain(['.']).collect(),
                    name.chars().take(1).collect(),
                ],
            };
            cards.push(card(&node.tally, node.depth, node.split.map(|(_, left)| left), texts));
        }
        if let (Some(node), Some(cut)) = (Self::examined(at), &at.state.best) {
            (cards[node].children, cards[node].texts) = (Some(cards.len()), asking(cut, "?"));
            for (side, reply) in self.cart.sides(at.state, node, cut).iter().zip(["yes", "no"]) {
                let texts = vec![format!("{reply}: {}", side.size), side.size.to_string()];
                cards.push(Card { proposed: true, ..card(side, cards[node].depth + 1, None, texts) });
            }
        }
        cards
    }

    /// `route` lists the nodes that the new point passes through.
    pub(super) fn diagram(&self, at: &At<Self>, area: Rect, route: Vec<usize>) -> Panel {
        let (mut panel, mut cards, mut slots) = (Panel::diagram(area), self.cards(at), 0.0);
        give_slots(&mut cards, 0, &mut slots);
        let levels = cards.iter().map(|card| card.depth).fold(self.cart.limits.max_depth.min(3), usize::max)
            as f64
            + 1.0;
        let (inner, pitch) = (area.grown(-2.0), (area.height() - 4.0) / levels);
        let height = (0.68 * pitch).min(40.0);
        let centre = |card: &Card| -> Point {
            [inner.at(card.slot / slots, 0.0)[0], inner.low[1] + pitch * (card.depth as f64 + 0.5)]
        };

        for card in &cards {
            for child in card.children.into_iter().flat_map(|left| [left, left + 1]) {
                let ([x, y], [to_x, to_y], taken) =
                    (centre(card), centre(&cards[child]), route.contains(&child));
                let width = 1.2 + 11.0 * cards[child].tally.size as f64 / at.data.len() as f64;
                let (from, colour) = ([x, y + height / 2.0], if taken { Colour::Ink } else { Colour::Rule });
                let branch = Mark::new(
                    "branch",
                    Kind::Link(1),
                    vec![from, [to_x, to_y - height / 2.0]],
                    colour,
                    if taken { 2.5 } else { width },
                );
                panel.add(branch.entering(vec![from; 2]).numbered(child));
            }
        }
        for (index, card) in cards.iter().enumerate() {
            let middle = centre(card);
            let neighbours =
                cards.iter().enumerate().filter(|(other, peer)| *other != index && peer.depth == card.depth);
            let to_edge = 2.0 * (middle[0] - inner.low[0]).min(inner.high[0] - middle[0]);
            let room = neighbours
                .map(|(_, peer)| (centre(peer)[0] - middle[0]).abs() - 4.0)
                .fold(to_edge.min(WIDEST_CARD), f64::min);
            let text = card.texts.iter().find(|text| height >= 24.0 && text_width(text, TEXT) + 9.0 <= room);
            let rect = Rect::around(
                middle,
                room.min(text.map_or(0.0, |text| text_width(text, TEXT) + 20.0).max(64.0)).max(2.0),
                height,
            );
            let (edge, weight) = match (Self::examined(at) == Some(index), route.contains(&index)) {
                (true, _) => (MODEL.colour, 2.0),
                (_, true) => (Colour::Ink, 1.8),
                _ => (Colour::Rule, 1.5),
            };
            // An unseen card that glows when its term in the formula is pointed at.
            panel.marks.extend(
                Self::topic_of(at, index)
                    .map(|topic| Mark::card(topic.name, rect, Colour::Card, 7.0).faded(0.0)),
            );
            panel.add(Mark::card("card", rect, Colour::Card, 7.0).outlined(edge, weight).numbered(index));
            let inset = (rect.width() / 8.0).min(8.0);
            let bar = if text.is_some() {
                rect.inset(inset, 0.66 * height, inset, 0.16 * height)
            } else {
                rect.inset(inset, 0.3 * height, inset, 0.3 * height)
            };
            self.add_bar(at, &mut panel, bar, card, index);
            let colour = if card.proposed { Colour::Soft } else { Colour::Ink };
            panel.marks.extend(text.map(|text| {
                Mark::label("card text", rect.at(0.5, 0.35), text, colour).bold().sized(TEXT).numbered(index)
            }));
        }
        panel
    }

    fn topic_of(at: &At<Self>, node: usize) -> Option<Topic> {
        match at.event {
            Some(Event::Split { .. }) if !at.state.by_hand => {
                SIDES.get((node + 2).checked_sub(at.state.nodes.len())?).copied()
            }
            _ => (at.state.current.unwrap_or_default() == node).then_some(NODE),
        }
    }

    /// The classes' shares, or for a quantity how high the mean lies in its range.
    fn add_bar(&self, at: &At<Self>, panel: &mut Panel, bar: Rect, card: &Card, index: usize) {
        let [low, high] = at.data.variables[1].range;
        let level = [card.tally.size as f64 * (card.tally.prediction() - low) / (high - low)];
        let mut from = 0.0;
        for (class, count) in
            if card.tally.counts.is_empty() { &level[..] } else { &card.tally.counts }.iter().enumerate()
        {
            let to = from + count / card.tally.size.max(1) as f64;
            let corners = vec![bar.at(from, 0.0), [lerp(bar.low[0], bar.high[0], to), bar.high[1]]];
            panel.add(
                Mark::boxes("share", corners, Colour::class(class))
                    .faded(if card.proposed { 0.55 } else { 1.0 })
                    .numbered(16 * index + class),
            );
            from = to;
        }
    }
}
