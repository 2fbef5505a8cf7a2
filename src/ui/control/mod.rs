//! Joins one session to the page: runs it within each frame's time, and tells the view what changed.

mod gestures;
mod keys;
mod screen;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use leptos::prelude::*;
use web_sys::HtmlElement;

pub use self::gestures::Tool;
pub use self::keys::{KEYS, SPEEDS};
pub use self::screen::Spot;
use self::screen::{Motion, Screen};
use super::view::Drawer;
use super::{Layout, browser};
use crate::data::Dataset;
use crate::figures::{Action, Phase, Refusal, Report, Session, Settings, Shelf};
use crate::ml::{Flaw, Stop};
use crate::playback::Goal;

/// Milliseconds of computing in a frame of play, and between turns when going flat out.
const FRAME_BUDGET: f64 = 5.0;
const HURRY_BUDGET: f64 = 12.0;
/// Milliseconds between pictures when going flat out.
const HURRY_PICTURES: f64 = 80.0;
/// The work between looks at the clock, while a report is prepared.
const PREPARING: u32 = 1_000_000;

/// Something that the view shows. Setting it to what it already is does nothing.
pub struct Shown<T: 'static> {
    value: RefCell<T>,
    changed: ArcTrigger,
}

impl<T: Clone + PartialEq> Shown<T> {
    pub fn new(value: T) -> Self {
        Self { value: value.into(), changed: ArcTrigger::new() }
    }

    pub fn get(&self) -> T {
        self.read(T::clone)
    }

    pub fn read<Part>(&self, part: impl FnOnce(&T) -> Part) -> Part {
        self.changed.track();
        part(&self.value.borrow())
    }

    pub fn peek(&self) -> T {
        self.value.borrow().clone()
    }

    pub fn set(&self, value: T) {
        if *self.value.borrow() != value {
            self.value.replace(value);
            self.changed.notify();
        }
    }
}

/// A handle on one figure's `Running`, cheap to copy into event handlers.
#[derive(Clone, Copy)]
pub struct Control(usize);

thread_local! {
    static FIGURES: RefCell<Vec<&'static Running>> = const { RefCell::new(Vec::new()) };
}

impl std::ops::Deref for Control {
    type Target = Running;

    fn deref(&self) -> &'static Running {
        FIGURES.with_borrow(|figures| figures[self.0])
    }
}

pub struct Running {
    pub session: RefCell<Session>,
    pub host: HtmlElement,
    pub layout: &'static Layout,
    /// The way from this page to the top of the site.
    pub root: String,
    pub shelf: Shelf,
    screen: RefCell<Option<Screen>>,
    hand: RefCell<gestures::Hand>,

    pub report: Shown<Report>,
    pub settings: Shown<Settings>,
    /// Parts of the report that seldom change, so that their controls are left alone during play.
    pub preset: Shown<Option<usize>>,
    pub next: Shown<Option<&'static Phase>>,
    pub warnings: Shown<Vec<String>>,
    pub can_undo: Shown<bool>,
    pub stopped: Shown<bool>,
    pub goal: Shown<Goal>,
    pub speed: Shown<f64>,
    /// Counts changes to the run, for parts of the view that read the session itself.
    pub revision: Shown<u32>,
    pub data_revision: Shown<u32>,
    pub spots: Shown<Vec<Spot>>,
    pub buttons: Shown<Vec<crate::scene::Button>>,
    pub has_rows: Shown<bool>,
    pub tool: Shown<Option<Tool>>,
    pub drawer: Shown<Option<Drawer>>,
    pub table_page: Shown<usize>,
    /// The link that is on the clipboard.
    pub copied: Shown<String>,
    /// Why the last action was refused.
    pub message: Shown<String>,
    pub spoken: Shown<String>,

    /// The report that the screen reader last heard of.
    announced: RefCell<Report>,
    /// How to get to the session's present picture, if the screen is not showing it yet.
    pending: Cell<Option<Motion>>,
    shown_data: RefCell<Rc<Dataset>>,
    frame_requested: Cell<bool>,
    last_frame: Cell<Option<f64>>,
    last_picture: Cell<f64>,
    hurrying: Cell<bool>,
    visible: Cell<bool>,
    /// Counts actions, so that one waiting for data can tell that it has been overtaken.
    actions: Cell<u32>,
}

impl Control {
    pub fn new(
        session: Session,
        host: HtmlElement,
        shelf: Shelf,
        root: String,
        layout: &'static Layout,
    ) -> Self {
        let report = session.report();
        let running = Running {
            announced: report.clone().into(),
            report: Shown::new(report),
            settings: Shown::new(session.settings()),
            preset: Shown::new(None),
            next: Shown::new(None),
            warnings: Shown::new(Vec::new()),
            can_undo: Shown::new(false),
            stopped: Shown::new(false),
            data_revision: Shown::new(0),
            drawer: Shown::new(None),
            table_page: Shown::new(0),
            copied: Shown::new(String::new()),
            shown_data: session.data().clone().into(),
            goal: Shown::new(Goal::Rest),
            speed: Shown::new(1.0),
            revision: Shown::new(0),
            spots: Shown::new(Vec::new()),
            buttons: Shown::new(Vec::new()),
            has_rows: Shown::new(false),
            tool: Shown::new(None),
            message: Shown::new(String::new()),
            spoken: Shown::new(String::new()),
            session: session.into(),
            host,
            layout,
            root,
            shelf,
            screen: None.into(),
            hand: RefCell::default(),
            pending: Some(Motion::Cut).into(),
            frame_requested: false.into(),
            last_frame: None.into(),
            last_picture: 0.0.into(),
            hurrying: false.into(),
            visible: true.into(),
            actions: 0.into(),
        };
        FIGURES.with_borrow_mut(|figures| {
            figures.push(Box::leak(Box::new(running)));
            Self(figures.len() - 1)
        })
    }

