//! The weights that ship, and what they already know of other games.
//!
//! Self-play cannot begin a long game from random weights. They play so aimlessly that hardly a
//! game ends, and with no wins to learn from they settle on giving everyone the same chance.
//! Shipped weights know from the first pop that progress and captures are good.

use std::path::Path;

use itertools::iproduct;
use trouble_engine::{BackwardPastStart, Face, Game};

use super::inputs::{Condition, HIDDEN, Numbering, PEGS, STAGES};
use super::network::LARGEST_WEIGHT;
use super::{Network, twins};

/// For two, three and four players. `weights/README.md` has the commands that made them.
const CLASSIC: [&[u8]; 3] = [
    include_bytes!("../../weights/classic-2.weights"),
    include_bytes!("../../weights/classic-3.weights"),
    include_bytes!("../../weights/classic-4.weights"),
];
const EDITION_2024: [&[u8]; 3] = [
    include_bytes!("../../weights/2024-2.weights"),
    include_bytes!("../../weights/2024-3.weights"),
    include_bytes!("../../weights/2024-4.weights"),
];
const WARP: [&[u8]; 3] = [
    include_bytes!("../../weights/warp-2.weights"),
    include_bytes!("../../weights/warp-3.weights"),
    include_bytes!("../../weights/warp-4.weights"),
];

type Row = [f32; HIDDEN];

/// The weights that ship for `game` or a twin of it.
pub(super) fn exact(game: &Game) -> Option<Network> {
    Some(nearest(game)).filter(|network| twins::are_twins(network.game(), game))
}

/// Whether the weights that ship know most of `game` already: it differs from theirs in one setting,
/// and has three pegs or more. Those for two players are fitted so closely that they adapt slowly.
pub(super) fn is_near(game: &Game) -> bool {
    let edition = twins::plainest(nearest(game).game());
    let changes = game.rules().settings().changes_from(edition.rules().settings());
    changes.len() <= 1 && game.players() > 2 && game.rules().settings().pegs > 2
}

/// The lead that looking one pop ahead seldom overturns, for the weights that ship. They are better
/// than those learned on the spot, and best for two players, where they were fitted to perfect play.
pub(super) fn margin(game: &Game) -> f32 {
    if game.players() == 2 { 0.0007 } else { 0.002 }
}

/// The shipped weights that suit `game` best. The editions' play differs most by the short cut
/// backward past the start, and then by the warps.
fn nearest(game: &Game) -> Network {
    let rules = game.rules();
    let has_short_cut = rules.has_face(Face::Arrows)
        && rules.settings().backward_past_start != BackwardPastStart::Forbidden;
    let has_warps = !rules.settings().warp_spaces.is_empty();
    let weights = if has_short_cut {
        EDITION_2024
    } else if has_warps {
        WARP
    } else {
        CLASSIC
    };
    let bytes = weights[game.players() - 2];
    Network::from_bytes(Path::new("the built-in weights"), bytes).expect("they are whole")
}

/// The nearest shipped weights, fitted to the board and the pegs of `game`.
pub(super) fn adapted(game: &Game) -> Network {
    let model = Model(nearest(game));
    let (players, numbering) = (game.players(), Numbering::of(game));
    let mut rows = vec![[0.0; HIDDEN]; numbering.rows()];
    // Where there are spare pegs, the inputs show the missing ones as spare too.
    let shows_missing = numbering.conditions.contains(&Condition::Spare);
    for (player, &condition, chases) in iproduct!(0..players, numbering.conditions, [false, true]) {
        let share = match shows_missing {
            true => [0.0; HIDDEN],
            false => model.share_of_missing_pegs(game, player, condition),
        };
        for place in 0..numbering.places {
            let (before, past) = model.place_like(game, place);
            let [near, far] = [before, before + usize::from(past > 0.0)]
                .map(|place| model.peg(player, (condition, chases), place));
            rows[numbering.peg(player, condition, chases) + place] = std::array::from_fn(|unit| {
                near[unit] + past * (far[unit] - near[unit]) + share[unit]
            });
        }
    }
    let situations = iproduct!(0..players, 0..=players, [false, true]);
    for (seat, holder, has_room) in situations {
        rows[numbering.situation(seat, holder, has_room)] = model.situation(seat, holder, has_room);
    }
    for (rival, stage) in iproduct!(1..players, 0..STAGES) {
        let like = model.0.numbering.outputs(rival, [stage_like(game, stage); 2]);
        for (row, like) in numbering.outputs(rival, [stage; 2]).into_iter().zip(like) {
            rows[row] = model.row(like);
        }
    }
    let rounded = |weight: f32| (weight.round() as i16).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
    Network::new(game, rows.iter().map(|row| row.map(rounded)))
}

