//! The figures, each a declaration on top of one engine.

mod ball;
mod dose;
mod engine;
mod k_means;
mod lda;
mod network;
mod parts;
mod peas;
mod perceptron;
mod tree;

pub use engine::*;

/// Figures that ship in one wasm module, named after their lesson.
#[derive(Clone, Copy)]
pub struct Group {
    pub name: &'static str,
    pub figures: &'static [&'static Spec],
}

impl Group {
    /// Fails the build if there is no such group.
    pub const fn named(name: &str) -> Self {
        let mut index = 0;
        while !GROUPS[index].name.eq_ignore_ascii_case(name) {
            index += 1;
        }
        GROUPS[index]
    }
}

/// The registry. A figure listed here gets its pages, its links and the conformance test.
pub const GROUPS: &[Group] = &[
    Group { name: "linear-regression", figures: &[&peas::SPEC] },
    Group { name: "logistic-regression", figures: &[&dose::SPEC] },
    Group { name: "gradient-descent", figures: &[&ball::SPEC] },
    Group { name: "perceptron", figures: &[&perceptron::SPEC] },
    Group { name: "lda", figures: &[&lda::SPEC] },
    Group { name: "neural-networks", figures: &[&network::SPEC] },
    Group { name: "decision-trees", figures: &[&tree::SPEC] },
    Group { name: "k-means", figures: &[&k_means::SPEC] },
];

pub fn all() -> impl Iterator<Item = &'static Spec> {
    GROUPS.iter().flat_map(|group| group.figures.iter().copied())
}

pub fn find(id: &str) -> Option<&'static Spec> {
    all().find(|spec| spec.id == id)
}
