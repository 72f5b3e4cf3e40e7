//! The named rule sets.

use super::{Finish, Rules, Settings, SixPopsAgain};
use crate::Face;
use crate::spelling::named_enum;

named_enum! {
    /// A named rule set.
    pub Preset, "rule set" {
        /// Trouble as it was for decades.
        Classic = "classic",
        /// The 2024 edition, with the Power Die and the shield.
        Edition2024 = "2024",
        /// Mensch ärgere dich nicht, as OpenSpiel plays it.
        Maedn = "maedn",
        /// The edition before 2024, with warps and no Power Die.
        Warp = "warp",
    }
}

impl Preset {
    /// One line on what sets this preset apart.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Classic => "Out on a six, a six pops again, and the finish takes an exact count.",
            Self::Edition2024 => {
                "Adds the Power Die, the shield and Double Trouble; any count finishes."
            }
            Self::Maedn => "Mensch ärgere dich nicht: 40 spaces, and pegs must come out.",
            Self::Warp => "The edition before 2024: warps across the board, and no Power Die.",
        }
    }

    /// The settings, to build house rules on.
    pub fn settings(self) -> Settings {
        use Face::{Arrows, Blank, House, PlusOne};
        match self {
            Self::Classic => Settings::default(),
            Self::Edition2024 => Settings {
                double_trouble: vec![3],
                finish: Finish::Any,
                six_pops_again: SixPopsAgain::IfUsed,
                max_extra_pops: Some(1),
                one_frees_opponents: true,
                power_die: vec![PlusOne, House, Face::Shield, Arrows, Blank, Blank],
                ..Settings::default()
            },
            Self::Warp => {
                Settings { power_die: vec![], warp_spaces: vec![6], ..Self::Edition2024.settings() }
            }
            Self::Maedn => Settings {
                track: 40,
                must_clear_start: true,
                must_enter: true,
                ..Settings::default()
            },
        }
    }

    /// The rules, ready to play.
    pub fn rules(self) -> Rules {
        Rules { settings: self.settings(), opening: None }
    }
}
