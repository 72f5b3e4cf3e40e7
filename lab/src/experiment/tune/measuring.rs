//! Has the scouts or the judges play some rule sets, and adds up their games from stage to stage.

use std::mem;
use std::ops::Range;

use itertools::Itertools;
use trouble_bots::Cost;

use super::evidence::Evidence;
use super::parties::Parties;
use super::search::{Contender, Search, Stage};
use super::sketch::Sketch;
use crate::experiment::party::{Party, Playtest};
use crate::metric::Outcomes;
use crate::stats::Sums;
use crate::words::listed;
use crate::{Error, RuleSet};

/// Only the seats need many games. The other figures differ more widely and cost more, so they get
/// one game in so many: from quick bots, and from those that think.
const ONE_IN: [u64; 2] = [20, 50];
/// With fewer games, a share on a card would be out by more than a point.
const FEWEST_OF_A_JUDGE: u64 = 6000;
const FEWEST_OF_A_SCOUT: u64 = 96;
/// The fewest games that tell anything of one quick bot's wins.
const FEWEST_FOR_WINS: u64 = 480;
/// More games than any stage plays, and a multiple of every size of block.
const DICE_OF_A_DRAW: u64 = 24 << 32;

impl Search<'_> {
    /// Says `what` comes next, in which so many rule sets [`play`](Self::play).
    pub(super) fn announce(&self, what: &str, rule_sets: usize, stage: Stage, games: u64) {
        let each: u64 = self.plan(stage, games).map(|(_, [games, _])| games).sum();
        self.playtest.run.begin_stage(what, rule_sets as u64 * each);
    }

    /// What a stage makes of these rule sets, with none of their earlier games.
    pub(super) fn try_afresh(
        &self,
        field: &[Contender],
        stage: Stage,
        games: u64,
    ) -> Result<Vec<Contender>, Error> {
        let names = listed(field.iter().map(|it| it.proposal.rules.name()), "and");
        let what = match stage {
            _ if field.is_empty() => return Ok(Vec::new()),
            Stage::Cards => format!("Fresh dice for {names}"),
            Stage::Readings => "Checking other readings of the box".to_owned(),
            _ => format!("Trying {names}"),
        };
        self.announce(&what, field.len(), stage, games);
        let mut field = field.to_vec();
        for contender in &mut field {
            contender.scouted = mem::take(&mut contender.evidence);
            contender.played.clear();
        }
        self.play(&mut field, stage, games).map(|()| field)
    }

    /// Adds to the games of each rule set, of which the first party plays so many.
    pub(super) fn play(
        &self,
        field: &mut [Contender],
        stage: Stage,
        games: u64,
    ) -> Result<(), Error> {
        // A journal knows sums by their games, so those that the judges play too are kept in full.
        let is_rough = !stage.is_for_judges() && stage != Stage::Yardstick;
        let playtest = Playtest { is_rough, ..self.playtest };
        let rules = field.iter().map(|it| &it.proposal.rules).collect_vec();
        let mut played = vec![Vec::new(); field.len()];
        for (party, [games, scored]) in self.plan(stage, games) {
            let new = playtest.play(&rules, party, self.dice(stage, games), scored)?;
            playtest.run.require_whole()?;
            played.iter_mut().zip(new).for_each(|(all, new)| all.push(new));
        }
        for (contender, new) in field.iter_mut().zip(played) {
            contender.played.merge(&new);
            contender.evidence = self.evidence(contender, stage.is_for_judges());
        }
        Ok(())
    }

    /// How so many fresh games of a party end under each rule set.
    pub(super) fn outcomes(
        &self,
        rules: &[&RuleSet],
        party: &Party,
        games: u64,
    ) -> Result<Vec<Outcomes>, Error> {
        let played = self.playtest.play(rules, party, self.dice(Stage::Fitting, games), 0)?;
        self.playtest.run.require_whole()?;
        Ok(played.iter().map(|it| it.outcomes.total()).collect())
    }

    /// The seed's first games are kept for the cards, and for what they are compared with.
    fn dice(&self, stage: Stage, games: u64) -> Range<u64> {
        self.draws.update(|draws| draws + 1);
        let draw = match stage {
            Stage::Screening => 1,
            Stage::Halving | Stage::Fitting | Stage::Audition => 1 + self.draws.get(),
            _ => 0,
        };
        draw * DICE_OF_A_DRAW..draw * DICE_OF_A_DRAW + games
    }

    /// Every party of a stage, with its games and how many of those have scorecards.
    fn plan(&self, stage: Stage, games: u64) -> impl Iterator<Item = (&Party, [u64; 2])> {
        let fewest = match stage {
            Stage::Readings => 0,
            Stage::Halving => FEWEST_OF_A_SCOUT,
            Stage::Fitting => games.div_ceil(4),
            _ => FEWEST_OF_A_JUDGE,
        };
        let needs_wins = self.goal.requirements.iter().any(|it| it.metric.is_of_first_bot());
        let panels = self.parties.iter().map(move |it| it.panel(stage.is_for_judges()));
        panels.flat_map(|panel| panel.iter().enumerate()).map(move |(at, party)| {
            let is_quick = party.cost() == Cost::Quick;
            let few = (games / ONE_IN[usize::from(!is_quick)]).max(fewest.min(games));
            let own = match (stage, party.only_metric) {
                _ if at == 0 => games,
                (Stage::Start | Stage::Cards, _) => few,
                (Stage::Screening | Stage::Audition, None) => few,
                (Stage::Readings | Stage::Fitting, _) | (_, None) => 0,
                // Only a card needs the figures that play no part in the ranking.
                (_, Some(metric)) if !self.tune.asks_about(metric) => 0,
                // So few games cannot tell skill, unless a limit on it rules some out.
                (Stage::Screening, _) if !needs_wins => 0,
                _ if is_quick => games.max(FEWEST_FOR_WINS),
                _ => few,
            };
            (party, [own, few])
        })
    }

    fn evidence(&self, contender: &Contender, is_judged: bool) -> Evidence {
        let (rules, mut played) = (&contender.proposal.rules, contender.played.iter());
        let of_players = |parties: &Parties| {
            let sketch = |(party, played)| {
                Sketch::of(&self.playtest.profile(played, rules, party), !is_judged)
            };
            let mut all =
                parties.panel(is_judged).iter().zip(&mut played).map(sketch).collect_vec();
            all[0] = all.iter().fold(all[0].clone(), Sketch::or);
            all.truncate(if is_judged { all.len() } else { 1 });
            all
        };
        Evidence { by_players: self.parties.iter().map(of_players).collect(), is_judged }
    }
}
