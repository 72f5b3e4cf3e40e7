//! The result of the main job: win rates for each rule set and entrant.

use itertools::Itertools;

use crate::stats::{BlockSums, CONFIDENCE, simultaneous};
use crate::text::{Figures, bold, columns, counted, grouped, seed_line};
use crate::{Cell, Table};

/// What one set of bots did under one rule set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchResult {
    /// The name of the rule set.
    pub rules: String,
    /// One for each player, in the order in which the bots were given.
    pub entrants: Vec<Entrant>,
    /// The pops of the finished games.
    pub pops: BlockSums,
    /// The games that reached the cap on pops.
    pub unfinished: u64,
}

/// What one of the bots did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entrant {
    /// The bot's name and parameters.
    pub bot: String,
    /// Its wins in all games.
    pub wins: BlockSums,
    /// Its games from each seat, if they were told apart.
    pub seats: Vec<SeatResult>,
}

/// The games that an entrant played from one seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct SeatResult {
    /// Its wins.
    pub wins: BlockSums,
    /// The pops of those that finished.
    pub pops: BlockSums,
}

/// What a row of [`WinRates`] covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Split {
    /// An entrant.
    Entrant,
    /// An entrant in one seat.
    Seat,
}

/// Some matches that were played with one seed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WinRates {
    seed: u64,
    matches: Vec<MatchResult>,
}

struct Row<'a> {
    entrant: u64,
    bot: &'a str,
    seat: Option<u64>,
    games: SeatResult,
}

impl Entrant {
    /// A bot with its wins, and with its `seats` if they were told apart.
    #[doc(hidden)]
    pub fn new(bot: impl ToString, wins: BlockSums, seats: Vec<SeatResult>) -> Self {
        Self { bot: bot.to_string(), wins, seats }
    }
}

impl MatchResult {
    /// Games under the rule set of this name, of which `pops` has those that finished.
    #[doc(hidden)]
    pub fn new(rules: &str, entrants: Vec<Entrant>, pops: BlockSums, unfinished: u64) -> Self {
        Self { rules: rules.to_owned(), entrants, pops, unfinished }
    }

    /// The games that were played.
    pub fn games(&self) -> u64 {
        self.pops.count() + self.unfinished
    }

    /// Half the width of the widest interval of a win rate, which is 0.5 with no games.
    #[doc(hidden)]
    pub fn widest_margin(&self, split: Split) -> f64 {
        let interval = |row: Row| row.games.wins.rate(CONFIDENCE)?.interval;
        let margin = |row| interval(row).map_or(0.5, |(low, high)| (high - low) / 2.0);
        self.rows(split).into_iter().map(margin).fold(0.0, f64::max)
    }

