//! Seeded randomness. Saved links replay these draws, so they are built from the generator's raw
//! bits: `rand` has changed how it samples between releases.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub u32);

/// Each use has a stream of its own, so that changing one leaves the others alone.
#[derive(Clone, Copy)]
pub enum Stream {
    Data = 0,
    Start = 1,
    Shuffle = 2,
    Split = 3,
    Jitter = 4,
}

impl Seed {
    pub fn stream(self, stream: Stream) -> Random {
        Random(Xoshiro256PlusPlus::seed_from_u64((stream as u64) << 32 | u64::from(self.0)))
    }
}

#[derive(Clone)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// Uniform on [0, 1).
    pub fn unit(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        super::lerp(low, high, self.unit())
    }

    /// Uniform on 0..count.
    pub fn below(&mut self, count: usize) -> usize {
        (((self.0.next_u64() >> 32) * count as u64) >> 32) as usize
    }

    /// Standard normal, by Marsaglia's polar method.
    pub fn normal(&mut self) -> f64 {
        loop {
            let (x, y) = (self.between(-1.0, 1.0), self.between(-1.0, 1.0));
            let radius = x * x + y * y;
            if radius > 0.0 && radius < 1.0 {
                return x * (-2.0 * libm::log(radius) / radius).sqrt();
            }
        }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
