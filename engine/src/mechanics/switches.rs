//! Which rules are in play.

use crate::lanes::shape;
use crate::{BackwardPastStart, Face, Finish, Key, PopsAgainOn, Settings, Shield, SixPopsAgain};

macro_rules! switches {
    ($($(#[$doc:meta])* $name:ident = $test:expr;)+) => {
        /// A rule that the kernels skip while it is off.
        #[derive(Clone, Copy)]
        pub(crate) enum Switch { $($(#[$doc])* $name),+ }

        const TESTS: &[fn(&Settings) -> bool] = &[$($test),+];
    };
}

// A switch is on if its test holds for the table's settings, or for those of any player.
switches! {
    Retries = |s| s.tries > 1;
    MustClearStart = |s| s.must_clear_start;
    MustEnter = |s| s.must_enter;
    MustCapture = |s| s.must_capture;
    SafeSpaces = |s| !s.safe_spaces.is_empty();
    DoubleTrouble = |s| !s.double_trouble.is_empty();
    Bounce = |s| s.finish == Finish::Bounce;
    AnyCount = |s| s.finish == Finish::Any;
    SixMustBeUsed = |s| s.six_pops_again == SixPopsAgain::IfUsed;
    SixEarnsNothing = |s| s.six_pops_again == SixPopsAgain::Never;
    LimitedExtraPops = |s| s.max_extra_pops.is_some();
    OneFreesOpponents = |s| s.one_frees_opponents;
    PowerDie = |s| s.power_die.iter().any(|&face| face != Face::Blank);
    OptionalShield = |s| s.shield == Shield::Optional;
    NoBackingIntoFinish = |s| s.backward_past_start != BackwardPastStart::Finish;
    // The rules from here on are rare, and only the general kernels have them.
    Warps = |s| !s.warp_spaces.is_empty();
    CapturePopsAgain = |s| s.pops_again_on.contains(&PopsAgainOn::Capture);
    FinishPopsAgain = |s| s.pops_again_on.contains(&PopsAgainOn::Finish);
    LastSixLost = |s| s.last_six_lost;
    NoJumpsInFinish = |s| !s.jump_in_finish && s.finish != Finish::Any;
    ShieldWearsOff = |s| s.shield_wears_off;
    OtherDie = |s| s.die != [1, 2, 3, 4, 5, 6];
    OtherSixes = |s| s.again_rolls != [6];
    /// The Power Die has a face that the 2024 edition's lacks.
    OtherFaces = |s| s.power_die.iter().any(|&face| Face::Arrows < face && face < Face::Blank);
    Swaps = |s| s.power_die.contains(&Face::Swap);
    Slides = |s| !s.slides.is_empty();
    KnockBack = |s| s.knock_back.is_some();
    Protected = |s| s.protected;
    Teams = |s| s.teams;
    /// Some setting is given for some players only.
    Scoped = |s| s.scoped_keys().next().is_some();
    /// Some setting is given for players who are stuck, or behind.
    ScopedByStanding = |s| s.scoped_keys().filter_map(Key::scope).any(|it| it.seat().is_none());
    ScopedFinish = |s| s.scoped_keys().any(|key| key.unscoped() == Key::Finish);
}

/// Whether a [`Switch`] is on for a board, in code that is generic over lanes called `L`.
///
/// Where the shape of `L` settles the matter, the answer is a constant, and the code that it rules
/// out is never even handed to the optimiser. That keeps the kernels quick to compile.
macro_rules! on {
    ($board:expr, $switch:ident) => {
        (const { $crate::mechanics::Switch::$switch.is_always_on(L::SHAPE) }
            || const { $crate::mechanics::Switch::$switch.may_be_on(L::SHAPE) }
                && $board.masks.on.has($crate::mechanics::Switch::$switch))
    };
}
pub(crate) use on;

impl Switch {
    pub(crate) const fn is_always_on(self, shape: u8) -> bool {
        Switches::bounds(shape).0.has(self)
    }

    pub(crate) const fn may_be_on(self, shape: u8) -> bool {
        Switches::bounds(shape).1.has(self)
    }
}

/// A set of switches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Switches(u64);

impl Switches {
    /// The switches that any of these settings turn on.
    pub(super) fn of<'a>(settings: impl Iterator<Item = &'a Settings> + Clone) -> Self {
        let is_on = TESTS.iter().map(|test| settings.clone().any(test));
        Self(is_on.zip(0..).map(|(is_on, bit)| u64::from(is_on) << bit).sum())
    }

    #[inline(always)]
    pub(crate) const fn has(self, switch: Switch) -> bool {
        self.0 & bit(switch) != 0
    }

    /// Whether the kernels of a `shape` can play these.
    pub(super) fn fit(self, shape: u8) -> bool {
        let (Self(always), Self(possible)) = Self::bounds(shape);
        self.0 & always == always && self.0 & !possible == 0
    }

    /// The switches that are always on in a `shape`, and those that may be. Each one that is left
    /// open slows that shape's kernels a little, even while it is off.
    const fn bounds(shape: u8) -> (Self, Self) {
        use Switch::*;
        let common = bit(Warps) - 1;
        let later_editions = bit(DoubleTrouble)
            | bit(AnyCount)
            | bit(SixMustBeUsed)
            | bit(LimitedExtraPops)
            | bit(OneFreesOpponents);
        let (always, open) = match shape {
            shape::CLASSIC => (0, 0),
            shape::EDITION_2024 => (later_editions | bit(PowerDie), 0),
            shape::WARP => (later_editions | bit(Warps), 0),
            shape::SHORT_PLAIN_DIE | shape::LONG_PLAIN_DIE => (0, common & !bit(PowerDie)),
            shape::SHORT_POWER_DIE | shape::LONG_POWER_DIE => (bit(PowerDie), common),
            _ => (0, u64::MAX),
        };
        (Self(always), Self(always | open))
    }
}

#[inline(always)]
const fn bit(switch: Switch) -> u64 {
    1 << switch as u32
}
