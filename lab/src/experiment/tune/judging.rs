//! Has every judge play some rule sets.

use itertools::{Itertools, izip};
use trouble_bots::Cost;

use super::evidence::{Evidence, Sketches};
use super::scouting::Totals;
use super::search::{Games, Search, Stage};
use super::sketch::Sketch;
use crate::experiment::party::Party;
use crate::words::listed;
use crate::{Error, RuleSet};

/// With fewer games, a share on a card would be out by more than a point.
const FEWEST_GAMES: u64 = 6000;

impl Search<'_> {
    /// What every judge makes of each rule set, where the first plays so many plain `games`.
    pub(super) fn judge(
        &self,
        rules: &[&RuleSet],
        stage: Stage,
        games: u64,
    ) -> Result<Vec<Evidence>, Error> {
        let (playtest, mut evidence) = (&self.playtest, vec![Evidence::default(); rules.len()]);
        // Only a card needs the figures that play no part in the ranking.
        let is_card = matches!(stage, Stage::Cards);
        let is_needed = |party: &&Party| {
            is_card || party.only_metric().is_none_or(|it| self.tune.asks_about(it))
        };
        let judges = self.parties.iter().flat_map(|parties| &parties.judges).filter(is_needed);
        let in_all = judges.map(|party| self.games_of(party, games)).sum::<u64>()
            + games * self.parties.len() as u64;
        let purpose = if is_card { "Fresh dice for" } else { "Trying" };
        let names = listed(rules.iter().map(|rules| rules.name()), "and");
        playtest.run.begin_stage(&format!("{purpose} {names}"), in_all * rules.len() as u64);

        for parties in &self.parties {
            let mut found = vec![Vec::new(); rules.len()];
            for party in parties.judges.iter().filter(is_needed) {
                let dice = stage.dice(self.games_of(party, games));
                let profiles = playtest.profiles(rules, party, dice)?;
                playtest.run.require_whole()?;
                found.iter_mut().zip(profiles).for_each(|(found, new)| found.push(new));
            }
            let first = &parties.judges[0];
            let outcomes = playtest.outcomes(rules, first, stage.dice(games))?;
            for (rules, evidence, mut all, outcomes) in izip!(rules, &mut evidence, found, outcomes)
            {
                all[0] = playtest.profile_of(&outcomes, rules, first).or(all[0].clone());
                let others = all[1..].iter().map(Sketch::of).collect_vec();
                let main = others.iter().fold(Sketch::of(&all[0]), Sketch::or);
                evidence.by_players.push(Sketches { main, others });
                evidence.in_full.extend(all.into_iter().filter(|_| is_card));
            }
        }
        Ok(evidence)
    }

    /// What the scouts make of some rules, in the very games that the judges play of the starting
    /// ones. So where the scouts are the judges, they find no difference to correct.
    pub(super) fn scout_once(&self, rules: &RuleSet, plain: u64) -> Result<Evidence, Error> {
        let (scored, slow) =
            (self.games_of(&self.parties[0].scouts[0], plain), plain.min(FEWEST_GAMES));
        let games = Games { plain, scored, slow };
        self.playtest.run.begin_stage("Measuring the starting rules", self.scouts_games(games));
        Ok(self.scout(&[rules], &mut [&mut Totals::new()], Stage::Start, games)?.remove(0))
    }

    /// The games that a judge plays for its profile.
    fn games_of(&self, party: &Party, plain: u64) -> u64 {
        let Games { scored, slow, .. } = Games::with_plain(plain);
        let is_style = party.keeps_scores();
        let games = if is_style && party.cost() == Cost::Quick { scored } else { slow };
        let is_ranked = party.only_metric().is_none_or(|it| self.tune.asks_about(it));
        if is_ranked || self.tune.tries_finalists() {
            games.max(plain.min(FEWEST_GAMES))
        } else {
            games
        }
    }
}
