//! Four numbers at a time. Each kernel is written once: figures run its `f32` instance, and the
//! reference tests its `f64` one. Nothing here fuses or reorders, so every platform gets the same bits.
//!
//! The release is built for size, so the compiler inlines and unrolls only what it is told to: even
//! `splat` would be a call to a loop.

use std::ops::{Add, Div, Mul, Sub};

use bytemuck::Pod;
use wide::{f32x4, f64x4};

/// One number or several, under element-wise arithmetic.
pub trait Lanes:
    Pod + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    fn all(value: f64) -> Self;
    fn root(self) -> Self;
}

impl Lanes for f64 {
    fn all(value: f64) -> Self {
        value
    }

    fn root(self) -> Self {
        self.sqrt()
    }
}

pub trait Real: Pod {
    type Quad: Lanes;
    fn narrow(value: f64) -> Self;
    fn widen(self) -> f64;
    fn spread(self) -> Self::Quad;
    /// Of each, in place.
    fn tanh(quads: &mut [Self::Quad]);
    fn transposed(rows: [Self::Quad; 4]) -> [Self::Quad; 4];
    /// Lane by lane, `if a < b { yes } else { no }`. NaN takes the second branch.
    fn if_less(a: Self::Quad, b: Self::Quad, yes: Self::Quad, no: Self::Quad) -> Self::Quad;
}

macro_rules! real {
    ($scalar:ty, $quad:ty, $tanh:expr) => {
        impl Lanes for $quad {
            #[inline(always)]
            fn all(value: f64) -> Self {
                (value as $scalar).spread()
            }

            #[inline(always)]
            fn root(self) -> Self {
                self.sqrt()
            }
        }

        impl Real for $scalar {
            type Quad = $quad;

            #[inline(always)]
            fn narrow(value: f64) -> Self {
                value as $scalar
            }

            #[inline(always)]
            fn widen(self) -> f64 {
                self.into()
            }

            #[inline(always)]
            fn spread(self) -> $quad {
                <$quad>::from_array([self, self, self, self])
            }

            #[inline(always)]
            fn tanh(quads: &mut [$quad]) {
                $tanh(quads)
            }

            #[inline(always)]
            fn transposed(rows: [$quad; 4]) -> [$quad; 4] {
                <$quad>::transpose(rows)
            }

            #[inline(always)]
            fn if_less(a: $quad, b: $quad, yes: $quad, no: $quad) -> $quad {
                a.simd_lt(b).select(yes, no)
            }
        }
    };
}

real!(f32, f32x4, rational_tanh);
real!(f64, f64x4, |quads| scalars_mut::<f64>(quads).iter_mut().for_each(|x| *x = libm::tanh(*x)));

/// A minimax fit of x·P(x²)/Q(x²) to tanh, good to the last digits of an `f32`.
fn rational_tanh(quads: &mut [f32x4]) {
    const P: [f64; 4] = [0.134498546, 0.00357807747, 2.20079462e-5, 1.54060025e-8];
    const Q: [f64; 4] = [0.467831831, 0.026188771, 0.000342214546, 8.58997234e-7];
    let [p0, p1, p2, p3, q0, q1, q2, q3, one, low, high] = *constants(
        &const {
            let (values, mut quads, mut at) =
                ([P[0], P[1], P[2], P[3], Q[0], Q[1], Q[2], Q[3], 1.0, -7.9, 7.9], [f32x4::ZERO; 11], 0);
            while at < values.len() {
                (quads[at], at) = (f32x4::from_array([values[at] as f32; 4]), at + 1);
            }
            quads
        },
    );
    for quad in quads {
        let x = f32::if_less(*quad, low, low, f32::if_less(high, *quad, high, *quad));
        let u = x * x;
        let above = (((p3 * u + p2) * u + p1) * u + p0) * u + one;
        let below = (((q3 * u + q2) * u + q1) * u + q0) * u + one;
        *quad = x * above / below;
    }
}

/// A browser rebuilds a literal quad wherever it is used, but keeps one that was read from memory in a register.
#[inline(always)]
pub fn constants<T>(table: &'static T) -> &'static T {
    std::hint::black_box(table)
}

pub fn quads_for(count: usize) -> usize {
    count.div_ceil(4)
}

#[inline(always)]
pub fn scalars<T: Real>(quads: &[T::Quad]) -> &[T] {
    bytemuck::cast_slice(quads)
}

#[inline(always)]
pub fn scalars_mut<T: Real>(quads: &mut [T::Quad]) -> &mut [T] {
    bytemuck::cast_slice_mut(quads)
}

#[inline(always)]
pub fn total<T: Real>(quad: T::Quad) -> f64 {
    let [a, b, c, d]: [T; 4] = bytemuck::cast(quad);
    a.widen() + b.widen() + c.widen() + d.widen()
}

/// The left factor of a product. Swapping its strides transposes it for free.
#[derive(Clone, Copy)]
pub struct Strided<'a, T> {
    pub values: &'a [T],
    pub rows: usize,
    pub row_stride: usize,
    pub column_stride: usize,
}

/// out = left · right, plus `bias` on every row. Rows of `right` and `out` are `width` quads long.
pub fn product<T: Real>(
    left: Strided<T>,
    right: &[T::Quad],
    bias: Option<&[T::Quad]>,
    width: usize,
    out: &mut [T::Quad],
) {
    let mut quad = 0;
    while quad + 1 < width {
        strip::<T, 1>(left, right, bias, width, quad, out);
        quad += 2;
    }
    if quad < width {
        strip::<T, 0>(left, right, bias, width, quad, out);
    }
}

/// Columns `first` and `first + NEXT` of a product, two rows at a time so the sums stay in registers.
#[inline(always)]
fn strip<T: Real, const NEXT: usize>(
    left: Strided<T>,
    right: &[T::Quad],
    bias: Option<&[T::Quad]>,
    width: usize,
    first: usize,
    out: &mut [T::Quad],
) {
    let zero = T::Quad::all(0.0);
    let start = bias.map_or((zero, zero), |bias| (bias[first], bias[first + NEXT]));
    let (nears, fars) = abreast(right, first, first + NEXT);
    let mut top = 0;
    while top < left.rows && !fars.is_empty() {
        let bottom = if top + 1 < left.rows { top + 1 } else { top };
        let (aboves, belows) = abreast(left.values, top * left.row_stride, bottom * left.row_stride);
        let (mut upper, mut lower, mut along, mut down) = (start, start, 0, 0);
        loop {
            let (a, b, near, far) = (aboves[along].spread(), belows[along].spread(), nears[down], fars[down]);
            upper = (upper.0 + a * near, upper.1 + a * far);
            lower = (lower.0 + b * near, lower.1 + b * far);
            (along, down) = (along + left.column_stride, down + width);
            if down >= fars.len() {
                break;
            }
        }
        (out[top * width + first + NEXT], out[top * width + first]) = (upper.1, upper.0);
        (out[bottom * width + first + NEXT], out[bottom * width + first]) = (lower.1, lower.0);
        top += 2;
    }
}

/// The values from two places on, both as long as the later has room for, so that they share a bounds check.
/// Indexing by a range would be a call.
#[inline(always)]
fn abreast<V>(values: &[V], early: usize, late: usize) -> (&[V], &[V]) {
    let (Some(first), Some(second)) = (values.get(early..), values.get(late..)) else { return (&[], &[]) };
    let Some(first) = first.get(..second.len()) else { return (&[], &[]) };
    (first, second)
}
