//! Reads shares as people write them: `0.005` or `0.5%`.

use std::ops::RangeInclusive;

/// A parser of the shares in `range`.
pub(super) fn within(
    range: RangeInclusive<f64>,
) -> impl Fn(&str) -> Result<f64, String> + Clone + Send + Sync {
    move |text| {
        let (least, most) = (range.start(), range.end());
        read(text).filter(|share| range.contains(share)).ok_or_else(|| {
            format!(
                "it takes {least} to {most}, as a fraction such as 0.01 or a percentage such as 1%"
            )
        })
    }
}

fn read(text: &str) -> Option<f64> {
    // No share has thousands, so a comma is a decimal one.
    let text = text.trim().trim_start_matches('±').replace(',', ".");
    match text.strip_suffix('%') {
        // Dividing by 100 would not always give the number that the fraction gives.
        Some(percent) => format!("{}e-2", percent.trim()).parse().ok(),
        None => text.parse().ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_the_same_share() {
        for text in ["0.007", ".007", "7e-3", "0.7%", "0,7 %", "±0.7%"] {
            assert_eq!(read(text), Some(0.007), "{text}");
        }
    }

    #[test]
    fn what_is_no_share_in_the_range_is_refused() {
        for text in ["", "%", "1", "0", "-0.1", "nan", "inf", "51%", "half"] {
            assert!(within(0.001..=0.5)(text).is_err(), "{text}");
        }
    }
}
