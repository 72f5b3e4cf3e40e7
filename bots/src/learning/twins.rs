//! *Twins* are games in which every position has the same options, chances and results, so they
//! differ only in settings that cannot affect a choice. They share their weights.

use std::path::Path;

use itertools::Itertools;
use trouble_engine::{
    Face, Finish, Game, Key, PopsAgainOn, Rules, Settings, Shield, SixPopsAgain, TwoPlayerSeats,
};

use crate::BotError;
use crate::header::Format;

/// Checks that a file that was `made_for` one game serves `game`.
pub(super) fn check(
    format: &Format,
    path: &Path,
    made_for: &Game,
    game: &Game,
) -> Result<(), BotError> {
    if are_twins(made_for, game) { Ok(()) } else { format.check(path, made_for, game) }
}

/// Whether weights for one of these games serve the other.
pub(super) fn are_twins(a: &Game, b: &Game) -> bool {
    a.players() == b.players() && plainest(a).rules() == plainest(b).rules()
}

/// The one game that stands for `game` and all its twins.
pub(super) fn plainest(game: &Game) -> Game {
    let mut settings = game.rules().without_opening().settings().clone();
    settings.head_start = false;
    if game.players() > 2 {
        settings.two_player_seats = TwoPlayerSeats::Opposite;
    }
    simplify_power_die(&mut settings, game.rules());
    simplify_moves(&mut settings);
    simplify_further_pops(&mut settings);
    let rules = Rules::new(settings).expect("a twin of valid rules is valid");
    let twin = Game::new(&rules, game.players()).expect("with no opening, any players will do");
    twin.with_backend(game.backend())
}

fn simplify_power_die(settings: &mut Settings, rules: &Rules) {
    let sides = rules.faces().iter().copied().dedup_with_count().collect_vec();
    let divides_all = |times: &usize| sides.iter().all(|(count, _)| count.is_multiple_of(*times));
    let repeats = (1..=rules.faces().len()).rfind(divides_all).unwrap_or(1);
    settings.power_die = match rules.has_power_die() {
        true => rules.faces().iter().copied().step_by(repeats).collect(),
        false => Vec::new(),
    };
    for &key in Key::ALL {
        if key.needs_face().is_some_and(|face| !rules.has_face(face)) {
            settings.set(key, &Settings::default().get(key)).expect("a default is valid");
        }
    }
}

fn simplify_moves(settings: &mut Settings) {
    if settings.safe_spaces.len() == usize::from(settings.track / 4) {
        settings.must_capture = false;
        settings.pops_again_on.retain(|&cause| cause != PopsAgainOn::Capture);
    }
    if settings.pegs == 1 {
        // The first peg in the finish ends the game.
        settings.pops_again_on.retain(|&cause| cause != PopsAgainOn::Finish);
        (settings.must_clear_start, settings.jump_in_finish) = (false, true);
        if settings.finish == Finish::Bounce {
            settings.finish = Finish::Any;
        }
        if !settings.power_die.contains(&Face::PlusOne) && settings.shield == Shield::Forced {
            settings.must_enter = false;
            settings.must_capture &= settings.power_die.contains(&Face::Arrows);
        }
    }
    settings.jump_in_finish |= settings.finish == Finish::Any;
}

fn simplify_further_pops(settings: &mut Settings) {
    let none_is_earned = settings.six_pops_again == SixPopsAgain::Never
        && settings.double_trouble.is_empty()
        && settings.pops_again_on.is_empty();
    if none_is_earned || settings.max_extra_pops == Some(0) {
        (settings.six_pops_again, settings.max_extra_pops) = (SixPopsAgain::Never, None);
        (settings.double_trouble, settings.pops_again_on) = (Vec::new(), Vec::new());
    }
    settings.last_six_lost &= settings.max_extra_pops.is_some();

    let may_always_enter = settings.entry_rolls.len() == 6
        && !settings.power_die.contains(&Face::Shield)
        && !settings.safe_spaces.contains(&0)
        && !settings.last_six_lost;
    let has_no_other_move =
        settings.must_enter || settings.finish == Finish::Any || settings.pegs == 1;
    if may_always_enter && has_no_other_move {
        settings.tries = 1;
    }
}
