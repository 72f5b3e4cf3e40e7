//! Saves the rows as CSV files, and reads them again.

use itertools::Itertools;
use trouble_engine::Game;

use super::check::check;
use super::division::{Division, for_each_file};
use super::fields::Context;
use super::rows::{
    Captures, FileRow, Lengths, Loss, MatchRate, Measure, NotableGame, NotablePop, Pair, Rating,
    SeatRate, WinRate,
};
use super::{TournamentResults, TournamentSetup};
use crate::sheet::{Line, Sheet};
use crate::{Cell, Manifest, Table};

impl TournamentResults {
    /// The names of the files of a tournament, besides its manifest.
    pub const FILES: [&str; 14] = [
        Self::REPORT,
        Self::SUMMARY,
        Self::GAMES,
        WinRate::FILE,
        Rating::FILE,
        Pair::FILE,
        SeatRate::FILE,
        MatchRate::FILE,
        Measure::FILE,
        Lengths::FILE,
        Captures::FILE,
        NotableGame::FILE,
        NotablePop::FILE,
        Loss::FILE,
    ];

    /// The name and the contents of each of [`FILES`](Self::FILES) that it has.
    pub fn files(&self) -> Vec<(&'static str, String)> {
        macro_rules! table {
            ($list:ident) => {
                self.table_of(|division| &division.$list)
            };
        }
        let tables = for_each_file!(table).map(|(name, table)| (name, table.to_csv()));
        self.documents().into_iter().chain(tables).collect()
    }

    /// Reads the results of `manifest`, where `open` gives the text of a file by its name. An
    /// error begins with the name of the file that is wrong.
    pub fn read(
        manifest: Manifest,
        open: impl Fn(&str) -> Result<String, String>,
    ) -> Result<Self, String> {
        let about = |file: &str, problem| format!("{file}: {problem}");
        let (setup, mut divisions) = plan(&manifest).map_err(|e| about(Manifest::FILE, e))?;
        let context = context(&manifest, &setup);
        // A folder may be older than these files.
        let open = |name: &str| match name {
            Loss::FILE if !setup.is_explained => Ok(columns::<Loss>(&context).join(",")),
            NotablePop::FILE if !manifest.lists(name) => {
                open(name).or_else(|_| Ok(columns::<NotablePop>(&context).join(",")))
            }
            _ => open(name),
        };
        macro_rules! read {
            ($list:ident) => {
                read_file(&mut divisions, |division| &mut division.$list, &context, &open)?
            };
        }
        for_each_file!(read);
        for division in &mut divisions {
            division.tidy();
            check(division, &setup)?;
            division.check_games()?;
        }
        Ok(Self { manifest, setup, divisions })
    }

    pub(super) fn table_of<R: FileRow>(
        &self,
        list: impl Fn(&Division) -> &Vec<R>,
    ) -> (&'static str, Table) {
        let context = context(&self.manifest, &self.setup);
        let mut table = Table::new(columns::<R>(&context));
        for division in &self.divisions {
            let name = [Cell::text(&division.rules), Cell::Count(division.game.players() as u64)];
            for row in list(division) {
                table.push(name.iter().cloned().chain(row.cells(&context)));
            }
        }
        (R::FILE, table)
    }
}

fn context<'a>(manifest: &Manifest, setup: &'a TournamentSetup) -> Context<'a> {
    Context { bots: &setup.bots, seed: manifest.seed(), is_luck_adjusted: setup.is_luck_adjusted }
}

fn columns<R: FileRow>(context: &Context) -> Vec<&'static str> {
    let all = ["rules", "players"].into_iter().chain(R::COLUMNS.concat());
    all.filter(|name| context.has_column(name)).collect()
}

/// The setup, and its divisions with no rows yet.
fn plan(manifest: &Manifest) -> Result<(TournamentSetup, Vec<Division>), String> {
    let setup = TournamentSetup::read(manifest)?;
    let mut divisions = Vec::new();
    for ((name, rules), &players) in manifest.rules().cartesian_product(&setup.players) {
        divisions.push(Division::new(name, Game::new(rules, players).map_err(|e| e.to_string())?));
    }
    Ok((setup, divisions))
}

fn read_file<R: FileRow>(
    divisions: &mut [Division],
    list: impl Fn(&mut Division) -> &mut Vec<R>,
    context: &Context,
    open: impl Fn(&str) -> Result<String, String>,
) -> Result<(), String> {
    let sheet = open(R::FILE).and_then(|text| Sheet::read(&text, &columns::<R>(context)));
    let sheet = sheet.map_err(|problem| format!("{}: {problem}", R::FILE))?;
    let mut seen = std::collections::BTreeMap::new();
    for line in sheet.lines() {
        let mut take = || {
            line.check_width()?;
            let (division, row) = (find_division(divisions, line)?, R::read(line, context)?);
            if let Some(earlier) = seen.insert((division, row.key()), line.number()) {
                return Err(format!("it is about the same thing as line {earlier}"));
            }
            list(&mut divisions[division]).push(row);
            Ok(())
        };
        take().map_err(|problem| format!("{}, line {}: {problem}", R::FILE, line.number()))?;
    }
    Ok(())
}

fn find_division(divisions: &[Division], line: Line) -> Result<usize, String> {
    let names = divisions.iter().map(|division| division.rules.as_str()).dedup().collect_vec();
    let rules = names[line.choice("rules", names.iter().copied())?];
    let players = line.count("players")?;
    let found =
        divisions.iter().position(|d| d.rules == rules && d.game.players() as u64 == players);
    found.ok_or_else(|| format!("`players` is {players}, which this tournament did not have"))
}
