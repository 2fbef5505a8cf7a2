//! Parts that are slow to make and never change, each made when it is first wanted.

use std::cell::OnceCell;

use super::Work;

pub struct Memo<T>(Vec<OnceCell<T>>);

impl<T> Memo<T> {
    pub fn new(count: usize) -> Self {
        Self((0..count).map(|_| OnceCell::new()).collect())
    }

    pub fn get(&self, index: usize, make: impl FnOnce() -> T) -> &T {
        self.0[index].get_or_init(make)
    }

    /// Asks for as many of the missing parts as the budget pays for, and says whether all are there.
    pub fn fill(&self, cost: usize, budget: &mut Work, ask: &dyn Fn(usize)) -> bool {
        for index in (0..self.0.len()).filter(|&index| self.0[index].get().is_none()) {
            if budget.is_spent() {
                return false;
            }
            budget.spend(cost);
            ask(index);
        }
        true
    }
}
