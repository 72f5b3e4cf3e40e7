//! Numbers as people type them in settings, flags and the parameters of bots.
//!
//! Digits may be grouped by `_` or by commas, and a fraction follows a point or a comma. What
//! could be read in two ways is refused.
//!
//! ```
//! use trouble_engine::typed;
//!
//! assert_eq!(typed::whole("1,5M"), Some(1_500_000));
//! assert_eq!(typed::share("0.5%"), Some(0.005));
//! assert_eq!(typed::whole::<u64>("1.000"), None);
//! ```

const SUFFIXES: [(char, i32); 4] = [('k', 3), ('m', 6), ('b', 9), ('g', 9)];
const RADIXES: [(&str, u32); 3] = [("0x", 16), ("0o", 8), ("0b", 2)];

/// A whole number that fits a `T`: `5000`, `5,000`, `5e3`, `5k`, or any integer of TOML. It is
/// exact, where going by way of a float would not be. A `u128` saturates.
pub fn whole<T: TryFrom<u128>>(text: &str) -> Option<T> {
    let text = tidy(text);
    let in_radix = |&(prefix, radix)| u128::from_str_radix(text.strip_prefix(prefix)?, radix).ok();
    RADIXES.iter().find_map(in_radix).or_else(|| count(&text))?.try_into().ok()
}

/// A number that need not be whole: `7.5`, `7,5` or `1e-6`.
pub fn amount(text: &str) -> Option<f64> {
    let text = tidy(text);
    let (digits, exponent) = split_exponent(&text)?;
    format!("{}e{exponent}", plain(digits)).parse().ok().filter(|_| !has_doubtful_comma(digits))
}

/// A fraction or a percentage: `0.005` or `0.5%`.
pub fn share(text: &str) -> Option<f64> {
    // No share has thousands, so a comma is a decimal one.
    let text = tidy(text).replace('±', "").replace(',', ".");
    let (text, shift) = text.strip_suffix('%').map_or((&*text, 0), |percent| (percent, -2));
    let (digits, exponent) = split_exponent(text.trim())?;
    // Moving the point by the exponent is exact, where dividing by 100 would round.
    format!("{digits}e{}", exponent.saturating_add(shift)).parse().ok()
}

fn count(text: &str) -> Option<u128> {
    let with_suffix = |&(suffix, zeros)| Some((text.strip_suffix(suffix)?, zeros));
    let (digits, zeros) = SUFFIXES.iter().find_map(with_suffix).or_else(|| split_exponent(text))?;
    let number = plain(digits);
    let (whole, fraction) = number.split_once('.').unwrap_or((&number, ""));
    // `1.000` is a thousand to half the world, and `1,500k` is 1,500 to the same half.
    let is_doubtful = if zeros == 0 { !fraction.is_empty() } else { has_doubtful_comma(digits) };
    let fraction = fraction.trim_end_matches('0');
    let digits = [whole, fraction].concat();
    if is_doubtful || !is_digits(&digits) {
        return None;
    }
    let zeros = u32::try_from(zeros).ok()?.checked_sub(fraction.len() as u32)?;
    Some(digits.parse().unwrap_or(u128::MAX).saturating_mul(10u128.saturating_pow(zeros)))
}

fn tidy(text: &str) -> String {
    let text = text.trim();
    text.strip_prefix('+').unwrap_or(text).to_lowercase().replace('_', "")
}

fn split_exponent(text: &str) -> Option<(&str, i32)> {
    let (digits, exponent) = text.split_once('e').unwrap_or((text, "0"));
    Some((digits, exponent.parse().ok()?))
}

/// Drops the commas between thousands, and turns any other comma into a point.
fn plain(digits: &str) -> String {
    digits.replace(',', if has_thousands(digits) { "" } else { "." })
}

fn has_thousands(digits: &str) -> bool {
    let whole = digits.split_once('.').map_or(digits, |parts| parts.0);
    whole.split_once(',').is_some_and(|(first, rest)| {
        let begins_well = is_digits(first) && first.len() <= 3 && !first.starts_with('0');
        begins_well && rest.split(',').all(|group| group.len() == 3)
    })
}

/// Whether a comma could mark thousands or a fraction, as in `1,500`.
fn has_doubtful_comma(digits: &str) -> bool {
    has_thousands(digits) && digits.matches([',', '.']).count() == 1
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
