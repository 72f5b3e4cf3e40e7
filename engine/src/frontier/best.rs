//! Carries values back from the results of an expansion to their parents.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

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
        let width = S::u32s::LEN;
        // For each pop, the parents that have had a result.
        let mut seen = [0; super::MOST_POPS];
        best.fill([[0; PARENTS]; N]);
        for &Run { pop, parents, source } in &self.level.runs {
            let (pop, mut rest, mut skipped) = (usize::from(pop), u64::from(parents), 0);
            let (newcomers, all) = (u64::from(parents & !seen[pop]), rest);
            seen[pop] |= parents;
            // A run is one vector of a kernel, which is two of these on the first AVX-512.
            while rest != 0 {
                let at = rest.trailing_zeros() as usize % PARENTS / width * width;
                let movers = load::<S>(simd, &self.level.movers.0[at..]);
                let mask = S::mask32s::from_bitmask(simd, all >> at);
                let (mut old, mut new) = ([movers; N], [movers; N]);
                for column in 0..N {
                    old[column] = load::<S>(simd, &best[pop][column][at..]);
                    new[column] = match source {
                        Source::Results(first) => {
                            load::<S>(simd, &columns[column][usize::from(first) + skipped..])
                                .expand(mask)
                        }
                        Source::Pop(earlier) => {
                            load::<S>(simd, &best[usize::from(earlier)][column][at..])
                        }
                    };
                }
                let gains =
                    for_mover::<S, N>(movers, &new).simd_gt(for_mover::<S, N>(movers, &old));
                let takes = gains & mask | S::mask32s::from_bitmask(simd, newcomers >> at);
                for column in 0..N {
                    let winner = takes.select(new[column], old[column]);
                    winner.store_slice(&mut best[pop][column][at..][..width]);
                }
                rest &= u64::MAX << (at + width);
                skipped = (all ^ rest).count_ones() as usize;
            }
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u32]) -> S::u32s {
    S::u32s::from_slice(simd, &words[..S::u32s::LEN])
}

#[inline(always)]
fn for_mover<S: Simd, const N: usize>(movers: S::u32s, columns: &[S::u32s; N]) -> S::u32s {
    let mut values = columns[0];
    for (seat, &column) in (1..).zip(&columns[1..]) {
        values = movers.simd_eq(seat).select(column, values);
    }
    values
}
