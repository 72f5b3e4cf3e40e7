//! What the numbers say, in plain sentences.

use itertools::Itertools;
use trouble_lab::experiment::tournament::Division;
use trouble_lab::metric::Metric;
use trouble_lab::stats::{CONFIDENCE, ENOUGH_BLOCKS, Estimate};

use super::{League, seat_name};
use crate::report::{TEAMS_OF_COPIES, seats_line};
use crate::text::{Unit, counted, grouped, in_units, listed};

/// More sentences of one kind would bury the rest. The crosstable has them all.
const MOST_OF_A_KIND: usize = 3;
/// Only a shard, or a run that was stopped, can come to this.
const UNRATED: &str = "Some bots have yet to meet the others, so there are no ratings.";
const MOST_NAMES: usize = 8;

impl League<'_> {
    /// What was played, in a line.
    pub(super) fn scope(&self) -> String {
        let games = self.divisions.iter().map(Division::games).sum();
        let bots = self.asked.bots.len() as u64;
        let kind = match self.asked.gauntlet {
            Some(_) => format!("A gauntlet: {} against {}", self.name(0), counted(bots - 1, "bot")),
            None => format!("A round robin of {bots} bots"),
        };
        format!("{kind}, over {}.", counted(games, "game"))
    }

    /// The answer to "which is best?".
    pub(super) fn headline(&self) -> String {
        let champions = self.divisions.iter().filter_map(Division::champion).counts();
        let all = self.divisions.len();
        let is_level = |d: &Division| d.pairs.iter().all(|p| !d.is_stronger(p.bot, p.opponent));
        match champions.into_iter().sorted().collect_vec()[..] {
            _ if self.divisions.iter().all(|d| d.unfinished() == d.games()) => {
                "No game finished, so the bots cannot be compared.".to_owned()
            }
            [] if self.divisions.iter().all(is_unrated) => UNRATED.to_owned(),
            [] if self.asked.luck_adjusted => {
                "The ratings name no strongest bot. With the luck taken out, the findings may."
                    .to_owned()
            }
            [] if self.divisions.iter().all(is_level) => {
                "There is no detectable difference between the bots' ratings.".to_owned()
            }
            [] => "There is no detectable difference between the strongest bots.".to_owned(),
            [(bot, _)] if all == 1 => format!("{} is the strongest bot.", self.name(bot)),
            [(bot, won)] if won == all => {
                format!("{} is the strongest bot in every kind of game played.", self.name(bot))
            }
            [(bot, won)] => format!(
                "{} is the strongest bot in {won} of the {all} kinds of game played; elsewhere no \
                 bot is clearly ahead.",
                self.name(bot)
            ),
            ref several => {
                let each = several.iter().map(|&(bot, won)| format!("{} in {won}", self.name(bot)));
                let each = listed(each, "and");
                format!("Of the {all} kinds of game played, the strongest bot is {each}.")
            }
        }
    }

    /// On the bots, the seats and the length of a division's games.
    pub(super) fn findings(&self, division: &Division) -> Vec<String> {
        let (unfinished, cap) = (division.unfinished(), grouped(self.asked.setup.max_pops.into()));
        if unfinished == division.games() {
            return vec![format!("No game finished within {cap} pops.")];
        }
        let bots = match self.asked.gauntlet.is_some() {
            _ if is_unrated(division) => vec![UNRATED.to_owned()],
            true => self.gauntlet(division),
            false => [self.leader(division), self.ties(division), self.upsets(division)].concat(),
        };
        let lost = (unfinished > 0).then(|| {
            let games = counted(division.games(), "game");
            format!("{} of {games} did not finish within {cap} pops.", grouped(unfinished))
        });
        let of_bots = [Some(bots.join(" ")), self.fine_order(division), self.reason(division)];
        let rotation =
            (!division.rules.rules().treats_seats_alike()).then(|| seats_line(false).to_owned());
        let teams = (division.teams() < division.players).then(|| TEAMS_OF_COPIES.to_owned());
        let of_games =
            [teams, rotation, seats(division), length(division), lost, self.scarcity(division)];
        of_bots.into_iter().chain(of_games).flatten().collect()
    }

    /// The leaders, where less luck or shared dice can tell them apart more finely than usual. In a
    /// gauntlet they are the leaders among those that it was run against.
    fn fine_order(&self, division: &Division) -> Option<String> {
        let (opening, units) = match (self.asked.luck_adjusted, self.asked.same_dice) {
            (true, _) => ("With the luck taken out", "points"),
            (false, true) => ("On the same dice", "Elo"),
            (false, false) => return None,
        };
        let lead = |bot, other| {
            let pair = division.pair(bot, other)?;
            match pair.adjusted_p_value {
                Some(p_value) => Some((pair.adjusted_lead?.in_points(), p_value)),
                None => Some((pair.elo_lead?, pair.p_value)),
            }
        };
        let mut bots = division.ranking();
        bots.retain(|&bot| self.asked.gauntlet.is_none() || self.asked.bots.len() == 2 || bot != 0);
        let over_first = |bot| lead(bot, 0).map_or(0.0, |(lead, _)| lead.value);
        bots.sort_by(|&a, &b| over_first(b).total_cmp(&over_first(a)));
        let step = |(bot, next)| {
            let ((lead, p_value), bot, next) = (lead(bot, next)?, self.name(bot), self.name(next));
            Some(match p_value < 1.0 - CONFIDENCE {
                true => format!("{bot} leads {next} by {}", in_units(lead, units)),
                false => format!("{bot} cannot be told from {next}"),
            })
        };
        let steps = bots.into_iter().tuple_windows().take(MOST_OF_A_KIND).filter_map(step);
        let steps = listed(steps, "and");
        (!steps.is_empty()).then(|| format!("{opening}, {steps}."))
    }

    /// A hint to play more, where no champion may have been found only because the games were few.
    fn scarcity(&self, division: &Division) -> Option<String> {
        let seatings: u64 = (1..=division.teams() as u64).product();
        let enough = ENOUGH_BLOCKS * seatings;
        (self.asked.games < enough && division.champion().is_none()).then(|| {
            format!("These are few games: {enough} or more in each match-up would tell much more.")
        })
    }

    fn names(&self, bots: &[usize]) -> String {
        let named = if bots.len() > MOST_NAMES { MOST_NAMES - 1 } else { bots.len() };
        let names = bots[..named].iter().map(|&bot| self.name(bot).to_owned());
        let others = (named < bots.len()).then(|| format!("{} others", bots.len() - named));
        listed(names.chain(others), "and")
    }

    fn record(&self, division: &Division, bot: usize) -> String {
        let row = &division.win_rates[bot];
        let rate = 100.0 * row.wins as f64 / row.games as f64;
        format!("wins {rate:.1}% of its games (a fair share is {:.1}%)", 100.0 * row.fair_share)
    }

    fn leader(&self, division: &Division) -> Vec<String> {
        let ranking = division.ranking();
        let (first, second, last) = (ranking[0], ranking[1], ranking[ranking.len() - 1]);
        let strongest = division.champion().and(division.pair(first, second)).map(|pair| {
            let (name, next) = (self.name(first), self.name(second));
            let record = self.record(division, first);
            let lead = pair.elo_lead.map_or_else(String::new, |lead| in_units(lead, "Elo"));
            format!("{name} is the strongest: it {record}, and leads {next} by {lead}.")
        });
        let others = &ranking[..ranking.len() - 1];
        let is_last = others.len() > 1 && others.iter().all(|&bot| division.is_stronger(bot, last));
        let weakest = is_last.then(|| format!("{} is the weakest.", self.name(last)));
        strongest.into_iter().chain(weakest).collect()
    }

    /// Runs of neighbours in the ranking of which no two can be told apart. Two may share an end.
    fn ties(&self, division: &Division) -> Vec<String> {
        let ranking = division.ranking();
        let mut runs: Vec<&[usize]> = Vec::new();
        let mut start = 0;
        for end in 1..=ranking.len() {
            let above = |next: &usize| {
                ranking[start..end].iter().rposition(|&bot| division.is_stronger(bot, *next))
            };
            if let Some(last_above) = ranking.get(end).map_or(Some(0), above) {
                runs.push(&ranking[start..end]);
                start = (start + last_above + 1).max(end - 1);
            }
        }
        let sentence = |run: &[usize]| {
            let place =
                if run[0] == ranking[0] && run.len() < ranking.len() { " at the top" } else { "" };
            let mut pairs =
                run.iter().permutations(2).filter_map(|two| division.pair(*two[0], *two[1]));
            let what = if pairs.any(|pair| pair.beats) { "the ratings of " } else { "" };
            format!("There is no detectable difference{place} between {what}{}.", self.names(run))
        };
        let ties = runs.into_iter().filter(|run| run.len() > 1).map(sentence);
        let ties = ties.take(MOST_OF_A_KIND).collect_vec();
        if ties.is_empty() && division.champion().is_none() {
            return vec!["No bot is clearly ahead of all the others.".to_owned()];
        }
        ties
    }

    /// Where ratings do not tell the whole story, as in a field that is not transitive.
    fn upsets(&self, division: &Division) -> Vec<String> {
        let is_unforetold = |lead: Estimate| lead.value < 0.0 || lead.allows(0.0);
        let upsets =
            division.pairs.iter().filter(|p| p.beats && p.elo_lead.is_some_and(is_unforetold));
        let sentences = upsets.take(MOST_OF_A_KIND).map(|pair| {
            let (bot, opponent) = (self.name(pair.bot), self.name(pair.opponent));
            format!("{bot} beats {opponent} when they meet, though the ratings do not show it.")
        });
        sentences.collect()
    }

    fn gauntlet(&self, division: &Division) -> Vec<String> {
        let (challenger, name) = (0, self.name(0));
        let field = division.ranking().into_iter().filter(|&bot| bot != challenger);
        let (weaker, rest): (Vec<_>, Vec<_>) =
            field.partition(|&b| division.is_stronger(challenger, b));
        let (stronger, level): (Vec<_>, Vec<_>) =
            rest.iter().partition(|&&bot| division.is_stronger(bot, challenger));
        let verdicts = [
            ("It is stronger than", weaker),
            ("It is weaker than", stronger),
            ("There is no detectable difference from", level),
        ];
        let verdicts = verdicts.iter().filter(|(_, bots)| !bots.is_empty());
        std::iter::once(format!("{name} {}.", self.record(division, challenger)))
            .chain(verdicts.map(|(verdict, bots)| format!("{verdict} {}.", self.names(bots))))
            .collect()
    }
}

