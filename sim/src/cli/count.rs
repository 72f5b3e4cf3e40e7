//! Reads numbers as people write them. A count may be `1000000`, `1_000_000`, `1,000,000`, `1e6`
//! or `1M`.

use trouble_engine::MAX_PLAYERS;
use trouble_reports::grouped;

/// A whole number, whose range an experiment checks.
pub(super) fn whole(text: &str) -> Result<u64, &'static str> {
    let count = read(text).ok_or("write a whole number, such as 5000, 5_000, 5e3 or 5k")?;
    Ok(count.try_into().unwrap_or(u64::MAX))
}

/// A whole number from 1 to `MOST`.
pub(super) fn up_to<const MOST: u64>(text: &str) -> Result<u64, String> {
    let count = Some(whole(text)?).filter(|count| (1..=MOST).contains(count));
    count.ok_or_else(|| format!("it takes 1 to {}", grouped(MOST)))
}

pub(super) fn players(text: &str) -> Result<usize, &'static str> {
    let count = text.trim().parse().ok().filter(|count| (2..=MAX_PLAYERS).contains(count));
    count.ok_or("a game has 2, 3 or 4 players")
}

/// A number that need not be whole.
pub(super) fn amount(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .parse()
        .map_err(|_| "write a plain number, with a point for any fraction, as in 7.5")
}

/// `0.005` or `0.5%`.
pub(super) fn share(text: &str) -> Result<f64, &'static str> {
    // No share has thousands, so a comma is a decimal one.
    let text = text.trim().trim_start_matches('±').replace(',', ".");
    let share = match text.strip_suffix('%') {
        // Dividing by 100 would not always give the number that the fraction gives.
        Some(percent) => format!("{}e-2", percent.trim()).parse(),
        None => text.parse(),
    };
    share.map_err(|_| "write a fraction such as 0.01, or a percentage such as 1%")
}

/// Exact, where going by way of a float would not be. Too large a count saturates.
fn read(text: &str) -> Option<u128> {
    let text = text.trim().to_lowercase().replace('_', "");
    let suffixes = [('k', 3), ('m', 6), ('b', 9), ('g', 9)];
    let with_suffix =
        suffixes.iter().find_map(|&(end, zeros)| Some((text.strip_suffix(end)?, zeros)));
    let (digits, zeros): (&str, u32) = match (with_suffix, text.split_once('e')) {
        (Some(parts), _) => parts,
        (None, Some((digits, exponent))) => (digits, exponent.parse().ok()?),
        (None, None) => (&text, 0),
    };
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    // `1.000` is a thousand to half the world, and `1,5M` has a decimal comma.
    let is_ambiguous = (zeros == 0 && !fraction.is_empty())
        || whole.split(',').skip(1).any(|thousands| thousands.len() != 3);
    let fraction = fraction.trim_end_matches('0');
    let digits = whole.replace(',', "") + fraction;
    if is_ambiguous || digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let scale = 10u128.saturating_pow(zeros.checked_sub(fraction.len() as u32)?);
    Some(digits.parse().unwrap_or(u128::MAX).saturating_mul(scale))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_million_is_a_million() {
        for text in ["1000000", "1_000_000", "1,000,000", "1e6", "1E+6", "1M", "1000k", "0.001b"] {
            assert_eq!(read(text), Some(1_000_000), "{text}");
        }
    }

    #[test]
    fn fractions_and_guesses_are_refused() {
        for text in ["", "1.5", "1.000", "1,5M", "1.2345k", "-3", "1e-3", "M", "many", "1e"] {
            assert_eq!(read(text), None, "{text}");
        }
    }

    #[test]
    fn every_spelling_is_the_same_share() {
        for text in ["0.007", ".007", "7e-3", "0.7%", "0,7 %", "±0.7%"] {
            assert_eq!(share(text), Ok(0.007), "{text}");
        }
        assert!(["", "%", "half"].into_iter().all(|text| share(text).is_err()));
    }

    #[test]
    fn a_count_out_of_range_is_told_the_range() {
        for text in ["0", "1001", "1e99", &"9".repeat(50)] {
            assert_eq!(up_to::<1000>(text), Err("it takes 1 to 1,000".to_owned()));
        }
    }
}
