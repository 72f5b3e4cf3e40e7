//! Has every judge play some rule sets.

use itertools::izip;
use trouble_bots::Cost;

use super::evidence::{Evidence, Profiles};
use super::search::{Games, Search, Stage};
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
        let judges = self.parties.iter().flat_map(|parties| &parties.judges);
        let in_all = judges.map(|party| self.games_of(party, games)).sum::<u64>()
            + games * self.parties.len() as u64;
        let purpose = if matches!(stage, Stage::Cards) { "Fresh dice for" } else { "Trying" };
        let names = listed(rules.iter().map(|rules| rules.name()), "and");
        playtest.run.begin_stage(&format!("{purpose} {names}"), in_all * rules.len() as u64);

        for parties in &self.parties {
            let mut found = vec![Vec::new(); rules.len()];
            for party in &parties.judges {
                let dice = stage.dice(self.games_of(party, games));
                let profiles = playtest.profiles(rules, party, dice)?;
                playtest.run.require_whole()?;
                found.iter_mut().zip(profiles).for_each(|(found, new)| found.push(new));
            }
            let first = &parties.judges[0];
            let outcomes = playtest.outcomes(rules, first, stage.dice(games))?;
            for (rules, evidence, mut others, outcomes) in
                izip!(rules, &mut evidence, found, outcomes)
            {
                let main = playtest.profile_of(&outcomes, rules, first).or(others.remove(0));
                evidence.by_players.push(Profiles { main, others });
            }
        }
        Ok(evidence)
    }

    /// The games that a judge plays for its profile.
    fn games_of(&self, party: &Party, plain: u64) -> u64 {
        let Games { scored, slow, .. } = Games::with_plain(plain);
        let is_style = party.keeps_scores();
        match self.tune.tries_finalists() {
            true if is_style && party.cost() == Cost::Quick => scored.max(plain.min(FEWEST_GAMES)),
            true => slow.max(plain.min(FEWEST_GAMES)),
            false if is_style => scored,
            false => slow,
        }
    }
}
