//! How the values of a strip should change.
//!
//! Passing leads from one state of a [cell](super::layout) to another, often many times in a row.
//! So a cell is solved as a whole: with everyone's choices held fixed, it is a small linear system.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::strip::LANES;

/// A cell is solved until its values move by less than this share of their first step.
const PRECISION: f32 = 0.05;
const MAX_ROUNDS: usize = 50;

/// One equation for each state of a cell, with a number for each lane.
pub(super) struct Equations {
    /// By how much one pop of looking ahead would change each value.
    pub(super) residuals: Vec<[f32; LANES]>,
    /// The states of the same cell that each leads to, with their [shares](Self::shares).
    links: Vec<Vec<(usize, [f32; LANES])>>,
    pub(super) changes: Vec<[f32; LANES]>,
}

impl Equations {
    pub(super) fn new(states: usize) -> Self {
        let zeros = vec![[0.0; LANES]; states];
        Self { residuals: zeros.clone(), links: vec![Vec::new(); states], changes: zeros }
    }

    pub(super) fn clear(&mut self) {
        self.residuals.fill([0.0; LANES]);
        self.links.iter_mut().for_each(Vec::clear);
    }

    /// How much of a change in the value of `target` is a change in that of `state`: the chance of
    /// going there, which counts against the mover where the turn passes.
    #[inline(always)]
    pub(super) fn shares(&mut self, state: usize, target: usize) -> &mut [f32; LANES] {
        let links = &mut self.links[state];
        let index = links.iter().take_while(|(to, _)| *to != target).count();
        if index == links.len() {
            links.push((target, [0.0; LANES]));
        }
        &mut links[index].1
    }

    /// Finds the changes by repeated substitution.
    #[inline(always)]
    pub(super) fn solve<S: Simd>(&mut self, simd: S) {
        let Self { residuals, links, changes } = self;
        changes.clone_from(residuals);
        let mut first_step = None;
        for _ in 0..MAX_ROUNDS {
            let mut step = f32x16::splat(simd, 0.0);
            for (state, (residual, links)) in residuals.iter().zip(&*links).enumerate() {
                let mut change = f32x16::from_slice(simd, residual);
                for (target, shares) in links {
                    change += f32x16::from_slice(simd, shares)
                        * f32x16::from_slice(simd, &changes[*target]);
                }
                step = step.max((change - f32x16::from_slice(simd, &changes[state])).abs());
                change.store_slice(&mut changes[state]);
            }
            if step.simd_le(*first_step.get_or_insert(step) * PRECISION + 1.0).all_true() {
                break;
            }
        }
    }
}
