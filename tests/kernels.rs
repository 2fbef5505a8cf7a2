//! The fast kernels give what the plain way would.
#![cfg(not(target_arch = "wasm32"))]

use descent::math::order::sort_by_value;
use descent::math::random::{Seed, Stream};
use descent::math::{Matrix, dot, stats, strips};
use descent::ml::linear::least_squares::LeastSquares;

#[test]
fn the_radix_sort_is_a_stable_sort() {
    let mut random = Seed(1).stream(Stream::Data);
    for trial in 0..300 {
        // Far from zero, many different values share one `f32`.
        let (offset, scale) = [(0.0, 1.0), (1.7e9, 1.0), (0.0, 1e-60), (-1e12, 1e-3)][trial % 4];
        let value = |_| offset + scale * [random.normal(), random.normal().round(), -0.0][random.below(3)];
        let values: Vec<f64> = (0..trial).map(value).collect();
        let mut rows: Vec<u32> = (0..trial as u32).collect();
        random.shuffle(&mut rows);
        let mut expected = rows.clone();
        expected.sort_by(|&a, &b| values[a as usize].partial_cmp(&values[b as usize]).unwrap());
        sort_by_value(&mut rows, &values);
        assert_eq!(rows, expected);
    }
}

#[test]
fn the_exponential_is_right_to_its_last_digits() {
    for x in (0..70_000).map(|step| -f64::from(step) / 100.003) {
        assert!((strips::exp(x.into()).to_array()[0] / libm::exp(x) - 1.0).abs() < 1e-15, "{x}");
    }
    assert!(strips::exp((-1e300).into()).to_array()[0] < 1e-300);
}

#[test]
fn a_large_least_squares_fit_survives_distance_and_near_repeats() {
    let mut random = Seed(2).stream(Stream::Data);
    for (offset, own_part) in [(0.0, 1.0), (1e9, 1.0), (0.0, 0.02), (0.0, 1e-6)] {
        let rows: Vec<[f64; 3]> = (0..4001)
            .map(|_| [random.normal(), random.normal(), random.normal()])
            .map(|[a, b, c]| [a + offset, 1e6 * b, a + own_part * c])
            .collect();
        let target =
            rows.iter().map(|row| dot(&[row[0] - offset, row[1], row[2]], &[2.0, 3e-6, -5.0])).collect();
        let unit =
            LeastSquares::new(Matrix::from_fn(rows.len(), 3, |row, col| rows[row][col]), target).solve();
        for (found, truth) in unit.weights.iter().zip([2.0, 3e-6, -5.0]) {
            assert!((found / truth - 1.0).abs() < 1e-8, "{found} for {truth}, at {offset} and {own_part}");
        }
    }
}

#[test]
fn a_column_is_summed_up_four_at_a_time_as_it_is_one_by_one() {
    let mut random = Seed(3).stream(Stream::Data);
    for length in 1..60 {
        let mut columns: Vec<Vec<f64>> =
            (0..length % 7 + 1).map(|_| (0..length).map(|_| 1e9 + random.normal()).collect()).collect();
        let plain =
            |own: &Vec<f64>| own[0] + own.iter().map(|value| value - own[0]).sum::<f64>() / length as f64;
        assert_eq!(
            stats::means(&columns.iter().map(Vec::as_slice).collect::<Vec<_>>()),
            columns.iter().map(plain).collect::<Vec<_>>()
        );
        assert!(!stats::has_gap(&columns[0]));
        columns[0][random.below(length)] = f64::NAN;
        assert!(stats::has_gap(&columns[0]));
        assert_eq!(stats::column_extent(&columns[0]), stats::extent(columns[0].iter().copied()));
    }
}