/// The stage of a player with four pegs who has as far to go. The pegs that `game` lacks count as finished.
fn stage_like(game: &Game, stage: usize) -> usize {
    let missing = PEGS - usize::from(game.rules().settings().pegs);
    let [out, finished] = [stage / (PEGS + 1), stage % (PEGS + 1)].map(|it| PEGS.min(it + missing));
    out * (PEGS + 1) + finished
}

/// Shipped weights. For an input that their game never turns on, they give the nearest that it does.
struct Model(Network);

impl Model {
    fn row(&self, index: usize) -> Row {
        self.0.rows()[index].map(f32::from)
    }

    fn knows_shield(&self) -> bool {
        self.0.game().rules().has_face(Face::Shield)
    }

    fn track(&self) -> usize {
        self.0.game().rules().settings().track.into()
    }

    fn peg(&self, player: usize, (condition, chases): (Condition, bool), place: usize) -> Row {
        let is_on_track = place < self.track();
        let is_known = match condition {
            // A spare peg has no further to go, so it is like one in the finish.
            Condition::Spare => {
                return self.peg(player, (Condition::Plain, false), self.track() + 2);
            }
            Condition::Shielded => self.knows_shield(),
            _ => is_on_track,
        };
        let condition = if is_known { condition } else { Condition::Plain };
        // Nobody is ahead of a peg on the last step.
        let chases = chases && place + 1 < self.track();
        self.row(self.0.numbering.peg(player, condition, chases) + place)
    }

    fn situation(&self, seat: usize, holder: usize, has_room: bool) -> Row {
        let game = self.0.game();
        let holder = if self.knows_shield() { holder } else { 0 };
        let has_room = has_room || game.rules().settings().max_extra_pops.is_none();
        self.row(self.0.numbering.situation(seat, holder, has_room))
    }

    /// Where a `place` of `game` lies on the model's board, as a place and a fraction past it.
    /// Starts stay starts, and the spaces between them are spread evenly.
    fn place_like(&self, game: &Game, place: usize) -> (usize, f32) {
        let track = usize::from(game.rules().settings().track);
        if place >= track {
            return (place - track + self.track(), 0.0);
        }
        let (side, own_side) = (track / 4, self.track() / 4);
        let start = place / side * own_side;
        let Some(past_first) = (place % side).checked_sub(1) else { return (start, 0.0) };
        let (stretched, gaps) = (past_first * (own_side - 2), (side - 2).max(1));
        (start + 1 + stretched / gaps, (stretched % gaps) as f32 / gaps as f32)
    }

    /// The inputs show the pegs that a game lacks as at home, but they are as good as finished.
    /// Each of a player's inputs makes up an equal share of the difference.
    fn share_of_missing_pegs(&self, game: &Game, player: usize, condition: Condition) -> Row {
        let (first_slot, home) = (self.track(), self.track() + PEGS);
        let at_home = self.peg(player, (condition, false), home);
        let mut share = [0.0; HIDDEN];
        for slot in first_slot + usize::from(game.rules().settings().pegs)..home {
            let finished = self.peg(player, (condition, false), slot);
            for unit in 0..HIDDEN {
                share[unit] += (finished[unit] - at_home[unit]) / PEGS as f32;
            }
        }
        share
    }
}
