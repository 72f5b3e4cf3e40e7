//! Many comparisons at once, of which some would look real by chance alone.

use itertools::Itertools;

use super::{Estimate, Jackknife, Ratio};

/// Holm's correction. Where only the comparisons with a corrected p-value below 0.05 are believed,
/// the chance of believing any false one is at most 0.05.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let rising = (0..p_values.len()).sorted_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut corrected = vec![1.0; p_values.len()];
    let mut floor = 0.0;
    for (rank, index) in rising.enumerate() {
        floor = (p_values[index] * (p_values.len() - rank) as f64).min(1.0).max(floor);
        corrected[index] = floor;
    }
    corrected
}

/// The confidence that each of several intervals needs for all to hold together (Bonferroni).
pub fn simultaneous(confidence: f64, intervals: usize) -> f64 {
    1.0 - (1.0 - confidence) / intervals.max(1) as f64
}

/// The gap from the highest of two or more rates to the lowest.
///
/// Chance alone opens a gap between equal rates. So the interval comes from those of all pairs,
/// made to hold together, and begins at zero unless some pair truly differs.
pub fn widest_gap(rates: &[Jackknife<Ratio>], confidence: f64) -> Option<Estimate> {
    let pairs = rates.iter().tuple_combinations().collect_vec();
    let confidence = simultaneous(confidence, pairs.len());
    let (mut value, mut least, mut most) = (0.0_f64, 0.0_f64, 0.0_f64);
    for &(one, other) in &pairs {
        let difference = one.rate_minus(other, confidence)?;
        let (low, high) = difference.interval?;
        value = value.max(difference.value.abs());
        least = least.max(low).max(-high);
        most = most.max(high).max(-low);
    }
    (!pairs.is_empty()).then_some(Estimate { value, interval: Some((least, most)) })
}
