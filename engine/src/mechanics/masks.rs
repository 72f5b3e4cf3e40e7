//! A rule set, turned once into the bits that play needs.

use super::Switches;
use crate::lanes::shape;
use crate::{BackwardPastStart, Face, Rules, TwoPlayerSeats};

/// The numbers and sets of a rule set for some number of players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Masks {
    pub(crate) on: Switches,
    pub(crate) shape: u8,
    pub(crate) track: u32,
    pub(crate) pegs: u32,
    /// The steps from one player's start to the next one's.
    pub(crate) spacing: u32,
    /// The further steps from the last player's start round to the first one's.
    pub(crate) gap: u32,
    pub(crate) track_steps: u64,
    pub(crate) safe_steps: u64,
    pub(crate) double_trouble_steps: u64,
    pub(crate) warp_steps: u64,
    /// The track spaces that a peg can reach backward past its start, with the last in the top bit.
    pub(crate) behind_start: u32,
    /// Bit `n` is set if the number `n` brings a peg out.
    pub(crate) entry_rolls: u32,
    /// Shifted left by the set of slots that are taken, its top bit tells whether that wins.
    pub(crate) winning_finishes: u32,
    pub(crate) tries: u32,
    /// Unlimited extra pops are not counted, so for them a limit of 1 is never reached.
    pub(crate) max_extra_pops: u32,
    pub(crate) faces: u32,
    /// For each face, the set of the sides of the sorted die that show it, and a spare side that
    /// stands for the face alone.
    pub(crate) sides: [u32; Face::ALL.len()],
}

impl Masks {
    pub(crate) fn new(rules: &Rules, players: usize) -> Self {
        let settings = rules.settings();
        let track = u32::from(settings.track);
        let side = track / 4;
        let opposite = players == 2 && settings.two_player_seats == TwoPlayerSeats::Opposite;
        let spacing = if opposite { 2 * side } else { side };
        let gap = track - players as u32 * spacing;
        let on_every_side = |offsets: &[u8]| {
            let first_side: u64 = offsets.iter().map(|offset| 1 << offset).sum();
            (0..4).map(|index| first_side << (index * side)).sum()
        };
        let pegs = u32::from(settings.pegs);
        let faces = rules.faces();
        let masks = Self {
            shape: shape::LONG,
            on: Switches::new(rules, players, gap > 0),
            track,
            pegs,
            spacing,
            gap,
            track_steps: (1 << track) - 1,
            safe_steps: on_every_side(&settings.safe_spaces),
            double_trouble_steps: on_every_side(&settings.double_trouble),
            warp_steps: on_every_side(&settings.warp_spaces),
            behind_start: match settings.backward_past_start {
                BackwardPastStart::Forbidden => 0,
                BackwardPastStart::Finish => 1 << 31,
                BackwardPastStart::Wrap => u32::MAX,
            },
            entry_rolls: settings.entry_rolls.iter().map(|number| 1 << number).sum(),
            winning_finishes: (0..16u32)
                .map(|slots| u32::from(slots.count_ones() == pegs) << (31 - slots))
                .sum(),
            tries: settings.tries.into(),
            max_extra_pops: settings.max_extra_pops.unwrap_or(1).into(),
            faces: faces.len() as u32,
            sides: std::array::from_fn(|index| {
                let face = Face::ALL[index];
                let sides =
                    faces.iter().zip(0..).map(|(&shown, side)| u32::from(shown == face) << side);
                Self::spare_side(face) | sides.sum::<u32>()
            }),
        };
        masks.with_narrowest_shape()
    }

    #[inline(always)]
    pub(crate) const fn spare_side(face: Face) -> u32 {
        1 << 16 << face as u32
    }

    /// The face that a side shows.
    #[inline]
    pub(crate) fn face(&self, side: u32) -> Face {
        let shown = |face: &Face| self.sides[*face as usize] & side != 0;
        Face::ALL.iter().copied().find(shown).unwrap_or(Face::Blank)
    }
}
