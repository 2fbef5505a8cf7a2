//! The nearest centre to each of many points, eight points at a time.

use wide::{f64x2, u8x16};

use super::{Matrix, column};

/// The points handled at once.
pub const GROUP: usize = 8;

/// One coordinate of a group of points.
type Pairs = [f64x2; GROUP / 2];

/// Points laid out for the search: group after group, and within a group one feature after another.
/// The last point repeats to fill its group.
pub struct Grouped(Vec<Pairs>);

/// Each centre's coordinates, then its label.
pub struct Centres {
    values: Vec<f64x2>,
    features: usize,
}

#[inline(always)]
fn both(value: f64) -> f64x2 {
    f64x2::from_array([value, value])
}

#[inline(always)]
fn gaps(values: &Pairs, centre: f64x2) -> Pairs {
    let (a, b, c, d) = (values[0] - centre, values[1] - centre, values[2] - centre, values[3] - centre);
    [a * a, b * b, c * c, d * d]
}

#[inline(always)]
fn sum(a: Pairs, b: Pairs) -> Pairs {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]]
}

/// The best centre so far, for two points.
#[derive(Clone, Copy)]
struct Best {
    label: f64x2,
    distance: f64x2,
}

impl Best {
    /// Labels are offered in rising order, so a closer centre always has the larger one.
    #[inline(always)]
    fn offer(&mut self, label: f64x2, distance: f64x2) {
        self.label = self.label.fast_max(distance.simd_lt(self.distance) & label);
        self.distance = self.distance.fast_min(distance);
    }

    /// Adding 2⁵² leaves a small whole number in a float's lowest byte, with no conversion.
    #[inline(always)]
    fn store(self, labels: &mut [u8; GROUP], distances: &mut [f64; GROUP], at: usize) {
        let bits: [u64; 2] = bytemuck::cast(self.label + both((1u64 << 52) as f64));
        (labels[at], labels[at + 1]) = (bits[0] as u8, bits[1] as u8);
        [distances[at], distances[at + 1]] = self.distance.to_array();
    }
}

/// Where a point's first coordinate lies in a `Grouped`.
#[inline(always)]
fn cell(point: usize, features: usize) -> usize {
    point / GROUP * GROUP * features + point % GROUP
}

impl Grouped {
    /// These rows, in this order.
    pub fn new(points: &Matrix, rows: &[u32]) -> Self {
        let features = points.ncols();
        let mut values = vec![[both(0.0); GROUP / 2]; rows.len().div_ceil(GROUP) * features];
        let cells: &mut [f64] = bytemuck::cast_slice_mut(&mut values);
        for feature in 0..features {
            let own = column(points, feature);
            for point in 0..rows.len().next_multiple_of(GROUP) {
                cells[cell(point, features) + GROUP * feature] =
                    own[rows[point.min(rows.len() - 1)] as usize];
            }
        }
        Self(values)
    }

    /// Adds each point to the sums that its label names. They are much nearer to hand here than in their matrix.
    pub fn add_up(&self, labels: &[u8], features: usize, sums: &mut [f64]) {
        let cells: &[f64] = bytemuck::cast_slice(&self.0);
        for (point, &label) in labels.iter().enumerate() {
            let (from, to, mut feature) = (cell(point, features), usize::from(label) * features, 0);
            while feature < features {
                sums[to + feature] += cells[from + GROUP * feature];
                feature += 1;
            }
        }
    }
}

impl Centres {
    /// `centres` holds one centre after another.
    pub fn new(centres: &[f64], features: usize) -> Self {
        let mut values = Vec::with_capacity(2 * centres.len());
        for (label, centre) in centres.chunks(features).enumerate() {
            values.extend(centre.iter().map(|&value| both(value)));
            values.push(both(label as f64));
        }
        Self { values, features }
    }

    /// For each point: its nearest centre (the first, on a tie), and the squared distance to it.
    pub fn nearest(&self, points: &Grouped, labels: &mut [[u8; GROUP]], distances: &mut [[f64; GROUP]]) {
        for index in 0..points.0.len() / self.features {
            let (at, labels, found) = (index * self.features, &mut labels[index], &mut distances[index]);
            let group = &points.0[at..at + self.features];
            let none = Best { label: both(0.0), distance: both(f64::INFINITY) };
            let (mut best, mut rest) = ((none, none, none, none), self.values.as_slice());
            while let [x, others @ ..] = rest {
                let label;
                let mut distances = gaps(&group[0], *x);
                // The plane needs no loop over features, which saves a third of the time.
                if let ([_, ys], [y, own, others @ ..]) = (group, others) {
                    (distances, label, rest) = (sum(distances, gaps(ys, *y)), *own, others);
                } else {
                    (1..group.len())
                        .for_each(|feature| distances = sum(distances, gaps(&group[feature], rest[feature])));
                    (label, rest) = (rest[group.len()], &rest[group.len() + 1..]);
                }
                best.0.offer(label, distances[0]);
                best.1.offer(label, distances[1]);
                best.2.offer(label, distances[2]);
                best.3.offer(label, distances[3]);
            }
            best.0.store(labels, found, 0);
            best.1.store(labels, found, 2);
            best.2.store(labels, found, 4);
            best.3.store(labels, found, 6);
        }
    }
}

/// Overwrites old labels with new ones, and says how many were different.
pub fn replace_counting(old: &mut [u8], new: &[u8]) -> usize {
    let ((old_blocks, old_rest), (new_blocks, new_rest)) = (old.as_chunks::<16>(), new.as_chunks::<16>());
    let mut same = old_rest.iter().zip(new_rest).filter(|(old, new)| old == new).count();
    for (&old, &new) in old_blocks.iter().zip(new_blocks) {
        same += u8x16::from_array(old).simd_eq(u8x16::from_array(new)).to_bitmask().count_ones() as usize;
    }
    old.copy_from_slice(new);
    new.len() - same
}
