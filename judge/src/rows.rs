//! Sums and activations in place, each in one vectorised pass.
//!
//! candle's own call `erf` for each number, and run on threads of their own, which spin beside
//! ours and do not survive a fork.

use std::convert::identity;
use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};

use candle_core::{CpuStorage, InplaceOp2, Layout, Result, Tensor, bail};
use fearless_simd::{Level, dispatch};

/// erf(x) / x as a ratio of polynomials in x², fitted to within rounding on [-4, 4], beyond which erf is ±1.
const ABOVE: [f32; 6] =
    [1.9748277e-06, 2.880424e-04, 4.0036775e-03, 5.346757e-02, 1.9624968e-01, FRAC_2_SQRT_PI];
const BELOW: [f32; 6] =
    [3.748089e-05, 1.2163682e-03, 1.5444483e-02, 1.16476715e-01, 5.0725293e-01, 1.0];

/// A linear map and a bias.
pub struct Dense {
    pub weight: Tensor,
    pub bias: Tensor,
}

impl Dense {
    pub fn apply(&self, rows: &Tensor) -> Result<Tensor> {
        self.activated(rows, identity)
    }

    pub fn activated(&self, rows: &Tensor, activation: impl Fn(f32) -> f32) -> Result<Tensor> {
        let mapped = rows.matmul(&self.weight.t()?)?;
        mapped.inplace_op2(&self.bias, &Sum(activation)).map(|()| mapped)
    }
}

/// Adds to a tensor that nothing else shares.
pub fn add(own: Tensor, other: &Tensor) -> Result<Tensor> {
    own.inplace_op2(other, &Sum(identity)).map(|()| own)
}

/// Adds a tensor to each stretch of its size in another, and applies a function.
struct Sum<F>(F);

impl<F: Fn(f32) -> f32> InplaceOp2 for Sum<F> {
    fn name(&self) -> &'static str {
        "sum"
    }

    fn cpu_fwd(
        &self,
        own: &mut CpuStorage,
        layout: &Layout,
        other: &CpuStorage,
        its: &Layout,
    ) -> Result<()> {
        let ranges = layout.contiguous_offsets().zip(its.contiguous_offsets());
        let (CpuStorage::F32(own), Some(((start, end), (from, to)))) = (own, ranges) else {
            bail!("expected contiguous numbers");
        };
        if from == to || !layout.dims().ends_with(its.dims()) {
            bail!("a tensor of shape {:?} does not fit one of {:?}", its.dims(), layout.dims());
        }
        let other = &other.as_slice::<f32>()?[from..to];
        dispatch!(Level::new(), _simd => for stretch in own[start..end].chunks_exact_mut(other.len()) {
            for (number, term) in stretch.iter_mut().zip(other) {
                *number = self.0(*number + term);
            }
        });
        Ok(())
    }
}

#[inline(always)]
pub fn gelu(number: f32) -> f32 {
    let x = (number * FRAC_1_SQRT_2).clamp(-4.0, 4.0);
    let at = |terms: [f32; 6]| terms.into_iter().fold(0.0, |sum, term| sum * (x * x) + term);
    0.5 * number * (1.0 + x * at(ABOVE) / at(BELOW))
}