fn is_unrated(division: &Division) -> bool {
    division.ratings.iter().all(|rating| rating.elo.is_none())
}

fn seats(division: &Division) -> Option<String> {
    let gap = division.measure(None, Metric::SeatGap)?;
    let apart = in_units(gap.in_points(), "points");
    if gap.allows(0.0) {
        return Some(format!(
            "There is no detectable difference between the seats: the best leads the worst by {apart}."
        ));
    }
    let (worst, best) = division.seats_of(None).minmax_by_key(|seat| seat.wins).into_option()?;
    let figures = Unit::Percent.figures([gap]);
    let [most, least] = [best.win_rate?, worst.win_rate?].map(|rate| figures.in_full(rate));
    let team = if division.teams() < division.players { "the team in " } else { "" };
    let [best, worst] = [best, worst].map(|it| format!("{team}{}", seat_name(division, it.seat)));
    Some(format!(
        "Seats matter: {best} wins {most} of games, and {worst} wins {least}: a gap of {apart}."
    ))
}

fn length(division: &Division) -> Option<String> {
    let mean = division.measure(None, Metric::MeanPops)?.value;
    let long = division.measure(None, Metric::P90Pops).filter(|long| long.interval.is_some());
    let tail = long
        .map_or_else(String::new, |long| format!(", and one in ten takes over {:.0}", long.value));
    let game = if division.unfinished() > 0 { "A finished game" } else { "A game" };
    Some(format!("{game} takes {mean:.0} pops on average{tail}."))
}
