//! Random rule sets and positions.

use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any, prop_compose, prop_oneof};
use proptest::sample::select;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use trouble_engine::{
    BackwardPastStart, Face, Finish, PopsAgainOn, Shield, SixPopsAgain, TwoPlayerSeats,
};
use trouble_engine::{Dice, Game, Key, Place, Position, Preset, Rules, Scope, Settings};

use crate::model::Model;

/// The faces of the 2024 edition. The others are among the [ideas](add_ideas).
const FACES: &[Face] = &[Face::PlusOne, Face::House, Face::Shield, Face::Arrows, Face::Blank];

/// Any valid rule set, for any number of players.
pub(crate) fn games() -> impl Strategy<Value = Game> {
    let settings = prop_oneof![3 => any_settings(), 1 => resized_edition()];
    let opening = proptest::option::weighted(0.2, any::<u64>());
    let ideas = proptest::option::weighted(0.6, any::<u64>());
    (settings, 2..=4usize, opening, ideas).prop_filter_map(
        "refused",
        |(mut settings, players, seed, ideas)| {
            Rules::new(settings.clone()).ok()?;
            let players = ideas.map_or(players, |ideas| add_ideas(&mut settings, players, ideas));
            let game = Game::new(&Rules::new(settings.clone()).ok()?, players).ok()?;
            settings.opening = seed.map(|seed| early_pegs(&game, seed)).unwrap_or_default();
            Some(Game::new(&Rules::new(settings).unwrap(), players).unwrap())
        },
    )
}

/// Changes some of the settings that no edition has, and gives the number of players. Most draws of
/// them all at once would be refused, so each change is kept only if the rules stay valid.
pub(crate) fn add_ideas(settings: &mut Settings, players: usize, seed: u64) -> usize {
    let rng = &mut Pcg32::seed_from_u64(seed);
    let players = if rng.random_bool(0.2) { 4 } else { players };
    let ideas = [
        Key::Teams,
        Key::Die,
        Key::PowerDie,
        Key::EntryRolls,
        Key::AgainRolls,
        Key::Slides,
        Key::Slides,
        Key::KnockBack,
        Key::Protected,
        Key::PegsToWin,
    ];
    let mut keys: Vec<Key> = ideas.into_iter().filter(|_| rng.random_bool(0.4)).collect();
    if rng.random() {
        let scoped = Scope::ALL.iter().flat_map(|&scope| Key::all_in(scope));
        keys.extend(scoped.filter(|_| rng.random_bool(0.25)));
    }
    for key in keys {
        let mut changed = settings.clone();
        changed.set(key, &any_value(key, settings, rng)).unwrap();
        if Rules::new(changed.clone()).is_ok_and(|rules| rules.check_players(players).is_ok()) {
            *settings = changed;
        }
    }
    players
}

fn any_value(key: Key, settings: &Settings, rng: &mut Pcg32) -> String {
    let (largest, side) = (*[3, 6, 6, 12].choose(rng).unwrap(), settings.track / 4);
    let mut list = |fewest, most, item: &dyn Fn(&mut Pcg32) -> String| {
        let items: Vec<_> = (0..rng.random_range(fewest..=most)).map(|_| item(rng)).collect();
        format!("[{}]", items.join(","))
    };
    match key.unscoped() {
        Key::Die => list(1, 12, &|rng| rng.random_range(0..=largest).to_string()),
        Key::EntryRolls | Key::AgainRolls => {
            list(0, 5, &|rng| rng.random_range(1..=largest).to_string())
        }
        Key::PowerDie => list(1, 8, &|rng| Face::ALL.choose(rng).unwrap().to_string()),
        Key::Slides => list(1, 4, &|rng| {
            format!(
                "{}{:+}",
                rng.random_range(1..side),
                rng.random_range(1..=largest) * [1, -1].choose(rng).unwrap()
            )
        }),
        Key::Teams => true.to_string(),
        Key::KnockBack => rng.random_range(1..=largest).to_string(),
        _ => key.choices().choose(rng).unwrap().to_string(),
    }
}

/// The pegs some way into a game, while everyone still has one at home.
fn early_pegs(game: &Game, seed: u64) -> String {
    let is_early = |at: &Position| {
        at.winner().is_none() && game.seats().all(|s| at.pegs(s).any(|peg| peg == Place::Home))
    };
    let position = played_positions(game, seed).take(60).filter(is_early).last();
    position.map_or(String::new(), |at| at.to_string().split(' ').take(1).collect())
}

