//! A rule set, turned once into the bits that play needs.

use super::Switches;
use crate::lanes::shape;
use crate::{BackwardPastStart, Face, Rules, Seat, Settings, TwoPlayerSeats};

/// The numbers and sets that hold for the whole table. A kernel keeps a copy in its registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Masks {
    pub(crate) on: Switches,
    pub(crate) shape: u8,
    pub(crate) players: usize,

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
    /// Bit `16 * seat + slots` is set if that seat has finished with those slots taken.
    pub(crate) goals: u64,
    /// Bit `n` is set if the die has the number `n`.
    pub(crate) numbers: u32,
    /// Unlimited extra pops are not counted, so for them a limit of 1 is never reached.
    pub(crate) max_extra_pops: u32,
    pub(crate) faces: u32,
    /// For each face, the set of the sides of the sorted Power Die that show it. A face that has
    /// any also has a [spare side](Self::spare_side).
    pub(crate) sides: [u32; Face::ALL.len()],
    /// The sides whose face offers a second number.
    pub(crate) two_number_sides: u32,
}

impl Masks {
    /// `goals` has each seat's [`goal`](Self::goal).
    pub(super) fn new(rules: &Rules, players: usize, on: Switches, goals: [u16; 4]) -> Self {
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
        let faces = rules.faces();
        let sides_with = |is_wanted: &dyn Fn(Face) -> bool| {
            let wanted = faces.iter().zip(0..).filter(|&(&face, _)| is_wanted(face));
            wanted.fold(0, |sides, (&face, side)| sides | 1 << side | Self::spare_side(face))
        };
        let masks = Self {
            shape: shape::LONG,
            on,
            players,

            track,
            pegs: settings.pegs.into(),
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
            goals: goals.iter().zip(0..).map(|(&goal, seat)| u64::from(goal) << (16 * seat)).sum(),
            numbers: set_of(&settings.die),
            max_extra_pops: settings.max_extra_pops.unwrap_or(1).into(),
            faces: faces.len() as u32,
            sides: std::array::from_fn(|index| sides_with(&|face| face == Face::ALL[index])),
            two_number_sides: sides_with(&|face| face.second_number().is_some()),
        };
        masks.with_narrowest_shape()
    }

    /// Bit `slots` is set if a player with these settings has finished with those slots taken.
    pub(super) fn goal(settings: &Settings) -> u16 {
        let wanted = settings.pegs_to_win.unwrap_or(settings.pegs).into();
        (0..16u32).map(|slots| u16::from(slots.count_ones() >= wanted) << slots).sum()
    }

    /// Whether `seat` has as many of its `pegs` in the finish as it needs.
    #[inline(always)]
    pub(crate) fn has_finished(&self, seat: Seat, pegs: u64) -> bool {
        self.goals >> (16 * u64::from(seat.0 % 4) + (pegs >> self.track & 15)) & 1 == 1
    }

    /// A side that no die has. It stands for `face` in a pop that is given rather than drawn.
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

/// Bit `n` for each of some `numbers`.
pub(super) fn set_of(numbers: &[u8]) -> u32 {
    numbers.iter().fold(0, |set, number| set | 1 << number)
}
