//! *Twins* are games in which every position has the same options, chances and results, so they
//! differ only in settings that cannot affect a choice. They share their weights.

use std::path::Path;

use itertools::Itertools;
use trouble_engine::{Face, Finish, Game, Key, PopsAgainOn, Rules, Scope, Settings, Shield};
use trouble_engine::{SixPopsAgain, TwoPlayerSeats, Value};

use crate::BotError;
use crate::features::under;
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
    simplify_dice(&mut settings, game);
    simplify_moves(&mut settings, game.rules());
    simplify_further_pops(&mut settings);
    drop_idle_scopes(&mut settings);
    simplify_tries(&mut settings);
    let rules = Rules::new(settings).expect("a twin of valid rules is valid");
    let twin = Game::new(&rules, game.players()).expect("with no opening, any players will do");
    twin.with_backend(game.backend())
}

/// Whether `test` holds for the table's settings, and under each scope.
fn for_everyone(settings: &Settings, test: fn(&Settings) -> bool) -> bool {
    let mut scopes = settings.scoped_keys().filter_map(Key::scope);
    test(settings) && scopes.all(|scope| test(&under(settings, &[scope])))
}

/// Has `change` edit a setting for the table, and in each scope that gives it.
fn edit(settings: &mut Settings, key: Key, change: &dyn Fn(&mut Settings)) {
    for scoped in settings.scoped_keys().filter(|it| it.unscoped() == key).collect_vec() {
        let mut within = under(settings, scoped.scope().as_slice());
        change(&mut within);
        settings.set(scoped, &within.get(key)).expect("a scope takes the table's values");
    }
    change(settings);
}

/// Gives everyone the default of a setting that makes no difference.
fn reset(settings: &mut Settings, key: Key) {
    let default = Settings::default().get(key);
    edit(settings, key, &|each| each.set(key, &default).expect("a default is valid"));
}

/// The fewest sorted `sides` that come up with the same chances.
fn in_lowest_terms<T: Copy + PartialEq>(sides: &[T]) -> Vec<T> {
    let divides_all = |&times: &usize| sides.chunk_by(T::eq).all(|like| like.len() % times == 0);
    let repeats = (1..=sides.len()).rfind(divides_all).unwrap_or(1);
    sides.iter().copied().step_by(repeats).collect()
}

fn simplify_dice(settings: &mut Settings, game: &Game) {
    let rules = game.rules();
    settings.die = in_lowest_terms(&settings.die);
    settings.power_die =
        if rules.has_power_die() { in_lowest_terms(rules.faces()) } else { vec![] };
    for &key in Key::ALL {
        if key.needs_face().is_some_and(|face| !rules.has_face(face)) {
            reset(settings, key);
        }
    }
    let comes_up = |roll: &u8| game.pops().iter().any(|(pop, _)| pop.numbers().contains(roll));
    edit(settings, Key::EntryRolls, &|each| each.entry_rolls.retain(comes_up));
    edit(settings, Key::AgainRolls, &|each| each.again_rolls.retain(comes_up));
}

fn simplify_moves(settings: &mut Settings, rules: &Rules) {
    edit(settings, Key::PegsToWin, &|each| {
        _ = each.pegs_to_win.take_if(|&mut it| it == rules.settings().pegs)
    });
    let is_all_safe = settings.safe_spaces.len() == usize::from(settings.track / 4);
    if is_all_safe || for_everyone(settings, |each| each.protected) {
        settings.must_capture = false;
        settings.pops_again_on.retain(|&cause| cause != PopsAgainOn::Capture);
        reset(settings, Key::KnockBack);
    }
    if settings.pegs == 1 && !settings.teams {
        // The first peg in the finish ends the game. Only an 8 or more can bounce it out again.
        settings.pops_again_on.retain(|&cause| cause != PopsAgainOn::Finish);
        (settings.must_clear_start, settings.jump_in_finish) = (false, true);
        edit(settings, Key::Finish, &|each| {
            if each.finish == Finish::Bounce && rules.largest_number() < 8 {
                each.finish = Finish::Any;
            }
        });
        let has_two_numbers = rules.has_face(Face::PlusOne) || rules.has_face(Face::Double);
        if !has_two_numbers && settings.shield == Shield::Forced {
            settings.must_enter = false;
            settings.must_capture &= rules.has_face(Face::Arrows) || rules.has_face(Face::Swap);
        }
    }
    settings.jump_in_finish |= for_everyone(settings, |each| each.finish == Finish::Any);
}

fn simplify_further_pops(settings: &mut Settings) {
    if for_everyone(settings, |each| each.again_rolls.is_empty()) {
        (settings.six_pops_again, settings.last_six_lost) = (SixPopsAgain::Never, false);
    }
    let none_is_earned = settings.six_pops_again == SixPopsAgain::Never
        && settings.double_trouble.is_empty()
        && settings.pops_again_on.is_empty();
    // With the face that pops again, only a limit of 0 can rule extra pops out, so that must stay.
    let has_face = settings.power_die.contains(&Face::PopAgain);
    if !has_face && (none_is_earned || settings.max_extra_pops == Some(0)) {
        (settings.six_pops_again, settings.max_extra_pops) = (SixPopsAgain::Never, None);
        (settings.double_trouble, settings.pops_again_on) = (Vec::new(), Vec::new());
    }
    settings.last_six_lost &= settings.max_extra_pops.is_some();
    if settings.six_pops_again == SixPopsAgain::Never && !settings.last_six_lost {
        reset(settings, Key::AgainRolls);
    }
}

/// Drops each scoped setting that has the table's value, unless it overrules a later scope.
fn drop_idle_scopes(settings: &mut Settings) {
    for key in settings.scoped_keys().collect_vec().into_iter().rev() {
        let later = [Scope::Stuck, Scope::Behind].into_iter().filter(|&it| Some(it) > key.scope());
        let overrules =
            later.flat_map(|it| key.in_scope(it)).any(|it| settings.value(it) != Value::UNSET);
        if !overrules && settings.value(key) == settings.value(key.unscoped()) {
            settings.set(key, &Value::UNSET.to_string()).expect("any scoped setting can be unset");
        }
    }
}

/// A player who comes out on every pop never needs a second try.
fn simplify_tries(settings: &mut Settings) {
    let comes_out_at_once = |each: &Settings| {
        let may_be_kept_in = each.power_die.contains(&Face::Shield)
            || each.safe_spaces.contains(&0)
            || each.last_six_lost
            || each.protected
            || each.teams;
        let has_no_other_move = each.must_enter || each.finish == Finish::Any || each.pegs == 1;
        !may_be_kept_in
            && has_no_other_move
            && each.die.iter().all(|it| each.entry_rolls.contains(it))
    };
    if settings.scoped_keys().next().is_none() && comes_out_at_once(settings) {
        settings.tries = 1;
    }
}
