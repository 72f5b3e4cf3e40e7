//! The result of a sequential test of one bot against another.

use trouble_lab::Answer;
use trouble_lab::experiment::Test;
use trouble_lab::stats::Verdict;

use crate::document::{each, gap, remark, title};
use crate::report::{TEAMS_OF_COPIES, seats_line, seed_line, unfinished_warning};
use crate::table::{ADJUSTED_RATE, WIN_RATE};
use crate::text::{Unit, counted, grouped};
use crate::{Document, Report, Table};

fn in_a_sentence(answer: &Answer<Test>) -> String {
    let Test { new, old, margin, .. } = &answer.experiment;
    match answer.verdict {
        Verdict::Stronger => format!("{new} is stronger than {old}."),
        Verdict::NotStronger if answer.is_weaker() => format!("{new} is weaker than {old}."),
        Verdict::NotStronger => {
            format!("{new} is not stronger than {old} by {} of games or more.", percent(*margin))
        }
        Verdict::Inconclusive if answer.fair_share == 0.0 => {
            "Inconclusive: no game finished.".to_owned()
        }
        Verdict::Inconclusive => {
            format!("Inconclusive: these games cannot tell whether {new} is stronger than {old}.")
        }
    }
}

fn percent(share: f64) -> String {
    format!("{}%", (share * 1e8).round() / 1e6)
}

impl Report for Answer<Test> {
    fn document(&self) -> Document {
        let Test { new, players, margin, alpha, beta, setup, .. } = &self.experiment;
        let [margin, alpha, beta] = [*margin, *alpha, *beta].map(percent);
        let (evidence, (lower, upper)) = (self.evidence, self.bounds);
        let score = each(self.win_rate, |rate| {
            let figures = Unit::Percent.precise([rate]);
            let [shown, fair_share] = [rate.value, self.fair_share].map(|it| figures.show(it));
            let interval = figures.bracketed(rate);
            remark(format!("{new} wins {shown}{interval}; its fair share is {fair_share}."))
        }) + each(self.adjusted_rate, |rate| {
            let rate = Unit::Percent.precise([rate]).in_full(rate);
            remark(format!("With the luck taken out, it wins {rate}."))
        });
        title(in_a_sentence(self))
            + remark(format!("{}: {}, {players} players.", self.rules, counted(self.games, "game")))
            + each(self.in_teams.then_some(TEAMS_OF_COPIES), remark)
            + each(self.seats_differ.then(|| seats_line(false)), remark)
            + score
            + remark(format!(
                "The log-likelihood ratio is {evidence:.2}, and the test ends at {lower:.2} or \
                 {upper:.2}."
            ))
            + remark(format!(
                "Its risks are about {alpha} of passing an equal bot, and {beta} of failing one \
                 that wins {margin} more of all games."
            ))
            + gap()
            + seed_line(setup.seed)
    }

    fn warnings(&self) -> Vec<String> {
        let Test { games: cap, luck_adjusted, ref setup, .. } = self.experiment;
        let gave_up = (self.verdict == Verdict::Inconclusive && self.games >= cap).then(|| {
            let luck = if luck_adjusted { "" } else { "add --luck-adjusted, " };
            let mend = format!("{luck}raise --games, or widen --margin");
            format!("The test reached its cap of {} games; {mend}.", grouped(cap))
        });
        let unfinished =
            unfinished_warning(&self.rules, self.unfinished, self.games, setup.max_pops);
        unfinished.into_iter().chain(gave_up).collect()
    }

    /// One row. `docs/results.md` describes the columns.
    fn table(&self) -> Table {
        let test = &self.experiment;
        let verdict = match self.verdict {
            Verdict::Stronger => "stronger",
            Verdict::NotStronger => "not_stronger",
            Verdict::Inconclusive => "inconclusive",
        };
        let mut table = Table::answer(self)
            .text("verdict", |_| verdict)
            .text("new", |_| &test.new)
            .text("old", |_| &test.old)
            .text("rules", |it| &it.rules)
            .count("players", |_| test.players as u64)
            .count("games", |it| it.games)
            .count("wins", |it| it.wins)
            .estimate(WIN_RATE, |it| it.win_rate)
            .count("unfinished", |it| it.unfinished)
            .figure("margin", |_| test.margin)
            .figure("alpha", |_| test.alpha)
            .figure("beta", |_| test.beta)
            .figure("llr", |it| it.evidence)
            .figure("llr_low", |it| it.bounds.0)
            .figure("llr_high", |it| it.bounds.1)
            .count("seed", |_| test.setup.seed);
        if test.luck_adjusted {
            table = table.estimate(ADJUSTED_RATE, |it| it.adjusted_rate);
        }
        table.finish()
    }
}
