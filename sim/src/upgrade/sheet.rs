//! Reads a CSV file of ours, also after a spreadsheet has saved it in its own way.

use csv::ReaderBuilder;
use itertools::Itertools;

/// Columns of users' own text, which may only look like numbers.
const NAMES: [&str; 3] = ["rules", "bot", "opponent"];

pub(super) struct Sheet {
    /// The number of each line in the file, and its fields in the order that was asked for.
    pub(super) lines: Vec<(u64, Vec<String>)>,
    decimal_mark: char,
}

impl Sheet {
    /// Finds the header that has `columns`, in any order, among any others.
    pub(super) fn read(bytes: &[u8], columns: &[&str]) -> Result<Self, String> {
        let (text, _, false) = encoding_rs::UTF_8.decode(bytes) else {
            return Err("it is not in UTF-8; save it again as CSV UTF-8".to_owned());
        };
        // The CSV reader counts lines only by their line feeds.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let split = |delimiter| {
            let mut reader = ReaderBuilder::new();
            reader.delimiter(delimiter).has_headers(false).flexible(true);
            // Text in memory, in rows of any length, cannot fail to be read.
            let mut rows = reader.from_reader(text.as_bytes()).into_records().flatten();
            let header = (rows.by_ref())
                .map(|row| row.iter().map(|name| name.trim().to_lowercase()).collect_vec())
                .find(|names| names.iter().any(|name| name == columns[0]))?;
            Some((delimiter, header, rows))
        };
        let (delimiter, header, rows) = (b",;\t".iter().copied().find_map(split))
            .ok_or_else(|| format!("it has no header; that should be {}", columns.join(",")))?;
        let place = |column: &&str| {
            let places = header.iter().positions(|name| name == column);
            places.exactly_one().map_err(|_| format!("it should have one column `{column}`"))
        };
        let places: Vec<_> = columns.iter().map(place).try_collect()?;

        let mut lines = Vec::new();
        for row in rows.filter(|row| row.iter().any(|field| !field.trim().is_empty())) {
            let number = row.position().map_or(0, csv::Position::line);
            let fields: Option<Vec<_>> =
                places.iter().map(|&at| Some(row.get(at)?.to_owned())).collect();
            // A decimal comma without quotes splits a field in two.
            let fits = row.iter().skip(header.len()).all(|field| field.trim().is_empty());
            let (has, due) = (row.len(), header.len());
            let misfit = || format!("line {number} has {has} fields, but the header has {due}");
            lines.push((number, fields.filter(|_| fits).ok_or_else(misfit)?));
        }
        let seen = (lines.iter().flat_map(|line| columns.iter().zip(&line.1)))
            .find_map(|(column, field)| decimal_mark_of(field).filter(|_| !NAMES.contains(column)));
        Ok(Self { lines, decimal_mark: seen.unwrap_or(if delimiter == b';' { ',' } else { '.' }) })
    }

    pub(super) fn number(&self, text: &str) -> Option<f64> {
        let (text, exponent) = text.strip_suffix('%').map_or((text, ""), |t| (t.trim_end(), "e-2"));
        let (whole, fraction) = text.split_once(self.decimal_mark).unwrap_or((text, ""));
        let groups = whole.split([',', '.', '\'', ' ', '\u{a0}', '\u{202f}']).collect_vec();
        let leads_thousands = groups.len() == 1 || !matches!(groups[0], "" | "0" | "-0");
        let is_grouped_well = leads_thousands && groups[1..].iter().all(|group| group.len() == 3);
        let point = if fraction.is_empty() { "" } else { "." };
        let plain =
            format!("{}{point}{fraction}{exponent}", groups.concat()).replace('\u{2212}', "-");
        // No run gives a larger number, and sums of such numbers cannot overflow.
        plain.parse().ok().filter(|number: &f64| is_grouped_well && number.abs() <= 1e13)
    }
}

/// The mark in a number such as `0,125` or `12.5`, which cannot be setting thousands apart.
fn decimal_mark_of(field: &str) -> Option<char> {
    let number = field.trim().trim_start_matches('-').trim_end_matches(['%', ' ']);
    let at = number.rfind(['.', ','])?;
    let (whole, fraction) = (&number[..at], &number[at + 1..]);
    let are_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    (are_digits(whole) && are_digits(fraction) && (fraction.len() != 3 || whole == "0"))
        .then(|| char::from(number.as_bytes()[at]))
}
