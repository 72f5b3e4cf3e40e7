//! What each [`shape`] knows of its rules at compile time.

use super::Masks;
use crate::Face;
use crate::lanes::shape;

impl Masks {
    /// These masks with a constant in place of all that `shape` and the number of `players` fix.
    /// The [switches](super::Switches) of a shape are constants in their own right.
    #[inline(always)]
    pub(crate) fn known_for(self, shape: u8, players: usize) -> Self {
        match shape {
            shape::CLASSIC => self.classic(players),
            shape::EDITION_2024 => self.classic(players).edition_2024(),
            shape::WARP => self.classic(players).warp(),
            _ => Self { players, ..self },
        }
    }

    /// These masks with the shape that knows the most of them.
    pub(super) fn with_narrowest_shape(self) -> Self {
        use shape::*;
        let fits_one_word = self.track + 4 <= u32::BITS;
        let (general, narrower): (_, &[u8]) = match fits_one_word {
            true => (SHORT, &[CLASSIC, EDITION_2024, WARP, SHORT_PLAIN_DIE, SHORT_POWER_DIE]),
            false => (LONG, &[LONG_PLAIN_DIE, LONG_POWER_DIE]),
        };
        let holds = |&shape: &u8| self.on.fit(shape) && self.known_for(shape, self.players) == self;
        Self { shape: narrower.iter().copied().find(holds).unwrap_or(general), ..self }
    }

    #[inline(always)]
    fn classic(self, players: usize) -> Self {
        Self {
            players,
            track: 28,
            spacing: if players == 2 { 14 } else { 7 },
            gap: if players == 3 { 7 } else { 0 },
            track_steps: (1 << 28) - 1,
            behind_start: 1 << 31,
            max_extra_pops: 1,
            ..self
        }
    }

    /// What `2024` changes in `classic`.
    #[inline(always)]
    fn edition_2024(self) -> Self {
        let mut sides = [0; Face::ALL.len()];
        sides[Face::PlusOne as usize] = Self::spare_side(Face::PlusOne) | 0b1;
        sides[Face::House as usize] = Self::spare_side(Face::House) | 0b10;
        sides[Face::Shield as usize] = Self::spare_side(Face::Shield) | 0b100;
        sides[Face::Arrows as usize] = Self::spare_side(Face::Arrows) | 0b1000;
        sides[Face::Blank as usize] = Self::spare_side(Face::Blank) | 0b11_0000;
        let two_number_sides = sides[Face::PlusOne as usize];
        Self { double_trouble_steps: on_every_side(3), faces: 6, sides, two_number_sides, ..self }
    }

    /// What `warp` changes in `classic`.
    #[inline(always)]
    fn warp(self) -> Self {
        Self { double_trouble_steps: on_every_side(3), warp_steps: on_every_side(6), ..self }
    }
}

/// The steps at one `offset` of the editions' track.
#[inline(always)]
const fn on_every_side(offset: u32) -> u64 {
    (1 | 1 << 7 | 1 << 14 | 1 << 21) << offset
}

#[cfg(test)]
mod tests;
