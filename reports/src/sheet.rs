//! Reads a CSV file of ours, also after a spreadsheet has saved it in its own way.

use csv::{ReaderBuilder, StringRecord};

use crate::table::FORMULA_STARTS;

/// Columns of users' own text, which may only look like numbers.
const NAMES: [&str; 3] = ["rules", "bot", "opponent"];

/// The rows of a file, and how it writes numbers.
pub(crate) struct Sheet {
    header: Vec<String>,
    rows: Vec<StringRecord>,
    decimal_mark: char,
}

/// A row of a [`Sheet`].
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    sheet: &'a Sheet,
    fields: &'a StringRecord,
}

impl Sheet {
    /// Finds the header that has `columns`, in any order, among any others.
    pub(crate) fn read(text: &str, columns: &[&str]) -> Result<Self, String> {
        // The CSV reader counts lines only by their line feeds.
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let sheet = [b',', b';', b'\t']
            .into_iter()
            .find_map(|delimiter| Self::split(&text, delimiter, columns[0]))
            .ok_or_else(|| format!("it has no header; that should be {}", columns.join(",")))?;
        for column in columns {
            match sheet.header.iter().filter(|name| name == column).count() {
                0 => return Err(format!("it has no column `{column}`")),
                1 => {}
                _ => return Err(format!("it has more than one column `{column}`")),
            }
        }
        Ok(sheet)
    }

    fn split(text: &str, delimiter: u8, a_column: &str) -> Option<Self> {
        let mut reader = ReaderBuilder::new();
        reader.delimiter(delimiter).has_headers(false).flexible(true);
        // Text in memory, in rows of any length, cannot fail to be read.
        let mut rows = reader.from_reader(text.as_bytes()).into_records().flatten();
        let header = rows.by_ref().find_map(|row| {
            let names: Vec<String> = row.iter().map(|name| name.trim().to_lowercase()).collect();
            names.iter().any(|name| name == a_column).then_some(names)
        })?;
        let rows: Vec<_> = rows.filter(|row| row.iter().any(|f| !f.trim().is_empty())).collect();
        let is_number =
            |at: usize| header.get(at).is_some_and(|name| !NAMES.contains(&name.as_str()));
        let fields = rows.iter().flat_map(|row| row.iter().enumerate());
        let seen = fields.filter(|field| is_number(field.0)).find_map(|f| decimal_mark_of(f.1));
        let decimal_mark = seen.unwrap_or(if delimiter == b';' { ',' } else { '.' });
        Some(Self { header, rows, decimal_mark })
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.rows.iter().map(|fields| Line { sheet: self, fields })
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

impl Line<'_> {
    /// Where it is in the file, from 1.
    pub(crate) fn number(&self) -> u64 {
        self.fields.position().map_or(0, csv::Position::line)
    }

    /// Checks that no field has been split in two, as a decimal comma without quotes would do.
    pub(crate) fn check_width(&self) -> Result<(), String> {
        let (found, wanted) = (self.fields.len(), self.sheet.header.len());
        if self.fields.iter().skip(wanted).all(|field| field.trim().is_empty()) {
            return Ok(());
        }
        Err(format!("it has {found} fields, but the header has {wanted}"))
    }

    /// A field as it stands, if the row reaches that far.
    fn field(&self, column: &str) -> Result<&str, String> {
        let at = self.sheet.header.iter().position(|name| name == column);
        at.and_then(|at| self.fields.get(at)).ok_or_else(|| format!("it ends before `{column}`"))
    }

    /// Text, less the apostrophe that keeps it from being a formula.
    pub(crate) fn text(&self, column: &str) -> Result<&str, String> {
        let text = self.field(column)?.trim();
        Ok(text.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(text))
    }

    /// Which of `names` a field has.
    pub(crate) fn choice<'a>(
        &self,
        column: &str,
        names: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<usize, String> {
        let (exact, text) = (self.field(column)?, self.text(column)?);
        let found = names.clone().position(|name| name == exact);
        found.or_else(|| names.clone().position(|name| name.trim() == text)).ok_or_else(|| {
            let known = names.collect::<Vec<_>>().join("`, `");
            format!("`{column}` is `{text}`, but should be one of `{known}`")
        })
    }

    /// A number, or nothing for an empty field.
    pub(crate) fn figure(&self, column: &str) -> Result<Option<f64>, String> {
        let text = self.text(column)?;
        let figure = || read_number(text, self.sheet.decimal_mark);
        let refusal = || format!("`{column}` is `{text}`, which is not a number");
        (!text.is_empty()).then(|| figure().ok_or_else(refusal)).transpose()
    }

    /// A whole number that is not negative.
    pub(crate) fn count(&self, column: &str) -> Result<u64, String> {
        match self.figure(column)? {
            Some(figure) if figure >= 0.0 && figure.fract() == 0.0 => Ok(figure as u64),
            Some(_) => Err(format!("`{column}` is `{}`, not a whole number", self.text(column)?)),
            None => Err(format!("`{column}` is empty")),
        }
    }
}

fn read_number(text: &str, decimal_mark: char) -> Option<f64> {
    let (text, exponent) = text.strip_suffix('%').map_or((text, ""), |t| (t.trim_end(), "e-2"));
    let (whole, fraction) = text.split_once(decimal_mark).unwrap_or((text, ""));
    let groups: Vec<&str> = whole.split([',', '.', '\'', ' ', '\u{a0}', '\u{202f}']).collect();
    let leads_thousands = groups.len() == 1 || !matches!(groups[0], "" | "0" | "-0");
    let is_grouped_well = leads_thousands && groups[1..].iter().all(|group| group.len() == 3);
    let point = if fraction.is_empty() { "" } else { "." };
    let plain = format!("{}{point}{fraction}{exponent}", groups.concat()).replace('\u{2212}', "-");
    plain.parse().ok().filter(|number: &f64| is_grouped_well && number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn figures(text: &str) -> Result<Vec<Option<f64>>, String> {
        Sheet::read(text, &["name", "x"])?.lines().map(|line| line.figure("x")).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_numbers() {
        let files = [
            "name,x\na,1234\nb,0.125\nc,\n",
            "\u{feff}name;x\r\na;1.234\r\nb;0,125\r\nc;\r\n;\r\n",
            "sep=;\nX ;Name\n1 234;a\n1,25E-01;b\n;c",
            "Results\n\nname,x,bot\na,\"1,234\",\"1,5\"\nb,12.5%,\nc,,\n",
            "name,x\ra,\"1.234,00\"\rb,\"0,125\"\rc,\r",
            "name\tx\na\t1234.0\nb\t0.125\nc\t\n",
        ];
        for file in files {
            assert_eq!(figures(file), Ok(vec![Some(1234.0), Some(0.125), None]), "{file:?}");
        }
    }

    #[test]
    fn what_is_no_number_is_refused() {
        for field in ["NaN", "inf", "12/05", "#DIV/0!", "1.2.3", "\"0,125\"", "\"1,23\""] {
            let error = figures(&format!("name,x\na,0.5\nb,{field}\n")).unwrap_err();
            assert!(error.ends_with("which is not a number"), "{field}: {error}");
        }
    }
}
