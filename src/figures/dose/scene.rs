//! The curve over its groups, a tray of insects at one dose, and each group's loss.

use super::explain::{DOSE, ERRORS};
use super::{CENTRE, Dose, GRIP, MALE_CENTRE, STEEPNESS};
use crate::figures::parts::{GRADIENT, MODEL, scatter, trace};
use crate::figures::{At, rows};
use crate::math::random::{Seed, Stream};
use crate::math::{digits, dot, sigmoid};
use crate::ml::descent::Event;
use crate::ml::linear::{Loss, Unit};
use crate::scene::{Align, Axis, Colour, Glyph, Handle, Kind, Mark, Panel, Point, Rect, Scene, Target};

const TRAY: [usize; 2] = [10, 4];
const PROBE: Target = Target::Settings { x: Some("dose"), y: None, flag: None };

impl Dose {
    pub(super) fn draw(&self, at: &At<Self>, scene: &mut Scene) {
        let [left, right] = scene.halves(0.62, 0.53);
        let [tray, losses] = right.split_down(0.48, 10.0);
        scene.panels.push(self.plot(at, left));
        if Self::has_curve(at) {
            scene.panels.extend([self.tray(at, tray), self.losses(at, losses)]);
        }
    }

    fn dose_axis(&self, at: &At<Self>) -> Axis {
        let ticks: Vec<_> =
            self.ticks.iter().map(|&dose| (libm::log10(dose), digits::show(dose, 3))).collect();
        let fits = !ticks.is_empty() && self.range[1] - self.range[0] < 3.0;
        if fits {
            Axis::new(format!("dose ({}, log scale)", self.unit), self.range).named(ticks)
        } else {
            scatter::axis(at.data, 0)
        }
    }

    fn sex_of(at: &At<Self>, row: usize) -> usize {
        if at.data.feature_count() > 1 { at.data.column(1)[row] as usize } else { 0 }
    }

    fn plot(&self, at: &At<Self>, area: Rect) -> Panel {
        let shares =
            (0..=4).map(|quarter| (f64::from(quarter) / 4.0, format!("{}%", 25 * quarter))).collect();
        let killed = Axis::new(format!("{} killed", at.noun), [-0.07, 1.07]).named(shares).with_grid();
        let mut panel = scatter::showing_rows(Panel::new(area, self.dose_axis(at), killed));
        let groups = rows::points(at.data);
        if Self::has_curve(at) {
            self.errors(at, &groups, &mut panel);
            self.curves(at, &mut panel);
        }
        for sex in self.sexes() {
            let own: Vec<Point> = (0..groups.len())
                .filter(|&row| Self::sex_of(at, row) == sex)
                .map(|row| groups[row])
                .collect();
            if let (Some(name), Some(&middle)) = (rows::classes(at.data).get(sex), own.get(own.len() / 2)) {
                panel.add(
                    Mark::label("class", middle, name, Colour::class(sex))
                        .bold()
                        .beside([1.0, -1.0][sex], [0.6, -0.6][sex]),
                );
            }
            panel.add(Mark::class_dots("points", own, sex, 5.0).outlined(Colour::Card, 1.0));
        }
        panel
    }

    fn errors(&self, at: &At<Self>, groups: &[Point], panel: &mut Panel) {
        let curve = self.curve(at.state);
        let gap = |row: usize| {
            [
                groups[row],
                [groups[row][0], sigmoid(Self::score(&curve, groups[row][0], Self::sex_of(at, row)))],
            ]
        };
        match at.event {
            Some(Event::Measured) => panel.add(Mark::segments(
                ERRORS.name,
                (0..groups.len()).flat_map(gap).collect(),
                ERRORS.colour,
                1.4,
            )),
            Some(Event::Differentiated) => {
                let pulls = (0..groups.len())
                    .map(gap)
                    .map(|[group, on_curve]| Mark::arrow(GRADIENT.name, on_curve, group, GRADIENT.colour));
                panel.marks.extend(pulls.map(|pull| pull.sized(1.8)));
            }
            Some(Event::Curved) => {
                for sex in self.sexes() {
                    let mut hump = trace(self.range, &|x| Loss::Logistic.bend(Self::score(&curve, x, sex)));
                    hump.extend([[self.range[1], 0.0], [self.range[0], 0.0]]);
                    let flat = hump.iter().map(|&[x, _]| [x, 0.0]).collect();
                    panel.add(Mark::area(GRADIENT.name, hump, GRADIENT.colour, 0.22).entering(flat));
                }
                let top = [Self::crossing(&curve, 0.0, 0).unwrap_or_default(), 0.25];
                panel.add(Mark::label(GRADIENT.name, top, "p (1 − p)", GRADIENT.colour).beside(-1.0, 1.0));
            }
            _ => {}
        }
    }

