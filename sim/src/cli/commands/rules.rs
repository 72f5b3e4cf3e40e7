//! `sim rules`: the presets, or one rule set in full.

use std::path::PathBuf;

use clap::Args;
use trouble_engine::Preset;
use trouble_lab::{RuleSet, keys_of};
use trouble_reports::{Listing, Report, Rulebook, Table, wrapped};

use crate::Error;
use crate::cli::{Changes, Form, OutputFlags, count, flags};

const EXAMPLES: &str = "\
Examples:
  sim rules
      List the presets.
  sim rules 2024 --set pegs=3 --out ours.toml
      Start a rule file, with every setting explained.
  sim rules ours.toml --describe --players 3
      Check a rule file, and read it in plain words for a table of three.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Rules {
    /// A preset or a rule file, to print as TOML [default with --set or --describe: classic]
    #[arg(value_name = "R")]
    rules: Option<String>,
    /// Another way to give R
    #[arg(long = "rules", value_name = "R", conflicts_with = "rules")]
    flagged_rules: Option<String>,
    #[command(flatten)]
    changes: Changes,
    /// Tell the rules in plain words
    #[arg(long)]
    describe: bool,
    /// Tell them for this many players [default: any number]
    #[arg(long, value_name = "N", requires = "describe", value_parser = count::players)]
    players: Option<usize>,
    #[command(flatten)]
    output: OutputFlags,
}

impl Rules {
    pub(super) fn run(self) -> Result<(), Error> {
        let implied = (self.describe || !self.changes.is_empty()).then_some(flags::CLASSIC);
        let Some(name) = self.rules.as_deref().or(self.flagged_rules.as_deref()).or(implied) else {
            return self.list_presets();
        };
        let rule_set = self.changes.rule_set(name)?;
        let reads = flags::inputs([&name.to_owned()], []);
        let players = flags::player_counts(&rule_set, self.players.as_slice())?;
        if self.describe {
            self.describe(&Rulebook(&rule_set, &players), &reads)
        } else {
            self.print_settings(&rule_set, &reads)
        }
    }

    fn print_settings(&self, rule_set: &RuleSet, reads: &[PathBuf]) -> Result<(), Error> {
        let output = self.output.file("rules.toml", reads)?;
        let settings = rule_set.rules().settings();
        let table = Table::of(keys_of(settings))
            .text("key", |key| key)
            .text("value", |key| settings.get(key));
        let toml = trouble_reports::rule_file(rule_set);
        output.deliver_text(&Listing { text: toml.clone(), table: table.finish() }, &toml)
    }

    fn describe(&self, rulebook: &Rulebook, reads: &[PathBuf]) -> Result<(), Error> {
        let text = anstream::adapter::strip_str(&rulebook.document().to_text()).to_string();
        match self.output.out.as_deref().map(Form::of) {
            Some(Form::Page | Form::Markdown) => {
                self.output.file("rules.csv", reads)?.deliver(rulebook)
            }
            _ => self.output.file("rules.txt", reads)?.deliver_text(rulebook, &text),
        }
    }

    fn list_presets(&self) -> Result<(), Error> {
        let output = self.output.file("presets.csv", &[])?;
        let rows = Preset::ALL.iter().map(|preset| [preset.name(), preset.summary()]);
        let table = Table::of(rows.clone()).text("rules", |[name, _]| name);
        let table = table.text("summary", |[_, summary]| summary).finish();
        let text = wrapped(rows)
            + "\nSee every setting of one: sim rules 2024\n\
               Read it in plain words:   sim rules 2024 --describe\n";
        output.deliver(&Listing { text, table })
    }
}
