//! Joins one session to the page, and takes its commands.

pub mod frames;
mod gestures;
mod keys;
mod screen;
mod shown;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use leptos::prelude::*;
use web_sys::HtmlElement;

pub use self::gestures::Tool;
pub use self::keys::{KEYS, SPEEDS};
pub use self::screen::Spot;
use self::screen::{Motion, Screen};
pub use self::shown::Shown;
use super::view::Drawer;
use super::{Layout, browser};
use crate::data::Dataset;
use crate::figures::{Action, Phase, Refusal, Report, Session, Settings, Shelf};
use crate::ml::Stop;
use crate::playback::Goal;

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

    pub fn actions_so_far(self) -> u32 {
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
}