    /// Once the view is on the page.
    pub fn begin(self) {
        let _ = self.host.class_list().add_1("live");
        self.attach_screen();
        self.attach_gestures();
        self.attach_keys();
        self.keep_focus();
        self.listen_to_page();
        (self.layout.begun)(self);
        // The lab's panels, or a second run, follow it even while it is out of sight itself.
        let around = self.host.closest(".lab, .pair").ok().flatten();
        browser::watch_visibility(
            around.as_ref().unwrap_or(&self.host),
            "0px",
            Box::new(move |visible| {
                self.visible.set(visible);
                self.request_frame();
            }),
        );
        self.proceed(Motion::Cut);
        self.frame(browser::now());
        browser::spawn(Box::pin(async move {
            self.arrival().await;
            self.autoplay();
            (self.layout.ready)(self);
        }));
    }

    pub fn autoplay(self) {
        if self.settings.peek().flag("autoplay") && !browser::prefers_stillness() {
            self.aim(Goal::Play);
        }
    }

    /// A pause at a limit is no stop.
    pub fn has_stopped(self) -> bool {
        let session = self.session.borrow();
        !session.timeline.can_advance() || session.stop().is_some_and(|stop| stop != Stop::Limit)
    }

    pub fn aim(self, goal: Goal) {
        self.drive(&|session| session.aim(goal));
    }

    pub fn step_by(self, steps: i64) {
        self.drive(&|session| session.step_by(steps));
    }

    pub fn toggle_play(self) {
        let resting = self.session.borrow().player.goal() == Goal::Rest;
        self.aim(if resting { Goal::Play } else { Goal::Rest });
    }

    /// Moves through the run without changing it.
    pub fn drive(self, command: &dyn Fn(&mut Session)) {
        command(&mut self.session.borrow_mut());
        self.proceed(Motion::Glide);
    }

    /// Cancels any action that is still waiting for its data.
    pub fn overtake(self) -> u32 {
        self.actions.set(self.actions.get() + 1);
        self.actions.get()
    }

    pub fn is_overtaken(self, ticket: u32) -> bool {
        self.actions.get() != ticket
    }

    /// Changes the run, fetching data first if need be. A refusal is shown.
    pub fn act(self, action: Action) {
        let ticket = self.overtake();
        let cuts = self.hand.borrow().is_dragging()
            || !matches!(action, Action::Move(..) | Action::Row(_) | Action::Set(..));
        let outcome = self.change(&|session| session.act(&action), cuts);
        match outcome {
            Ok(()) => self.message.set(String::new()),
            Err(Refusal::Because(why)) => self.message.set(why),
            Err(Refusal::Needs(file)) => browser::spawn(Box::pin(async move {
                match self.fetch(file).await {
                    Ok(()) if !self.is_overtaken(ticket) => self.act(action),
                    Ok(()) => {}
                    Err(why) => {
                        self.message.set(why);
                        // The controls go back to showing the run that is still there.
                        self.settings.changed.notify();
                        self.preset.changed.notify();
                    }
                }
            })),
        }
    }

    pub fn change(
        self,
        change: &dyn Fn(&mut Session) -> Result<(), Refusal>,
        cuts: bool,
    ) -> Result<(), Refusal> {
        let (start, old) = (browser::now(), self.session.borrow().data().clone());
        change(&mut self.session.borrow_mut())?;
        browser::measure("descent:compute", start);
        let data = self.session.borrow().data().clone();
        let is_other_data = !Rc::ptr_eq(&old, &data) && !data.edited;
        if is_other_data {
            self.tool.set(self.tool.peek().filter(|_| data.is_empty()));
            self.choose_row(None);
        }
        self.proceed_from(start, if cuts || is_other_data { Motion::Cut } else { Motion::Glide });
        Ok(())
    }

    /// The same, fetching any data that it needs. The error is a sentence.
    pub async fn change_fetching(
        self,
        change: &dyn Fn(&mut Session) -> Result<(), Refusal>,
        cuts: bool,
    ) -> Result<(), String> {
        loop {
            match self.change(change, cuts) {
                Ok(()) => return Ok(()),
                Err(Refusal::Needs(file)) => self.fetch(file).await?,
                Err(Refusal::Because(why)) => return Err(why),
            }
        }
    }

    pub async fn fetch(self, file: &str) -> Result<(), String> {
        browser::fetch_data(&self.root, file, &self.shelf).await
    }

