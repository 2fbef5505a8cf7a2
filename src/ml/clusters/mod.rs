//! What the clusterings share, and those beyond plain k-means. Centres are kept one after another in one list.

pub mod fuzzy;
pub mod kd_tree;
pub mod medoids;
pub mod survey;
pub mod trio;

use super::Flaw;
use crate::math::random::Random;
use crate::math::{Matrix, row, squared_distance};

#[derive(Clone, Copy, PartialEq)]
pub enum Metric {
    /// As the crow flies.
    Euclidean,
    /// Along the streets of a grid.
    Manhattan,
    /// The largest gap along any one axis.
    Chebyshev,
}

impl Metric {
    pub fn between(self, a: &[f64], b: &[f64]) -> f64 {
        let gaps = a.iter().zip(b).map(|(a, b)| (a - b).abs());
        match self {
            Self::Euclidean => squared_distance(a, b).sqrt(),
            Self::Manhattan => gaps.sum(),
            Self::Chebyshev => gaps.fold(0.0, f64::max),
        }
    }

    /// The first, on a tie.
    pub fn nearest(self, centres: &[f64], point: &[f64]) -> usize {
        crate::math::argmin(centres.chunks(point.len()).map(|centre| self.between(centre, point)))
    }
}

pub fn rows_of(points: &Matrix) -> Vec<Vec<f64>> {
    (0..points.nrows()).map(|index| row(points, index)).collect()
}

/// The first `most` of these rows that are different points.
fn distinct(points: &Matrix, rows: impl Iterator<Item = usize>, most: usize) -> Vec<usize> {
    let mut found: Vec<usize> = Vec::new();
    for index in rows {
        if found.len() == most {
            break;
        }
        if found.iter().all(|&other| row(points, other) != row(points, index)) {
            found.push(index);
        }
    }
    found
}

/// What keeps these points from making k groups.
pub fn flaw(points: &Matrix, k: usize) -> Option<Flaw> {
    match distinct(points, 0..points.nrows(), k).len() {
        0 => Some(Flaw::NoPoints),
        count => (count < k).then_some(Flaw::FewDistinct(count)),
    }
}

/// Up to k different points to start from.
pub fn random_rows(points: &Matrix, k: usize, random: &mut Random) -> Vec<usize> {
    let mut order: Vec<usize> = (0..points.nrows()).collect();
    random.shuffle(&mut order);
    distinct(points, order.into_iter(), k)
}

pub fn centres_at(points: &Matrix, rows: &[usize]) -> Vec<f64> {
    rows.iter().flat_map(|&index| row(points, index)).collect()
}

/// From one point to all the points of each group. Column by column, in plain loops: silhouettes are n² work.
#[inline(never)]
fn sum_distances(points: &Matrix, point: usize, labels: &[u8], squares: &mut [f64], totals: &mut [f64]) {
    squares.fill(0.0);
    totals.fill(0.0);
    for column in points.as_slice().chunks(labels.len()) {
        let (own, mut other) = (column[point], 0);
        while other < squares.len() {
            squares[other] += (column[other] - own) * (column[other] - own);
            other += 1;
        }
    }
    for other in 0..labels.len() {
        totals[usize::from(labels[other])] += squares[other].sqrt();
    }
}

/// A point's mean distance to the rest of its own group, and to the nearest other group.
#[derive(Clone, Copy, Default)]
pub struct Silhouette {
    pub own: f64,
    pub other: f64,
}

impl Silhouette {
    /// From −1 to 1. It is 0 for a point that is alone in its group, or has no other group.
    pub fn score(self) -> f64 {
        if self.own.max(self.other) > 0.0 { (self.other - self.own) / self.own.max(self.other) } else { 0.0 }
    }

    pub fn of_each(points: &Matrix, labels: &[u8], k: usize) -> Vec<Self> {
        let (count, mut sizes) = (labels.len(), vec![0.0; k]);
        labels.iter().for_each(|&label| sizes[usize::from(label)] += 1.0);
        let (mut squares, mut totals) = (vec![0.0; count], vec![0.0; k]);
        let of = |point: usize| {
            sum_distances(points, point, labels, &mut squares, &mut totals);
            let own = usize::from(labels[point]);
            let others = (0..k)
                .filter(|&group| group != own && sizes[group] > 0.0)
                .map(|group| totals[group] / sizes[group]);
            others
                .reduce(f64::min)
                .filter(|_| sizes[own] > 1.0)
                .map_or_else(Self::default, |other| Self { own: totals[own] / (sizes[own] - 1.0), other })
        };
        (0..count).map(of).collect()
    }

    pub fn mean(each: &[Self]) -> f64 {
        each.iter().map(|one| one.score()).sum::<f64>() / each.len().max(1) as f64
    }
}
