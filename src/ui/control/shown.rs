//! A value that the view follows.

use std::cell::RefCell;

use leptos::prelude::*;

/// Something that the view shows. Setting it to what it already is does nothing.
pub struct Shown<T: 'static> {
    pub(super) value: RefCell<T>,
    pub(super) changed: ArcTrigger,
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