prop_compose! {
    fn any_settings()(side in 2..=14u8)(
        track in Just(4 * side),
        pegs in 1..=4u8,
        two_player_seats in select(TwoPlayerSeats::ALL),
        head_start in any::<bool>(),
        entry_rolls in vec(1..=6u8, 1..=4),
        tries in prop_oneof![1..=2u8, 1..=9u8],
        [must_clear_start, must_enter, must_capture] in any::<[bool; 3]>(),
        safe_spaces in vec(0..side, 0..=2),
        double_trouble in vec(1..side, 0..=2),
        finish in select(Finish::ALL),
        six_pops_again in select(SixPopsAgain::ALL),
        max_extra_pops in proptest::option::of(prop_oneof![0..=2u8, 0..=9u8]),
        one_frees_opponents in any::<bool>(),
        power_die in prop_oneof![vec(select(FACES), 0..=2), vec(select(FACES), 3..=12)],
        shield in select(Shield::ALL),
        backward_past_start in select(BackwardPastStart::ALL),
        warp_spaces in vec(1..side, 0..=2),
        pops_again_on in vec(select(PopsAgainOn::ALL), 0..=2),
        [last_six_lost, jump_in_finish, shield_wears_off] in any::<[bool; 3]>(),
    ) -> Settings {
        let mut settings = Preset::Classic.settings();
        settings.track = track;
        settings.pegs = pegs;
        settings.two_player_seats = two_player_seats;
        settings.head_start = head_start;
        settings.entry_rolls = entry_rolls;
        settings.tries = tries;
        settings.must_clear_start = must_clear_start;
        settings.must_enter = must_enter;
        settings.must_capture = must_capture;
        settings.safe_spaces = safe_spaces;
        settings.double_trouble = double_trouble;
        settings.finish = finish;
        settings.six_pops_again = six_pops_again;
        settings.max_extra_pops = max_extra_pops;
        settings.one_frees_opponents = one_frees_opponents;
        settings.power_die = power_die;
        settings.shield = shield;
        settings.backward_past_start = backward_past_start;
        settings.warp_spaces = warp_spaces;
        settings.pops_again_on = pops_again_on;
        settings.last_six_lost = last_six_lost;
        settings.jump_in_finish = jump_in_finish;
        settings.shield_wears_off = shield_wears_off;
        settings
    }
}

prop_compose! {
    /// These share the editions' specialised kernels, which a free draw would hardly ever reach.
    fn resized_edition()(
        preset in select(&[Preset::Classic, Preset::Edition2024, Preset::Warp]),
        side in 4..=7u8,
        pegs in 1..=4u8,
        entry_rolls in vec(1..=6u8, 1..=4),
    ) -> Settings {
        let mut settings = preset.settings();
        (settings.track, settings.pegs, settings.entry_rolls) = (4 * side, pegs, entry_rolls);
        settings
    }
}

/// The positions of a game of random choices, from the opening to the end if it has one.
pub(crate) fn played_positions(game: &Game, seed: u64) -> impl Iterator<Item = Position> {
    let mut dice = Dice::new(seed, 0);
    std::iter::successors(Some(game.opening()), move |position| {
        let (pop, luck) = dice.pop(game);
        let options = game.options(position, pop);
        options.get(luck.pick(&options)).map(|option| option.result())
    })
}

/// Endless legal positions, which play need not be able to reach. Some are finished games.
pub(crate) fn arbitrary_positions(game: &Game, seed: u64) -> impl Iterator<Item = Position> {
    let mut rng = Pcg32::seed_from_u64(seed);
    std::iter::repeat_with(move || {
        let text = arbitrary_model(game, &mut rng).to_string();
        let position = Position::parse(&text, game.rules()).expect(&text);
        assert_eq!(position.to_string(), text);
        position
    })
}

fn arbitrary_model<'a>(game: &'a Game, rng: &mut Pcg32) -> Model<'a> {
    let (settings, players) = (game.rules().settings(), game.players());
    let mut model = Model::of(&game.opening(), settings);
    model.pegs = vec![vec![Place::Home; settings.pegs.into()]; players];
    // Otherwise a team would hardly ever have a player who has finished.
    let hurried = [(); 2].map(|()| rng.random_range(0..2 * players));
    for player in (0..players).cycle().take(players * usize::from(settings.pegs)) {
        let free_slot = (1..=4).map(Place::Finish).find(|slot| !model.pegs[player].contains(slot));
        let place = match free_slot {
            Some(slot) if settings.teams && hurried.contains(&player) => slot,
            _ => arbitrary_place(settings.track, rng),
        };
        // Stopping at a winner keeps a second player from finishing too.
        let is_free =
            [place, model.after_warp(place)].iter().all(|&at| model.occupant(player, at).is_none());
        if is_free && model.winner().is_none() {
            model.move_peg(player, Place::Home, place);
        }
    }
    let in_play: Vec<_> = (0..players).filter(|&player| !model.has_finished(player)).collect();
    model.turn = *in_play.choose(rng).unwrap();
    if game.rules().faces().contains(&Face::Shield) && rng.random() {
        model.shield = Some(rng.random_range(0..players));
    }
    model.extra = rng.random_range(0..=settings.max_extra_pops.unwrap_or(0));
    if !model.is_on_track() {
        model.tries = rng.random_range(0..model.own(model.turn).tries);
    }
    model
}

/// Favours the starts and both ends of the track, where most of the rules apply.
fn arbitrary_place(track: u8, rng: &mut Pcg32) -> Place {
    match rng.random_range(0..7) {
        0 => Place::Home,
        1 => Place::Finish(rng.random_range(1..=4)),
        2 => Place::Track(rng.random_range(0..4) * (track / 4)),
        3 => Place::Track(rng.random_range(0..7)),
        4 => Place::Track(rng.random_range(track - 7..track)),
        _ => Place::Track(rng.random_range(0..track)),
    }
}