    fn curves(&self, at: &At<Self>, panel: &mut Panel) {
        let (curve, ghost) = (self.curve(at.state), self.fit.objective.design.unit(&at.state.previous));
        let draw = |name, curve: &Unit, sex| {
            Mark::line(name, trace(self.range, &|x| sigmoid(Self::score(curve, x, sex))), MODEL.colour, 2.6)
        };
        for sex in self.sexes() {
            panel.add(draw("ghost", &ghost, sex).faded(0.22).sized(1.8));
            panel.add(draw(MODEL.name, &curve, sex));
            let centre = Self::crossing(&curve, 0.0, sex).unwrap_or(self.range[0]);
            panel.add(Mark::line("ld50", vec![[centre, 0.5], [centre, -0.07]], MODEL.colour, 1.1).dashed());
            // Away from the line of the dose being tried.
            let side = if self.sexes().len() > 1 {
                [1.4, -1.4][sex]
            } else {
                1.4_f64.copysign(centre - self.probe(at.settings))
            };
            // With its unit, a phone has no room for it clear of the curve.
            let dose = self.name_dose(centre);
            let short = dose.strip_suffix(self.unit).filter(|_| panel.area.width() < 380.0);
            let name = format!("LD50 {}", short.map_or(&*dose, str::trim_ascii_end));
            panel.add(Mark::label("ld50", [centre, 0.5], name, MODEL.colour).bold().beside(side, 0.6 * side));
            let (name, part) =
                [("Centre of the curve", CENTRE), ("Centre of the males’ curve", MALE_CENTRE)][sex];
            panel.handles.push(Handle::new(name, [centre, 0.5], Target::Model(part)).along(0));
        }
        let grip = Self::crossing(&curve, libm::log(GRIP / (1.0 - GRIP)), 0).unwrap_or(self.range[1]);
        panel
            .handles
            .push(Handle::new("Steepness of the curve", [grip, GRIP], Target::Model(STEEPNESS)).along(0));

        let dose = self.probe(at.settings);
        let on_curve = [dose, sigmoid(Self::score(&curve, dose, 0))];
        panel.add(Mark::line(DOSE.name, vec![[dose, 0.0], on_curve], DOSE.colour, 1.2).faded(0.7));
        panel.add(Mark::rings(DOSE.name, vec![on_curve], DOSE.colour, 3.5));
        panel.add(Mark::label(DOSE.name, [dose, 0.0], "try a dose", DOSE.colour).beside(-1.3, 0.0));
        panel
            .handles
            .push(Handle::new("Dose to try", [dose, 0.0], PROBE).along(0).coloured(DOSE.colour, 5.5));
        panel.frame.on_tap = Some(PROBE);
    }

    /// Each insect has a tolerance of its own, and falls once the curve passes it.
    fn tray(&self, at: &At<Self>, area: Rect) -> Panel {
        let (mut panel, dose, count) = (Panel::diagram(area), self.probe(at.settings), TRAY[0] * TRAY[1]);
        let fallen = (count as f64 * sigmoid(Self::score(&self.curve(at.state), dose, 0))).round() as usize;
        let mut places: Vec<usize> = (0..count).collect();
        Seed(0).stream(Stream::Jitter).shuffle(&mut places);
        let floor = area.inset(0.0, 21.0, 0.0, 0.0);
        let size = (floor.width() / TRAY[0] as f64 / 3.3).min(floor.height() / TRAY[1] as f64 / 2.5);
        panel.add(Mark::card("tray", floor, Colour::Wash, 8.0));
        for (rank, place) in places.into_iter().enumerate() {
            let [x, y] = floor.grown(-4.0).at(
                ((place % TRAY[0]) as f64 + 0.45) / TRAY[0] as f64,
                ((place / TRAY[0]) as f64 + 0.5) / TRAY[1] as f64,
            );
            let insect = if rank < fallen {
                Mark::new("fallen", Kind::Dots(Glyph::FallenBeetle), vec![[x, y + 2.0]], MODEL.colour, size)
                    .entering(vec![[x, y - 6.0]])
            } else {
                Mark::new("standing", Kind::Dots(Glyph::Beetle), vec![[x, y]], Colour::Soft, size)
            };
            panel.add(insect.numbered(place));
        }
        let who = if self.sexes().len() > 1 { "females" } else { at.noun };
        let heading = format!("At {}, {fallen} of {count} {who} fall", self.name_dose(dose));
        panel.add(
            Mark::label(DOSE.name, [area.low[0], area.low[1] + 8.0], heading, DOSE.colour)
                .sized(12.0)
                .aligned(Align::Start),
        );
        panel
    }

    fn losses(&self, at: &At<Self>, area: Rect) -> Panel {
        const TALLEST: f64 = 1.25;
        let ticks = vec![(0.0, "0".into()), (0.5, "0.5".into()), (1.0, "1".into())];
        let loss = Axis::new("each group’s log loss", [0.0, TALLEST]).named(ticks).with_grid();
        let mut panel = Panel::new(area, Axis { title: String::new(), ..self.dose_axis(at) }, loss);
        let width = panel.frame.per_pixel()[0] * 11.0 / self.sexes().len() as f64;
        for (row, group) in self.fit.objective.groups().enumerate() {
            let (sex, loss) =
                (Self::sex_of(at, row), Loss::Logistic.of(dot(&at.state.point, group.inputs), group.target));
            let left = at.data.column(0)[row] + width * (sex as f64 - self.sexes().len() as f64 / 2.0);
            let alpha = if matches!(at.event, Some(Event::Measured)) { 0.9 } else { 0.45 };
            panel.add(
                Mark::boxes(
                    ERRORS.name,
                    vec![[left, 0.0], [left + width, loss.min(2.0 * TALLEST)]],
                    Colour::class(sex),
                )
                .faded(alpha),
            );
            if loss > TALLEST {
                panel.add(
                    Mark::label("overflow", [left, 0.9 * TALLEST], digits::show(loss, 2), Colour::Ink)
                        .sized(11.0)
                        .beside(0.0, 0.01),
                );
            }
        }
        panel
    }
}
