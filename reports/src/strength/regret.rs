//! The chance of winning that bots give up against perfect play.

use trouble_lab::Answer;
use trouble_lab::experiment::Regret;

use crate::document::{Columns, gap, line, title};
use crate::report::seed_line;
use crate::text::{Unit, counted, grouped};
use crate::{Document, Report, Table};

impl Report for Answer<Regret> {
    fn table(&self) -> Table {
        let Regret { setup, table, bots, .. } = &self.experiment;
        Table::of(bots.iter().zip(&self.grades))
            .text("table", |_| table.display())
            .text("bot", |(bot, _)| bot)
            .count("games", |_| self.games)
            .count("decisions", |_| self.decisions)
            .count("mistakes", |(_, grade)| grade.mistakes)
            .estimate(["regret_points", "ci_low", "ci_high"], |(_, grade)| grade.regret)
            .count("seed", |_| setup.seed)
            .finish()
    }

    fn document(&self) -> Document {
        let Regret { setup, table, bots, .. } = &self.experiment;
        let (games, decisions) = (counted(self.games, "game"), grouped(self.decisions));
        if self.decisions == 0 {
            return line(format!("In {games} nobody had a choice to make."));
        }
        let points = Unit::Plain.precise(self.grades.iter().filter_map(|grade| grade.regret));
        let rows = bots.iter().zip(&self.grades).filter_map(|(bot, grade)| {
            Some((
                bot,
                grade.regret?,
                grade.mistake_rate?,
                Unit::Percent.precise(grade.mistake_rate),
            ))
        });
        let grades = Columns::of(rows)
            .text("bot", |(bot, ..)| bot)
            .figure("regret", |(_, regret, ..)| points.show(regret.value))
            .figure("95% interval", |(_, regret, ..)| points.interval(regret).unwrap_or_default())
            .figure("mistakes", |(.., rate, percent)| percent.show(rate.value))
            .figure("95% interval", |(.., rate, percent)| {
                percent.interval(rate).unwrap_or_default()
            })
            .finish();
        let title = title(format!("{}: {decisions} decisions from {games}", table.display()));
        let key = "Regret is the chance of winning that a choice gives up, in percentage points.";
        title + grades + gap() + line(key) + seed_line(setup.seed)
    }
}
