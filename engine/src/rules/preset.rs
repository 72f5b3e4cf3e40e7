//! The named rule sets.

use super::{BackwardPastStart, Finish, Rules, Settings, Shield, SixPopsAgain, TwoPlayerSeats};
use crate::Face;
use crate::spelling::named_enum;

named_enum! {
    /// A named rule set.
    pub Preset, "rule set" {
        /// Trouble as it was before 2024.
        Classic = "classic",
        /// The 2024 edition, with the Power Die and the shield.
        Edition2024 = "2024",
        /// Mensch ärgere dich nicht, as OpenSpiel plays it.
        Maedn = "maedn",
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
        }
    }

    /// The settings, to build house rules on.
    pub fn settings(self) -> Settings {
        use Face::{Arrows, Blank, House, PlusOne};
        match self {
            Self::Classic => Settings {
                track: 28,
                pegs: 4,
                two_player_seats: TwoPlayerSeats::Opposite,
                head_start: false,
                entry_rolls: vec![6],
                tries: 1,
                must_clear_start: false,
                must_enter: false,
                must_capture: false,
                safe_spaces: vec![],
                double_trouble: vec![],
                finish: Finish::Exact,
                six_pops_again: SixPopsAgain::Always,
                max_extra_pops: None,
                one_frees_opponents: false,
                power_die: vec![],
                shield: Shield::Forced,
                backward_past_start: BackwardPastStart::Finish,
            },
            Self::Edition2024 => Settings {
                double_trouble: vec![3],
                finish: Finish::Any,
                six_pops_again: SixPopsAgain::IfUsed,
                max_extra_pops: Some(1),
                one_frees_opponents: true,
                power_die: vec![PlusOne, House, Face::Shield, Arrows, Blank, Blank],
                ..Self::Classic.settings()
            },
            Self::Maedn => Settings {
                track: 40,
                must_clear_start: true,
                must_enter: true,
                ..Self::Classic.settings()
            },
        }
    }

    /// The rules, ready to play.
    pub fn rules(self) -> Rules {
        Rules(self.settings())
    }
}
