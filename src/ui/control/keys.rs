//! The keyboard. A figure hears keys only while the focus is inside it.

use leptos::prelude::window;
use wasm_bindgen::JsCast;
use web_sys::{EventTarget, KeyboardEvent};

use super::Control;
use crate::data::RowEdit;
use crate::figures::{Action, sketch};
use crate::playback::Goal;
use crate::scene::Target;
use crate::ui::browser;

pub const SPEEDS: [(f64, &str); 7] =
    [(0.1, "0.1×"), (0.25, "¼×"), (0.5, "½×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×"), (16.0, "16×")];

/// For the list of keys.
pub const KEYS: &[(&str, &str)] = &[
    ("→ ←", "next step, back"),
    ("Space", "play, pause"),
    ("N", "next iteration"),
    ("End", "run to the end"),
    ("Home", "rewind"),
    ("R", "restart"),
    ("+ −", "faster, slower"),
    ("Ctrl Z", "undo"),
    ("Esc", "close this, stop editing points, or go back to the text"),
    ("Arrows", "move the focused handle; with Shift, further, and a pen does not draw"),
    ("[ ] Delete", "while editing points: choose one, remove it"),
];

impl Control {
    pub(super) fn attach_keys(self) {
        let target: EventTarget =
            if self.layout.is_alone { window().into() } else { self.host.clone().into() };
        browser::listen(
            &target,
            "keydown",
            Box::new(move |event| {
                if self.key(event.unchecked_ref()) {
                    event.prevent_default();
                }
            }),
        );
    }

    /// After a click the figure itself takes the focus, so that Space plays and does not click again.
    /// It also takes it from a button that is about to vanish.
    pub(super) fn keep_focus(self) {
        let figure = browser::select(&self.host, ".live-figure").remove(0);
        browser::listen(
            &self.host,
            "click",
            Box::new(move |event| {
                let by_pointer = browser::get(&event, "detail") != 0;
                if browser::closest(&event, if by_pointer { "button" } else { ".fix" }).is_some() {
                    browser::focus(&figure);
                }
            }),
        );
    }

    /// Says whether the key meant anything.
    fn key(self, event: &KeyboardEvent) -> bool {
        let (key, inside) = (event.key(), |selector| browser::closest(event, selector));
        let moves = key.starts_with("Arrow") || key == "Home" || key == "End";
        let is_typing = key != "Escape" && inside("select, input[type=text]").is_some();
        if event.alt_key() || is_typing || (moves && inside("input, .table").is_some()) {
            return false;
        }
        let handle = inside(".handle")
            .and_then(|own| browser::select(&self.host, ".handle").iter().position(|handle| *handle == own));
        let rows = self.session.borrow().data().len();
        match (key.as_str(), event.ctrl_key() || event.meta_key()) {
            ("z", true) => self.act(Action::Undo),
            (_, true) => return false,
            (arrow, _) if arrow.starts_with("Arrow") && handle.is_some() => {
                self.nudge(handle.unwrap_or_default(), arrow, event.shift_key())
            }
            ("ArrowRight", _) => self.step_by(1),
            ("ArrowLeft", _) => self.step_by(-1),
            (" ", _) if handle.is_some() || inside("button, summary, input[type=checkbox]").is_none() => {
                self.toggle_play()
            }
            ("n" | "N", _) => self.aim(Goal::Iteration),
            ("End", _) => self.aim(Goal::End { by: None }),
            ("Escape", _) if self.drawer.peek().is_some() || self.tool.peek().is_some() => {
                self.drawer.set(None);
                self.tool.set(None);
                self.choose_row(None);
                browser::focus(&browser::select(&self.host, ".live-figure")[0]);
            }
            ("Home", _) => self.aim(Goal::Step(0)),
            ("r" | "R", _) => self.act(Action::Restart(String::new())),
            ("+" | "=", _) => self.shift_speed(1),
            ("-", _) => self.shift_speed(-1),
            ("[" | "]", _) if self.tool.peek().is_some() && rows > 0 => {
                self.choose_row(Some(
                    self.chosen_row().map_or(0, |row| (row + if key == "]" { 1 } else { rows - 1 }) % rows),
                ));
                self.focus_chosen_row();
            }
            ("Delete" | "Backspace", _) => {
                let Some(row) = self.chosen_row() else { return false };
                self.act(Action::Row(RowEdit::Remove(row)));
                self.choose_row(Some(row.saturating_sub(1)));
                self.focus_chosen_row();
            }
            _ => return false,
        }
        true
    }

    /// Its handle appears with the next picture.
    pub fn focus_chosen_row(self) {
        const AFTER_NEXT_PICTURE: i32 = 60;
        browser::after(
            AFTER_NEXT_PICTURE,
            Box::new(move || {
                let index = self.spots.peek().iter().position(|spot| matches!(spot.target, Target::Row(_)));
                index.into_iter().for_each(|index| self.focus_handle(index));
            }),
        );
    }

    pub fn set_speed(self, speed: f64) {
        self.session.borrow_mut().player.speed = speed;
        self.speed.set(speed);
    }

    fn shift_speed(self, by: isize) {
        let now = SPEEDS.iter().position(|&(speed, _)| speed == self.speed.peek()).unwrap_or_default();
        self.set_speed(SPEEDS[now.saturating_add_signed(by).min(SPEEDS.len() - 1)].0);
    }

    fn nudge(self, index: usize, arrow: &str, far: bool) {
        let found = self.with_screen(|screen| {
            let placed = screen.picture.handles.get(index)?;
            Some((placed.handle.clone(), screen.picture.frames[placed.panel].clone()))
        });
        let Some((handle, frame)) = found else { return };
        let axis = match handle.free {
            [true, true] => usize::from(matches!(arrow, "ArrowUp" | "ArrowDown")),
            [_, only_y] => usize::from(only_y),
        };
        // Keys go on from where they last pushed it, so that a handle which snaps back can still get past a gap.
        let pushed = self
            .hand
            .borrow()
            .nudged
            .filter(|(target, _)| *target == handle.target)
            .map(|(_, at)| frame.shares(at));
        let mut shares = pushed.unwrap_or(frame.shares(frame.tidy(handle.at)));
        let (before, size) =
            (self.session.borrow().settings(), self.with_screen(|screen| screen.picture.size));
        let has_moved = || match (handle.target, self.session.borrow()) {
            (Target::Dial { .. }, session) => session.settings() != before,
            (Target::Model(_), session) => {
                session.picture(size, None).handles.get(index).is_none_or(|now| now.handle.at != handle.at)
            }
            _ => true,
        };
        if let (Target::Sketch(key), true) = (handle.target, far) {
            self.act(Action::Set(key, sketch::lifted(before.text(key)).into()));
            self.session.borrow_mut().release();
        }
        // A handle with few stops reaches the next at one press.
        for _ in 0..25 {
            shares[axis] += if far { 0.1 } else { 0.02 }
                * if matches!(arrow, "ArrowUp" | "ArrowRight") { 1.0 } else { -1.0 };
            let to = frame.tidy(frame.at_shares(shares));
            self.act(Action::Move(handle.target, to));
            self.hand.borrow_mut().nudged = Some((handle.target, to));
            if has_moved() || !(0.0..=1.0).contains(&shares[axis]) {
                break;
            }
        }
    }
}
