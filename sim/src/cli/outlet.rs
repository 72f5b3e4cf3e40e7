//! Where a result of one text file goes: to a file, or with `--out -` to standard output.

use std::path::Path;

use trouble_reports::Table;

use super::console;
use super::destination::{Destination, ends_in, is_dash, names_a_page};
use super::flags::Format;
use crate::Error;

pub(super) enum Outlet {
    /// Standard output, in place of the text for people.
    Printed,
    Saved(Destination),
}

impl Outlet {
    /// What the user named. In a folder the file is called `name`.
    pub(super) fn chosen(path: &Path, name: &str) -> Result<Self, Error> {
        if is_dash(path) {
            return Ok(Self::Printed);
        }
        if names_a_page(path) && !names_a_page(Path::new(name)) {
            return Err(Error::input(format!(
                "this command writes no web page; choose another --out, such as {name}. \
                 `sim tournament` and `sim compare` write reports"
            )));
        }
        Destination::chosen(path, name).map(Self::Saved)
    }

    /// The file that holds `table` here: JSON if its name says so, and otherwise CSV.
    pub(super) fn with_table(self, table: &Table) -> (Self, String) {
        let is_json =
            matches!(&self, Self::Saved(Destination::File(path)) if ends_in(path, "json"));
        (self, if is_json { table.to_json() } else { table.to_csv() })
    }
}

/// Saves `file` and prints the result. If one of the two fails, the other is still done.
pub(super) fn deliver(
    format: Format,
    text: &str,
    table: &Table,
    file: Option<(Outlet, String)>,
) -> Result<(), Error> {
    match file {
        None => format.print(text, table),
        Some((Outlet::Printed, contents)) => format.print(&contents, table),
        Some((Outlet::Saved(destination), contents)) => {
            let saved = destination.write(&contents);
            let printed = format.print(text, table);
            console::note(format_args!("Wrote {}", saved?.display()));
            printed
        }
    }
}
