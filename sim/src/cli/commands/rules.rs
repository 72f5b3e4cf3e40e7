//! `sim rules`: the presets, or one rule set in full.

use clap::Args;
use trouble_engine::{Key, Preset};
use trouble_reports::{Cell, Table, two_columns};

use crate::Error;
use crate::cli::flags::{Changes, OutputFlags};

#[derive(Args)]
pub(in crate::cli) struct Rules {
    /// A preset or a rule file, to print as TOML
    #[arg(value_name = "R")]
    rules: Option<String>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    output: OutputFlags,
}

impl Rules {
    pub(super) fn run(self) -> Result<(), Error> {
        let Some(name) = &self.rules else { return self.list_presets() };
        let rule_set = self.changes.rule_set(name)?;
        let destination = self.output.destination("rules.toml")?;
        let mut table = Table::new(["key", "value"]);
        let mut toml = String::new();
        for &key in Key::ALL {
            let value = rule_set.rules().settings().get(key);
            toml += &format!("\n# {}\n# Takes {}.\n{key} = {value}\n", key.meaning(), key.values());
            table.push([Cell::text(key), Cell::Text(value)]);
        }
        self.output.deliver(&toml, &table, destination.map(|file| (file, toml.clone())))
    }

    fn list_presets(&self) -> Result<(), Error> {
        let destination = self.output.destination("presets.csv")?;
        let rows = Preset::ALL.iter().map(|preset| [preset.name(), preset.summary()]);
        let mut table = Table::new(["rules", "summary"]);
        rows.clone().for_each(|row| table.push(row.map(Cell::text)));
        let text = two_columns(rows.map(|row| row.map(str::to_owned)))
            + "\nSee every setting of one: sim rules 2024\n";
        self.output.deliver_table(&text, &table, destination)
    }
}
