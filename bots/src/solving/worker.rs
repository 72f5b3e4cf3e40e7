//! One thread's share of a solve: new values for one strip after another.

use fearless_simd::dispatch;
use itertools::iproduct;
use trouble_engine::Seat;

use super::WIN;
use super::best_play::{BestPlay, Expansion};
use super::equations::Equations;
use super::guess::Guesser;
use super::layout::Layout;
use super::opponent::{Opponent, Rival};
use super::situations::Family;
use super::strip::Strip;
use crate::{BotError, Network};

pub(super) struct Worker {
    /// The families in which the mover plays as well as can be.
    families: Vec<Family>,
    /// The bot to reply to, with the families of its seat.
    opponent: Option<(Opponent, Vec<Family>)>,
    guesser: Option<Guesser>,
    /// One for each view. While the values for one are on their way, the other is worked on.
    expansions: [Expansion; 2],
    best_play: BestPlay,
    equations: Equations,
}

impl Worker {
    pub(super) fn new(
        layout: &Layout,
        rival: Option<(&Rival, Seat)>,
        network: Option<&Network>,
    ) -> Result<Self, BotError> {
        let (rival, seat) = rival.unzip();
        let opponent = rival.map(|rival| Opponent::new(layout, rival)).transpose()?;
        let all = layout.situations.families(&layout.game, seat.map(Seat::index));
        let (theirs, families) = all.into_iter().partition(|it| Some(it.head.turn()) == seat);
        Ok(Self {
            families,
            opponent: opponent.map(|opponent| (opponent, theirs)),
            guesser: network.map(|network| Guesser::new(&layout.game, network)),
            expansions: [(); 2].map(|()| Expansion::new(layout)),
            best_play: BestPlay::new(layout),
            equations: Equations::new(layout.cell_size()),
        })
    }

    /// Gives the cells their first `values`: a guess for each family, or else one half.
    pub(super) fn guess(&mut self, strip: &Strip, values: &mut [u32]) {
        values.fill(WIN / 2);
        let Some(guesser) = &mut self.guesser else { return };
        let theirs = self.opponent.iter().flat_map(|(_, families)| families);
        for (family, view) in iproduct!(self.families.iter().chain(theirs), 0..2) {
            let guesses = guesser.guess(strip, view, &family.head);
            for (cell, guess) in values.chunks_mut(strip.layout.cell_size()).zip(guesses) {
                family.members.iter().for_each(|it| cell[strip.state(view, it.situation)] = guess);
            }
        }
    }

    /// Gives the cells better `values`, from the rest of the table. Each change is made `times` as large.
    pub(super) fn improve(
        &mut self,
        strip: &Strip,
        times: f32,
        values: &mut [u32],
    ) -> Result<(), BotError> {
        let Self { families, opponent, expansions, best_play, equations, .. } = self;
        equations.clear();
        if let Some((opponent, families)) = opponent {
            iproduct!(families.iter(), 0..2)
                .try_for_each(|(family, view)| opponent.add(strip, view, family, equations))?;
        }
        dispatch!(strip.layout.game.backend().level(), simd => {
            for family in families.iter() {
                for (view, expansion) in expansions.iter_mut().enumerate() {
                    expansion.find(strip, view, family);
                }
                for (view, expansion) in expansions.iter().enumerate() {
                    for member in &family.members {
                        best_play.choose(strip, expansion, member);
                        best_play.weigh(simd, strip, expansion, (view, member), equations);
                    }
                }
            }
            equations.solve(simd);
        });
        for (lane, cell) in values.chunks_mut(strip.layout.cell_size()).enumerate() {
            for (state, (value, changes)) in cell.iter_mut().zip(&equations.changes).enumerate() {
                *value = strip
                    .value(lane, state)
                    .saturating_add_signed((changes[lane] * times) as i32)
                    .min(WIN);
            }
        }
        Ok(())
    }
}