    fn rows(&self, split: Split) -> Vec<Row<'_>> {
        let mut rows = Vec::new();
        for (number, entrant) in (1..).zip(&self.entrants) {
            let row = |seat, games| Row { entrant: number, bot: &entrant.bot, seat, games };
            match split {
                Split::Entrant => {
                    rows.push(row(None, SeatResult { wins: entrant.wins, pops: self.pops }));
                }
                Split::Seat => {
                    rows.extend(
                        (1..).zip(&entrant.seats).map(|(seat, &games)| row(Some(seat), games)),
                    );
                }
            }
        }
        rows
    }

    fn to_text(&self, split: Split) -> String {
        let players = self.entrants.len();
        let title = format!("{}: {}, {players} players", self.rules, counted(self.games(), "game"));
        let seat_columns: &[&str] = if split == Split::Seat { &["seat", "games"] } else { &[] };
        let header = [&["#", "bot"], seat_columns, &["wins", "win rate", "95% interval"]].concat();
        let rows = self.rows(split);
        let percent =
            Figures::percent(rows.iter().filter_map(|row| row.games.wins.rate(CONFIDENCE)));
        let cells = |row: Row| {
            let wins = row.games.wins;
            let mut cells = vec![row.entrant.to_string(), row.bot.to_owned()];
            cells.extend(row.seat.into_iter().flat_map(|seat| [seat, wins.count()]).map(grouped));
            let rate = wins.rate(CONFIDENCE);
            let shown =
                [rate.map(|r| percent.show(r.value)), rate.and_then(|r| percent.interval(r))];
            cells.push(grouped(wins.amount()));
            cells.extend(shown.map(|text| text.unwrap_or_else(|| "-".to_owned())));
            cells
        };
        let table = columns(&header, 2, rows.into_iter().map(cells).collect());
        let seats = (split == Split::Seat).then(|| self.seat_verdict());
        let sentences = [self.verdict(), seats, self.length()].into_iter().flatten();
        sentences.fold(format!("{}\n{table}", bold(&title)), |text, s| format!("{text}  {s}\n"))
    }

    /// Who beats an even share of the finished games, allowing for having several to pick from.
    fn verdict(&self) -> Option<String> {
        let players = self.entrants.len() as f64;
        let fair_share = self.pops.count() as f64 / self.games() as f64 / players;
        // With two players, one's gain is the other's loss, so there is a single comparison.
        let comparisons = if self.entrants.len() == 2 { 1 } else { self.entrants.len() };
        let confidence = simultaneous(CONFIDENCE, comparisons);
        let mut named = [Vec::new(), Vec::new()];
        for (number, entrant) in (1..).zip(&self.entrants) {
            let rate = entrant.wins.rate(confidence).filter(|_| fair_share > 0.0)?;
            if !rate.allows(fair_share) {
                named[usize::from(rate.value < fair_share)].push(self.name_of(number, entrant));
            }
        }
        let share = format!("the fair share of {:.1}%", 100.0 * fair_share);
        let win = |names: &[String]| if names.len() == 1 { "wins" } else { "win" };
        Some(match named.each_ref().map(Vec::as_slice) {
            [[], []] => "No detectable difference between the bots.".to_owned(),
            [[winner], [loser]] if self.entrants.len() == 2 => format!("{winner} beats {loser}."),
            [[], below] => format!("{} {} less than {share}.", below.join(" and "), win(below)),
            [above, _] => format!("{} {} more than {share}.", above.join(" and "), win(above)),
        })
    }

    /// Names the first entrant with two seats whose intervals lie apart, when those of all rows are
    /// made to hold together. The rows share dice, so they cannot simply be pooled.
    fn seat_verdict(&self) -> String {
        let confidence = simultaneous(CONFIDENCE, self.entrants.len().pow(2));
        let gap = |(number, entrant): (usize, &Entrant)| {
            let seats = (1..).zip(&entrant.seats);
            let rates =
                seats.filter_map(|(seat, games)| Some((seat, games.wins.rate(confidence)?)));
            let ((worst, low), (best, high)) =
                rates.minmax_by(|a, b| a.1.value.total_cmp(&b.1.value)).into_option()?;
            (low.interval?.1 < high.interval?.0).then(|| {
                let figures = Figures::percent([low, high]).brief();
                let [low, high] = [low, high].map(|rate| figures.show(rate.value));
                let name = self.name_of(number, entrant);
                format!("Seats matter: {name} wins {high} from seat {best}, and {low} from seat {worst}.")
            })
        };
        let found = (1..).zip(&self.entrants).find_map(gap);
        found.unwrap_or_else(|| "No detectable difference between the seats.".to_owned())
    }

    /// The bot's name, with the entrant's number if that does not tell it apart.
    fn name_of(&self, number: usize, Entrant { bot, .. }: &Entrant) -> String {
        let is_repeated = self.entrants.iter().filter(|other| other.bot == *bot).count() > 1;
        if is_repeated { format!("{bot} (#{number})") } else { bot.clone() }
    }

    fn length(&self) -> Option<String> {
        let Some(mean) = self.pops.mean(CONFIDENCE) else {
            return Some("No game finished.".to_owned());
        };
        let figures = Figures::plain([mean]);
        let (pops, interval) = (figures.show(mean.value), figures.interval(mean));
        let interval = interval.map_or_else(String::new, |interval| format!(" ({interval})"));
        Some(match self.unfinished {
            0 => format!("A game takes {pops} pops on average{interval}."),
            unfinished => format!(
                "A finished game takes {pops} pops on average{interval}; {} did not finish.",
                grouped(unfinished)
            ),
        })
    }
}

impl WinRates {
    /// The `matches` of a run with this `seed`.
    pub fn new(seed: u64, matches: Vec<MatchResult>) -> Self {
        Self { seed, matches }
    }

    /// A table and a verdict for each rule set, for a terminal.
    pub fn to_text(&self, split: Split) -> String {
        let matches: Vec<String> = self.matches.iter().map(|m| m.to_text(split)).collect();
        format!("{}\n{}", matches.join("\n"), seed_line(self.seed))
    }

    /// The rows for programs. `docs/results.md` describes the columns.
    pub fn to_table(&self, split: Split) -> Table {
        let entrant = ["rules", "players", "entrant", "bot"];
        let wins = ["games", "wins", "win_rate", "ci_low", "ci_high", "unfinished", "mean_pops"];
        let more = ["seed", "mean_pops_low", "mean_pops_high"];
        let seat = (split == Split::Seat).then_some("seat");
        let mut table = Table::new(entrant.into_iter().chain(wins).chain(more).chain(seat));
        for result in &self.matches {
            for row in result.rows(split) {
                let SeatResult { wins, pops } = row.games;
                let [rate, low, high] = Cell::estimate(wins.rate(CONFIDENCE));
                let [mean_pops, pops_low, pops_high] = Cell::estimate(pops.mean(CONFIDENCE));
                let cells = [
                    Cell::text(&result.rules),
                    Cell::Count(result.entrants.len() as u64),
                    Cell::Count(row.entrant),
                    Cell::text(row.bot),
                    Cell::Count(wins.count()),
                    Cell::Count(wins.amount()),
                    rate,
                    low,
                    high,
                    Cell::Count(wins.count() - pops.count()),
                    mean_pops,
                    Cell::Count(self.seed),
                    pops_low,
                    pops_high,
                ];
                table.push(cells.into_iter().chain(row.seat.map(Cell::Count)));
            }
        }
        table
    }
}
