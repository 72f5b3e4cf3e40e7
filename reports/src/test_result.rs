//! The result of a sequential test of one bot against another.

use crate::document::{each, gap, note, remark, title};
use crate::report::{seed_line, unfinished_warning};
use crate::stats::{BlockScores, BlockSums, CONFIDENCE, Estimate, Sprt, Verdict};
use crate::table::ADJUSTED_RATE;
use crate::text::{Figures, counted, grouped};
use crate::{Cell, Document, Report, Table};

/// What a new bot did against an old one in every other seat.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TestResult {
    /// The name of the rule set.
    pub rules: String,
    /// The players of a game.
    pub players: usize,
    /// The new bot and the old one.
    pub bots: [String; 2],
    /// The seed.
    pub seed: u64,
    /// What was asked.
    pub test: Sprt,
    /// The answer.
    pub verdict: Verdict,
    /// The log-likelihood ratio at the end.
    pub evidence: f64,
    /// How often the evidence was weighed.
    pub looks: u32,
    /// The new bot's wins.
    pub wins: BlockSums,
    /// The same less its luck, if that was taken out.
    pub scores: Option<BlockScores>,
    /// The games that reached the cap on pops.
    pub unfinished: u64,
    /// That cap.
    pub max_pops: u32,
    /// The games after which the test gives up.
    pub max_games: u64,
    notes: Vec<String>,
}

impl TestResult {
    /// A `test` of the first of `bots` against the second, before any game is played. It has
    /// no caps until they are set.
    pub fn new(rules: &str, players: usize, bots: [String; 2], seed: u64, test: Sprt) -> Self {
        Self {
            rules: rules.to_owned(),
            players,
            bots,
            seed,
            test,
            verdict: Verdict::Inconclusive,
            evidence: 0.0,
            looks: 0,
            wins: BlockSums::default(),
            scores: None,
            unfinished: 0,
            max_pops: u32::MAX,
            max_games: u64::MAX,
            notes: Vec::new(),
        }
    }

    /// The same with sentences about the bots, such as that one was corrected during the run.
    pub fn with_notes(self, notes: Vec<String>) -> Self {
        Self { notes, ..self }
    }

    /// A test ends when the score looks extreme, so a plain interval would miss too often. Look
    /// `k` spends `1 / (k (k + 1))` of the chance of missing, and those add up to 1.
    fn confidence(&self) -> f64 {
        let looks = f64::from(self.looks);
        1.0 - (1.0 - CONFIDENCE) / (looks * (looks + 1.0))
    }

    fn win_rate(&self) -> Option<Estimate> {
        self.wins.rate(self.confidence())
    }

    fn adjusted_rate(&self) -> Option<Estimate> {
        self.scores.as_ref()?.rate(self.confidence())
    }

    /// Of the games that were played, finished or not.
    fn fair_share(&self) -> f64 {
        self.test.fair_share * (1.0 - self.unfinished as f64 / self.wins.count() as f64)
    }

    fn in_a_sentence(&self) -> String {
        let ([new, old], margin) = (&self.bots, percent(self.test.margin));
        let rate = self.adjusted_rate().or(self.win_rate());
        match self.verdict {
            Verdict::Stronger => format!("{new} is stronger than {old}."),
            Verdict::NotStronger if rate.is_some_and(|it| it.extent()[2] < self.fair_share()) => {
                format!("{new} is weaker than {old}.")
            }
            Verdict::NotStronger => {
                format!("{new} is not stronger than {old} by {margin} of games or more.")
            }
            Verdict::Inconclusive if self.fair_share() == 0.0 => {
                "Inconclusive: no game finished.".to_owned()
            }
            Verdict::Inconclusive => {
                format!(
                    "Inconclusive: these games cannot tell whether {new} is stronger than {old}."
                )
            }
        }
    }
}

fn percent(share: f64) -> String {
    format!("{}%", (share * 1e8).round() / 1e6)
}

impl Report for TestResult {
    fn document(&self) -> Document {
        let Self { rules, players, bots: [new, _], seed, test, evidence, .. } = self;
        let (margin, games) = (percent(test.margin), counted(self.wins.count(), "game"));
        let score = each(self.win_rate(), |rate| {
            let figures = Figures::percent([rate]);
            let [shown, fair_share] = [rate.value, self.fair_share()].map(|it| figures.show(it));
            let interval = figures.bracketed(rate);
            remark(format!("{new} wins {shown}{interval}; its fair share is {fair_share}."))
        }) + each(self.adjusted_rate(), |rate| {
            let figures = Figures::percent([rate]);
            let (shown, interval) = (figures.show(rate.value), figures.bracketed(rate));
            remark(format!("With the luck taken out, it wins {shown}{interval}."))
        });
        let ((lower, upper), alpha, beta) =
            (test.bounds(), percent(test.alpha), percent(test.beta));
        title(self.in_a_sentence())
            + remark(format!("{rules}: {games}, {players} players."))
            + score
            + remark(format!(
                "The log-likelihood ratio is {evidence:.2}, and the test ends at {lower:.2} or \
                 {upper:.2}."
            ))
            + remark(format!(
                "Its risks are about {alpha} of passing an equal bot, and {beta} of failing one \
                 that wins {margin} more."
            ))
            + gap()
            + each(&self.notes, note)
            + seed_line(*seed)
    }

    fn warnings(&self) -> Vec<String> {
        let games = self.wins.count();
        let gave_up =
            (self.verdict == Verdict::Inconclusive && games >= self.max_games).then(|| {
                let cap = grouped(self.max_games);
                let luck = if self.scores.is_none() { "add --luck-adjusted, " } else { "" };
                format!("The test reached its cap of {cap} games; {luck}raise --games, or widen --margin.")
            });
        let unfinished = unfinished_warning(&self.rules, self.unfinished, games, self.max_pops);
        unfinished.into_iter().chain(gave_up).collect()
    }

    /// One row. `docs/results.md` describes the columns.
    fn table(&self) -> Table {
        let verdict = match self.verdict {
            Verdict::Stronger => "stronger",
            Verdict::NotStronger => "not_stronger",
            Verdict::Inconclusive => "inconclusive",
        };
        let [rate, low, high] = Cell::estimate(self.win_rate());
        let (lower, upper) = self.test.bounds();
        let adjusted = ADJUSTED_RATE.into_iter().zip(Cell::estimate(self.adjusted_rate()));
        let always = [
            ("verdict", Cell::text(verdict)),
            ("new", Cell::text(&self.bots[0])),
            ("old", Cell::text(&self.bots[1])),
            ("rules", Cell::text(&self.rules)),
            ("players", Cell::Count(self.players as u64)),
            ("games", Cell::Count(self.wins.count())),
            ("wins", Cell::Count(self.wins.amount())),
            ("win_rate", rate),
            ("ci_low", low),
            ("ci_high", high),
            ("unfinished", Cell::Count(self.unfinished)),
            ("margin", Cell::Figure(self.test.margin)),
            ("alpha", Cell::Figure(self.test.alpha)),
            ("beta", Cell::Figure(self.test.beta)),
            ("llr", Cell::Figure(self.evidence)),
            ("llr_low", Cell::Figure(lower)),
            ("llr_high", Cell::Figure(upper)),
            ("seed", Cell::Count(self.seed)),
        ];
        Table::answer(always.into_iter().chain(adjusted.filter(|_| self.scores.is_some())))
    }
}
