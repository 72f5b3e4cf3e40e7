//! The settings that take one of a few words.

use crate::spelling::named_enum;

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

named_enum! {
    /// Something besides a six and Double Trouble that can earn an extra pop.
    pub PopsAgainOn, "value" {
        /// Sending a peg home, by entering too.
        Capture = "capture",
        /// Moving a peg from the track into the finish.
        Finish = "finish",
    }
}
