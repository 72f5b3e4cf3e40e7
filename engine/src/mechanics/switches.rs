//! Which rules are in play.

use crate::{BackwardPastStart, Finish, PopsAgainOn, Rules, Shield, SixPopsAgain};

/// Where these are constants, the rules that are off compile to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Switches {
    pub(crate) players: usize,
    /// The players do not sit at even distances.
    pub(crate) lopsided: bool,
    pub(crate) retries: bool,
    pub(crate) must_clear_start: bool,
    pub(crate) must_enter: bool,
    pub(crate) must_capture: bool,
    pub(crate) safe_spaces: bool,
    pub(crate) double_trouble: bool,
    pub(crate) finish: Finish,
    pub(crate) six_pops_again: SixPopsAgain,
    pub(crate) limits_extra_pops: bool,
    pub(crate) one_frees_opponents: bool,
    pub(crate) power_die: bool,
    pub(crate) shield: Shield,
    pub(crate) backward_past_start: BackwardPastStart,
    pub(crate) warps: bool,
    pub(crate) capture_pops_again: bool,
    pub(crate) finish_pops_again: bool,
    pub(crate) last_six_lost: bool,
    pub(crate) jump_in_finish: bool,
    pub(crate) shield_wears_off: bool,
}

impl Switches {
    pub(super) fn new(rules: &Rules, players: usize, lopsided: bool) -> Self {
        let settings = rules.settings();
        Self {
            players,
            lopsided,
            retries: settings.tries > 1,
            must_clear_start: settings.must_clear_start,
            must_enter: settings.must_enter,
            must_capture: settings.must_capture,
            safe_spaces: !settings.safe_spaces.is_empty(),
            double_trouble: !settings.double_trouble.is_empty(),
            finish: settings.finish,
            six_pops_again: settings.six_pops_again,
            limits_extra_pops: settings.max_extra_pops.is_some(),
            one_frees_opponents: settings.one_frees_opponents,
            power_die: rules.has_power_die(),
            shield: settings.shield,
            backward_past_start: settings.backward_past_start,
            warps: !settings.warp_spaces.is_empty(),
            capture_pops_again: settings.pops_again_on.contains(&PopsAgainOn::Capture),
            finish_pops_again: settings.pops_again_on.contains(&PopsAgainOn::Finish),
            last_six_lost: settings.last_six_lost,
            jump_in_finish: settings.jump_in_finish,
            shield_wears_off: settings.shield_wears_off,
        }
    }

    /// The switches of `classic`, as constants.
    #[inline(always)]
    pub(super) fn classic(players: usize) -> Self {
        Self {
            players,
            lopsided: players == 3,
            retries: false,
            must_clear_start: false,
            must_enter: false,
            must_capture: false,
            safe_spaces: false,
            double_trouble: false,
            finish: Finish::Exact,
            six_pops_again: SixPopsAgain::Always,
            limits_extra_pops: false,
            one_frees_opponents: false,
            power_die: false,
            shield: Shield::Forced,
            backward_past_start: BackwardPastStart::Finish,
            warps: false,
            capture_pops_again: false,
            finish_pops_again: false,
            last_six_lost: false,
            jump_in_finish: true,
            shield_wears_off: false,
        }
    }

    /// These switches with the rare rules off, as constants. Each one that is left to be tested at
    /// run time slows the kernels of all house rules, even while it is off.
    #[inline(always)]
    pub(super) fn only_common(self) -> Self {
        Self {
            lopsided: self.lopsided,
            retries: self.retries,
            must_clear_start: self.must_clear_start,
            must_enter: self.must_enter,
            must_capture: self.must_capture,
            safe_spaces: self.safe_spaces,
            double_trouble: self.double_trouble,
            finish: self.finish,
            six_pops_again: self.six_pops_again,
            limits_extra_pops: self.limits_extra_pops,
            one_frees_opponents: self.one_frees_opponents,
            power_die: self.power_die,
            shield: self.shield,
            backward_past_start: self.backward_past_start,
            ..Self::classic(self.players)
        }
    }
}
