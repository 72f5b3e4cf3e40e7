//! The settings of a rule set, as a user chose them.

use crate::Face;
use crate::spelling::named_enum;

/// A rule set that has not been checked yet. Start from a [`Preset`](crate::Preset), change what
/// you like, and pass the result to [`Rules::new`](crate::Rules::new).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Settings {
    /// Spaces in the ring: 8 to 56, a multiple of 4.
    pub track: u8,
    /// Pegs for each player: 1 to 4.
    pub pegs: u8,
    /// Where two players sit.
    pub two_player_seats: TwoPlayerSeats,
    /// One peg of each player begins on their start.
    pub head_start: bool,
    /// The numbers that bring a peg out.
    pub entry_rolls: Vec<u8>,
    /// Pops for a player with no peg on the track: 1 to 9.
    pub tries: u8,
    /// While a peg is at home, a peg on the start must move if it can.
    pub must_clear_start: bool,
    /// A peg must come out if it can.
    pub must_enter: bool,
    /// A capture must be made if it can.
    pub must_capture: bool,
    /// Offsets within every side where a peg cannot be captured.
    pub safe_spaces: Vec<u8>,
    /// Offsets within every side that earn an extra pop.
    pub double_trouble: Vec<u8>,
    /// How pegs enter the finish.
    pub finish: Finish,
    /// When a six earns an extra pop.
    pub six_pops_again: SixPopsAgain,
    /// The most extra pops in a turn, up to 9, or `None` for no limit.
    pub max_extra_pops: Option<u8>,
    /// A 1 brings out a peg for every opponent, and moves none forward without the arrows.
    pub one_frees_opponents: bool,
    /// The equally likely faces of the Power Die: up to 12, or none.
    pub power_die: Vec<Face>,
    /// Whether the shield face leaves a choice.
    pub shield: Shield,
    /// What happens to a peg that moves backward past its start.
    pub backward_past_start: BackwardPastStart,
}

named_enum! {
    /// Where two players sit.
    pub TwoPlayerSeats, "value" {
        /// Half a lap apart.
        Opposite = "opposite",
        /// Player 2 owns the side after player 1's.
        Adjacent = "adjacent",
    }
}

named_enum! {
    /// How pegs enter the finish.
    pub Finish, "value" {
        /// By exact count; overshooting is no option.
        Exact = "exact",
        /// A peg from the track counts any surplus back from the last slot.
        Bounce = "bounce",
        /// Any number that gets there takes the farthest free slot.
        Any = "any",
    }
}

named_enum! {
    /// When a six earns an extra pop.
    pub SixPopsAgain, "value" {
        /// Every time.
        Always = "always",
        /// Unless the player had to stay.
        IfUsed = "if_used",
        /// A six is a number like the others.
        Never = "never",
    }
}

named_enum! {
    /// Whether the shield face leaves a choice.
    pub Shield, "value" {
        /// Taking the shield is the only option.
        Forced = "forced",
        /// The player may move instead.
        Optional = "optional",
    }
}

named_enum! {
    /// What happens to a peg that moves backward past its start.
    pub BackwardPastStart, "value" {
        /// It turns into the finish, which skips the lap.
        Finish = "finish",
        /// It carries on round the track.
        Wrap = "wrap",
        /// Such a move is no option.
        Forbidden = "forbidden",
    }
}
