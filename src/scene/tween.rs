//! The pictures between two steps. Marks with the same key glide; the rest fade.

use super::geometry::between;
use super::{Kind, Picture, Placed, Point};
use crate::math::lerp;

impl Picture {
    /// `progress` runs from 0, which looks like `from`, to 1, which is `self`.
    pub fn tweened(&self, from: &Self, progress: f64) -> Self {
        let share = progress * progress * (3.0 - 2.0 * progress);
        let (mut marks, mut matched) = (Vec::new(), vec![false; from.marks.len()]);
        let mut cursor = 0;
        for new in &self.marks {
            // Marks mostly keep their order, so the search starts where the last one ended.
            let mut order = (cursor..from.marks.len()).chain(0..cursor);
            let found = order.find(|&index| !matched[index] && can_glide(&from.marks[index], new));
            marks.push(match found {
                Some(index) => {
                    (matched[index], cursor) = (true, index + 1);
                    glide(&from.marks[index], new, share)
                }
                None => enter(new, share),
            });
        }
        for (index, old) in from.marks.iter().enumerate().filter(|(index, _)| !matched[*index]) {
            // Text leaves quickly, as it would jumble with its replacement.
            let haste = if matches!(old.mark.kind, Kind::Label(_)) { 3.0 } else { 1.0 };
            let presence = old.presence * (1.0 - haste * share);
            if presence > 0.02 {
                marks.insert(index.min(marks.len()), Placed { presence, ..old.clone() });
            }
        }
        Self { size: self.size, rules: self.rules.clone(), marks, ..Self::default() }
    }
}

fn can_glide(old: &Placed, new: &Placed) -> bool {
    old.key() == new.key()
        && match (&old.mark.kind, &new.mark.kind) {
            (Kind::Label(_), Kind::Label(_)) | (Kind::Image(_), Kind::Image(_)) => true,
            (old, new) => old == new,
        }
}

fn glide(old: &Placed, new: &Placed, share: f64) -> Placed {
    let (from, mut placed) = (&old.mark.points, new.clone());
    let mark = &mut placed.mark;
    let can_grow = mark.kind == Kind::Line && !from.is_empty() && !mark.points.is_empty();
    if mark.glides && (from.len() == mark.points.len() || can_grow) {
        // A trail grows from its old end, or shrinks back to its new one.
        let at = |points: &[Point], index: usize| points[index.min(points.len() - 1)];
        let count = from.len().max(mark.points.len());
        mark.points =
            (0..count).map(|index| between(at(from, index), at(&new.mark.points, index), share)).collect();
    }
    if let (Kind::Label(before), Kind::Label(after)) = (&old.mark.kind, &mark.kind)
        && before.align != after.align
    {
        mark.points.clone_from(&new.mark.points);
    }
    mark.alpha = lerp(old.mark.alpha, mark.alpha, share);
    mark.size = lerp(old.mark.size, mark.size, share);
    placed.presence = lerp(old.presence, 1.0, share);
    placed
}

fn enter(new: &Placed, share: f64) -> Placed {
    let mut placed = new.clone();
    let points = &mut placed.mark.points;
    match &new.mark.entrance {
        Some(from) if from.is_empty() => points.truncate((share * points.len() as f64).ceil() as usize),
        Some(from) => {
            points.iter_mut().zip(from).for_each(|(point, &from)| *point = between(from, *point, share))
        }
        None => placed.presence = share,
    }
    placed
}
