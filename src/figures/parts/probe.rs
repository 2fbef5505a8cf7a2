//! A new point that the learner drops on a plot, to see what the model makes of it.

use crate::figures::{Param, Settings};
use crate::scene::{Colour, Handle, Mark, Panel, Point, Rect, Target};

pub const X: Param = Param::number("new_x", "New point’s x", 0.0, -1e13, 1e13).view().hidden();
pub const Y: Param = Param::number("new_y", "New point’s y", 0.0, -1e13, 1e13).view().hidden();
pub const SHOWN: Param = Param::flag("new_point", "A new point", false).view();

const TARGET: Target = Target::Settings { x: Some(X.key), y: Some(Y.key), flag: Some(SHOWN.key) };

/// Where it is, if it is shown. Until it has been put somewhere, that is the middle of the data.
pub fn position(settings: &Settings, data: &crate::data::Dataset) -> Option<Point> {
    let at = [settings.number(X.key), settings.number(Y.key)];
    let [x, y] = [0, 1].map(|axis| data.variables[axis].range);
    let bounds = Rect::spanning([x[0], y[0]], [x[1], y[1]]);
    let middle = || {
        [0, 1].map(|axis| {
            crate::math::digits::snap(bounds.centre()[axis], 10.0 * [bounds.width(), bounds.height()][axis])
        })
    };
    settings.flag(SHOWN.key).then(|| if at == [0.0; 2] { middle() } else { at })
}

/// Lets a tap drop the point, and draws it with what the model says of it.
pub fn add(panel: &mut Panel, shown: Option<(Point, String, Colour)>) {
    panel.frame.on_tap = Some(TARGET);
    if let Some((at, answer, colour)) = shown {
        panel.add(Mark::label("new point", at, answer, colour).bold().beside(1.0, -1.0));
        panel.handles.push(Handle::new("New point", at, TARGET).coloured(Colour::Ink, 5.5));
    }
}