    /// Waits until the player is no longer hurrying.
    pub async fn arrival(self) {
        while self.hurrying.get() {
            browser::take_turns().await;
        }
    }

    fn proceed(self, motion: Motion) {
        self.proceed_from(browser::now(), motion);
    }

    /// Works on the player's goal for the rest of a turn that began at `start`, and in later turns if that is not enough.
    fn proceed_from(self, start: f64, motion: Motion) {
        self.hand.borrow_mut().nudged = None;
        self.invalidate(motion);
        if self.hurry(start + HURRY_BUDGET) && !self.hurrying.replace(true) {
            browser::spawn(Box::pin(async move {
                loop {
                    browser::take_turns().await;
                    self.invalidate(Motion::Cut);
                    if !self.hurry(browser::now() + HURRY_BUDGET) {
                        return self.hurrying.set(false);
                    }
                }
            }));
        }
    }

    /// Computes until the deadline if the player is hurrying, and says whether it still is.
    fn hurry(self, deadline: f64) -> bool {
        if self.session.borrow().player.is_hurrying() && browser::now() < deadline {
            self.compute(0.0, deadline - browser::now());
        }
        let session = self.session.borrow();
        self.goal.set(session.player.goal());
        while !session.prepare(if browser::now() < deadline { PREPARING } else { 0 }) {
            if browser::now() > deadline {
                return true;
            }
        }
        session.player.is_hurrying()
    }

    fn compute(self, elapsed: f64, budget: f64) {
        let start = browser::now();
        self.session.borrow_mut().tick(elapsed, &mut || browser::now() - start < budget);
        browser::measure("descent:compute", start);
    }

    fn invalidate(self, motion: Motion) {
        self.pending.set(Some(if self.pending.get() == Some(Motion::Cut) { Motion::Cut } else { motion }));
        self.request_frame();
    }

    fn request_frame(self) {
        if self.visible.get() && !self.frame_requested.replace(true) {
            browser::on_next_frame(Box::new(move |time| {
                self.frame_requested.set(false);
                self.frame(time);
            }));
        }
    }

    fn frame(self, time: f64) {
        let position = || self.session.borrow().timeline.step();
        let is_playing = || self.session.borrow().player.goal() == Goal::Play;
        if is_playing() {
            // A long gap means the page was hidden, and play should not leap.
            let (before, elapsed) =
                (position(), (time - self.last_frame.get().unwrap_or(time)).clamp(0.0, 100.0));
            self.compute(elapsed / 1000.0, FRAME_BUDGET);
            if !is_playing() {
                self.proceed(Motion::Glide);
            } else if position() != before {
                self.pending.set(self.pending.get().or(Some(Motion::Glide)));
            }
        }
        self.last_frame.set(is_playing().then_some(time));

        let start = browser::now();
        let is_due = !self.hurrying.get() || start - self.last_picture.get() > HURRY_PICTURES;
        let can_show = {
            let session = self.session.borrow();
            session.player.can_show(&session.timeline) && session.prepare(0)
        };
        if let Some(motion) = self.pending.get().filter(|_| is_due && can_show) {
            self.pending.set(None);
            self.last_picture.set(start);
            self.publish();
            self.compose(motion, time);
        }
        let gliding = self.paint(time);
        if gliding.is_some() {
            browser::measure("descent:paint", start);
        }
        if gliding == Some(true) || is_playing() || self.pending.get().is_some() {
            self.request_frame();
        }
    }

    fn publish(self) {
        let session = self.session.borrow();
        let (report, settings, goal) = (session.report(), session.settings(), session.player.goal());
        let old = self.report.peek();
        // Announced when stepped or paused, not on every frame, and not before anyone has touched it.
        let is_settled = goal == Goal::Rest && !self.hand.borrow().is_dragging();
        if is_settled && self.revision.peek() > 0 {
            let words = report.announcement(&self.announced.replace(report.clone()));
            if !words.is_empty() {
                self.spoken.set(words);
            }
        }
        (self.layout.changed)(self, &report, report.step != old.step, is_settled);
        // What was being pointed at has moved on.
        if report.step != old.step {
            self.light(None);
        }
        self.goal.set(goal);
        self.speed.set(session.player.speed);
        // With nothing to show, the first thing to do is to add points.
        if report.stop == Some(Stop::Degenerate(Flaw::NoPoints))
            && session.data().is_empty()
            && (old.stop != report.stop || self.revision.peek() == 0)
        {
            self.tool.set(Some(Tool::Add(0)));
        }
        self.preset.set(report.preset);
        self.next.set(report.next.map(|next| &report.phases[next]));
        self.warnings.set(report.warnings.clone());
        self.can_undo.set(report.can_undo);
        self.stopped.set(report.stop.is_some());
        if !Rc::ptr_eq(&self.shown_data.replace(session.data().clone()), session.data()) {
            self.data_revision.set(self.data_revision.peek().wrapping_add(1));
        }
        self.report.set(report);
        self.settings.set(settings);
        self.revision.set(self.revision.peek().wrapping_add(1));
    }
}
