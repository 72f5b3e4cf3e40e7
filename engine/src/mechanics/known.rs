//! What each [`shape`] knows of its rules at compile time.

use super::{Masks, Switches};
use crate::lanes::shape;
use crate::{Face, Finish, SixPopsAgain};

impl Masks {
    /// These masks with a constant in place of all that `shape` and the number of `players` fix.
    /// Inlined into a kernel, that removes the rules which are not in play.
    #[inline(always)]
    pub(crate) fn known_for(self, shape: u8, players: usize) -> Self {
        // Two players alone have a choice of seats.
        let lopsided = if players == 2 { self.on.lopsided } else { players == 3 };
        let on = Switches { players, lopsided, ..self.on };
        match shape {
            shape::CLASSIC => self.classic(players),
            shape::EDITION_2024 => self.classic(players).edition_2024(),
            shape::WARP => self.classic(players).warp(),
            shape::SHORT_PLAIN_DIE | shape::LONG_PLAIN_DIE => {
                Self { on: Switches { power_die: false, ..on.only_common() }, ..self }
            }
            shape::SHORT_POWER_DIE | shape::LONG_POWER_DIE => {
                Self { on: Switches { power_die: true, ..on.only_common() }, ..self }
            }
            _ => Self { on, ..self },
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
        let holds = |&shape: &u8| self.known_for(shape, self.on.players) == self;
        Self { shape: narrower.iter().copied().find(holds).unwrap_or(general), ..self }
    }

    #[inline(always)]
    fn classic(self, players: usize) -> Self {
        Self {
            on: Switches::classic(players),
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
        let on = Switches {
            double_trouble: true,
            finish: Finish::Any,
            six_pops_again: SixPopsAgain::IfUsed,
            limits_extra_pops: true,
            one_frees_opponents: true,
            power_die: true,
            ..self.on
        };
        let sides = [
            Self::spare_side(Face::PlusOne) | 0b1,
            Self::spare_side(Face::House) | 0b10,
            Self::spare_side(Face::Shield) | 0b100,
            Self::spare_side(Face::Arrows) | 0b1000,
            Self::spare_side(Face::Blank) | 0b11_0000,
        ];
        let double_trouble_steps = 1 << 3 | 1 << 10 | 1 << 17 | 1 << 24;
        Self { on, double_trouble_steps, faces: 6, sides, ..self }
    }

    /// What `warp` changes in `classic`: as much as `2024`, with warps in place of the Power Die.
    #[inline(always)]
    fn warp(self) -> Self {
        let later = self.edition_2024();
        let on = Switches { power_die: false, warps: true, ..later.on };
        let warp_steps = 1 << 6 | 1 << 13 | 1 << 20 | 1 << 27;
        Self { on, warp_steps, faces: self.faces, sides: self.sides, ..later }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Preset;

    /// A mismatch would be correct but slow, so no other test would see it.
    #[test]
    fn each_preset_gets_its_narrowest_kernels() {
        for players in 2..=4 {
            let shape = |preset: Preset| Masks::new(&preset.rules(), players).shape;
            assert_eq!(shape(Preset::Classic), shape::CLASSIC);
            assert_eq!(shape(Preset::Edition2024), shape::EDITION_2024);
            assert_eq!(shape(Preset::Warp), shape::WARP);
            assert_eq!(shape(Preset::Maedn), shape::LONG_PLAIN_DIE);
        }
    }
}
