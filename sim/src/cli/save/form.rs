//! What a file holds, and whether another is of the same kind.

use std::path::Path;
use std::slice;

use itertools::Itertools;
use serde_json::Value;
use trouble_reports::is_unedited_page;

/// Our pages are alike for this many bytes after their titles, where their own styles begin.
const PAGE_MARK: usize = 200;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::cli) enum Form {
    Csv,
    Json,
    Page,
    Markdown,
    /// Weights, or a solved table.
    Binary,
    /// Any other text, such as a rule file.
    Text,
}

impl Form {
    /// By the ending of its name.
    pub(in crate::cli) fn of(path: impl AsRef<Path>) -> Self {
        let ending = path.as_ref().extension().unwrap_or_default().to_ascii_lowercase();
        match ending.to_str() {
            Some("csv") => Self::Csv,
            Some("json") => Self::Json,
            Some("html" | "htm") => Self::Page,
            Some("md") => Self::Markdown,
            Some("weights" | "table") => Self::Binary,
            _ => Self::Text,
        }
    }

    /// Whether `old` is a result of the same kind as `new`. An edited one is not, if that shows.
    pub(super) fn is_same_kind(self, old: &[u8], new: &[u8]) -> bool {
        self.mark(new).is_some_and(|mark| self.mark(old) == Some(mark))
    }

    /// What all results of one kind share. Text that people edit has nothing to tell it by.
    fn mark(self, bytes: &[u8]) -> Option<Vec<String>> {
        let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1 << 16)]);
        match self {
            Self::Csv => {
                let mut reader = csv::Reader::from_reader(bytes);
                let columns = reader.headers().ok()?.iter().map(str::to_owned).collect();
                reader.records().all(|row| row.is_ok()).then_some(columns)
            }
            Self::Json => {
                let value: Value = serde_json::from_slice(bytes).ok()?;
                let rows = value.as_array().map_or(slice::from_ref(&value), Vec::as_slice);
                let keys = |row: &Value| Some(row.as_object()?.keys().cloned().collect());
                rows.iter().map(keys).all_equal_value().ok()?
            }
            Self::Page if str::from_utf8(bytes).is_ok_and(is_unedited_page) => {
                Some(vec![start.split_once("</title>")?.1.chars().take(PAGE_MARK).collect()])
            }
            Self::Binary => Some(start.split(' ').take(2).map(str::to_owned).collect()),
            Self::Page | Self::Markdown | Self::Text => None,
        }
    }
}

/// Whether the CSV `new` has every row of `old`. A later version may add rows and columns.
pub(super) fn has_rows_of(new: &[u8], old: &[u8]) -> bool {
    let columns = csv::Reader::from_reader(old).headers().cloned().unwrap_or_default();
    let rows = |bytes: &[u8]| -> Option<std::collections::HashSet<Vec<String>>> {
        let mut reader = csv::Reader::from_reader(bytes);
        let header = reader.headers().ok()?;
        let places = columns.iter().map(|name| header.iter().position(|found| found == name));
        let places: Vec<usize> = places.collect::<Option<_>>()?;
        let fields = |row: csv::StringRecord| places.iter().map(|&at| row[at].to_owned()).collect();
        reader.into_records().map(|row| row.ok().map(fields)).collect()
    };
    new == old || rows(new).zip(rows(old)).is_some_and(|(new, old)| old.is_subset(&new))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_and_columns_may_be_added_but_not_changed_or_lost() {
        let keeps = |new: &str| has_rows_of(new.as_bytes(), b"a,b\n1,2\n3,4\n");
        assert!(keeps("a,new,b\n1,x,2\n5,y,6\n3,z,4\n"));
        assert!(!keeps("a,b\n1,2\n3,5\n") && !keeps("a,b\n1,2\n") && !keeps("a\n1\n3\n"));
    }
}
