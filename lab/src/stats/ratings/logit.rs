//! The model behind ratings, and its fit by Newton's method.
//!
//! Each bot has a strength and each seat a bonus. A player's chance of winning is in proportion to
//! the exponential of their sum. For two players that is Elo's own formula.

use trouble_engine::MAX_PLAYERS;

/// Far more than the fit takes, which is a few for each power of ten in the longest odds.
const MOST_STEPS: usize = 500;
const CLOSE_ENOUGH: f64 = 1e-11;

/// Wins by bot and by seat, and the games of each seating: all that the fit needs to know.
pub(super) struct Evidence<'a> {
    pub(super) bots: usize,
    pub(super) players: usize,
    /// The bot in each seat.
    pub(super) seatings: &'a [[usize; MAX_PLAYERS]],
    /// For each seating.
    pub(super) games: Vec<f64>,
    /// For each term.
    pub(super) wins: Vec<f64>,
}

pub(super) struct Fit {
    /// The bots' strengths and then the seats' bonuses. Each lot averages zero.
    pub(super) terms: Vec<f64>,
    /// How the terms would vary if games were independent. It holds only for weights that add up
    /// to zero within each lot.
    pub(super) covariance: Vec<Vec<f64>>,
}

impl Evidence<'_> {
    /// The likeliest terms, searching from `terms`.
    pub(super) fn fit(&self, mut terms: Vec<f64>) -> Fit {
        let mut covariance = Vec::new();
        for _ in 0..MOST_STEPS {
            let (slope, curvature) = self.derivatives(&terms);
            covariance = inverse(curvature);
            let step: Vec<f64> = covariance.iter().map(|row| dot(row, &slope)).collect();
            // No log-odds can move further than this, and damping by it never overshoots.
            let reach = 4.0 * step.iter().fold(0.0_f64, |most, part| most.max(part.abs()));
            if reach < CLOSE_ENOUGH {
                break;
            }
            let damping = reach.ln_1p() / reach;
            terms.iter_mut().zip(step).for_each(|(term, part)| *term += damping * part);
        }
        Fit { terms, covariance }
    }

    /// The gradient of the log-likelihood, and its negated Hessian.
    fn derivatives(&self, terms: &[f64]) -> (Vec<f64>, Vec<Vec<f64>>) {
        let mut slope = self.wins.clone();
        let mut curvature = vec![vec![0.0; terms.len()]; terms.len()];
        let odds: Vec<f64> = terms.iter().map(|term| term.exp()).collect();
        for (seating, games) in self.seatings.iter().zip(&self.games) {
            let players = || (0..self.players).map(|seat| [seating[seat], self.bots + seat]);
            let total: f64 = players().map(|[bot, seat]| odds[bot] * odds[seat]).sum();
            let chance = |[bot, seat]: [usize; 2]| odds[bot] * odds[seat] / total;
            for one in players() {
                let expected = games * chance(one);
                one.iter().for_each(|&term| slope[term] -= expected);
                for other in players().filter(|&other| other != one) {
                    let weight = expected * chance(other);
                    for (row, column) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                        curvature[one[row]][one[column]] += weight;
                        curvature[one[row]][other[column]] -= weight;
                    }
                }
            }
        }
        // Raising a whole lot changes no chance, so its mean is held where it is.
        for lot in [0..self.bots, self.bots..terms.len()] {
            let hold = curvature[lot.start][lot.start];
            for row in &mut curvature[lot.clone()] {
                row[lot.clone()].iter_mut().for_each(|cell| *cell += hold);
            }
        }
        (slope, curvature)
    }
}

pub(super) fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

/// By Gauss and Jordan. A positive definite matrix needs no choice of pivots.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for at in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[at]);
        let pivot = std::mem::replace(&mut pivot_row[at], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[at]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[at] = pivot_row;
    }
    matrix
}
