//! Carries values back from the results of an expansion to their parents.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask32x16, u32x16};

use super::{Frontier, PARENTS, Run, Source};

impl Frontier {
    /// After [`expand`](Self::expand), finds the result of each pop that is best for whoever pops.
    ///
    /// Each of the `columns` has a number for each position, and is [`CAPACITY`](Self::CAPACITY)
    /// long. The first are the values for the seats, below 2^31; any others are only carried along.
    /// For each pop, column and parent, `best` gets the number of the best result, or 0 if there
    /// is none.
    pub fn best_by_pop<const N: usize>(
        &self,
        columns: [&[u32]; N],
        best: &mut [[[u32; PARENTS]; N]],
    ) {
        dispatch!(self.game.backend().level(), simd => self.find_best(simd, columns, best));
    }

    #[inline(always)]
    fn find_best<S: Simd, const N: usize>(
        &self,
        simd: S,
        columns: [&[u32]; N],
        best: &mut [[[u32; PARENTS]; N]],
    ) {
        let movers = u32x16::from_slice(simd, &self.level.movers.0);
        // For each pop, the parents that have had a result.
        let mut seen = [0; super::MOST_POPS];
        best.fill([[0; PARENTS]; N]);
        for &Run { pop, parents, source } in &self.level.runs {
            let (pop, mask) = (usize::from(pop), mask32x16::from_bitmask(simd, parents.into()));
            let (mut old, mut new) = ([movers; N], [movers; N]);
            for column in 0..N {
                old[column] = u32x16::from_slice(simd, &best[pop][column]);
                new[column] = match source {
                    Source::Results(first) => {
                        u32x16::from_slice(simd, &columns[column][first.into()..][..PARENTS])
                            .expand(mask)
                    }
                    Source::Pop(blank) => {
                        u32x16::from_slice(simd, &best[usize::from(blank)][column])
                    }
                };
            }
            let gains = for_mover(movers, &new).simd_gt(for_mover(movers, &old));
            let is_first = mask32x16::from_bitmask(simd, (parents & !seen[pop]).into());
            seen[pop] |= parents;
            for column in 0..N {
                let winner = (gains & mask | is_first).select(new[column], old[column]);
                winner.store_slice(&mut best[pop][column]);
            }
        }
    }
}

#[inline(always)]
fn for_mover<S: Simd, const N: usize>(movers: u32x16<S>, columns: &[u32x16<S>; N]) -> u32x16<S> {
    let mut values = columns[0];
    for (seat, &column) in (1..).zip(&columns[1..]) {
        values = movers.simd_eq(seat).select(column, values);
    }
    values
}
