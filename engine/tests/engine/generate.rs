//! Random rule sets and positions.

use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any, prop_compose, prop_oneof};
use proptest::sample::select;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use trouble_engine::{
    BackwardPastStart, Face, Finish, PopsAgainOn, Shield, SixPopsAgain, TwoPlayerSeats,
};
use trouble_engine::{Dice, Game, Place, Position, Preset, Rules, Settings};

use crate::model::Model;

/// Any valid rule set, for any number of players.
pub(crate) fn games() -> impl Strategy<Value = Game> {
    let settings = prop_oneof![3 => any_settings(), 1 => resized_edition()];
    let opening = proptest::option::weighted(0.2, any::<u64>());
    (settings, 2..=4usize, opening).prop_filter_map("refused", |(mut settings, players, seed)| {
        let game = Game::new(&Rules::new(settings.clone()).ok()?, players).ok()?;
        settings.opening = seed.map(|seed| early_pegs(&game, seed)).unwrap_or_default();
        Some(Game::new(&Rules::new(settings).unwrap(), players).unwrap())
    })
}

/// The pegs some way into a game, while everyone still has one at home.
fn early_pegs(game: &Game, seed: u64) -> String {
    let is_early = |at: &Position| game.seats().all(|s| at.pegs(s).any(|peg| peg == Place::Home));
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
        power_die in prop_oneof![vec(select(Face::ALL), 0..=2), vec(select(Face::ALL), 3..=12)],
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
        preset in select(&[Preset::Classic, Preset::Edition2024]),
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
    for player in (0..players).cycle().take(players * usize::from(settings.pegs)) {
        let place = arbitrary_place(settings.track, rng);
        // Stopping at a winner keeps a second player from finishing too.
        let is_free =
            [place, model.after_warp(place)].iter().all(|&at| model.occupant(player, at).is_none());
        if is_free && model.winner().is_none() {
            model.move_peg(player, Place::Home, place);
        }
    }
    model.turn = rng.random_range(0..players);
    if game.rules().faces().contains(&Face::Shield) && rng.random() {
        model.shield = Some(rng.random_range(0..players));
    }
    model.extra = rng.random_range(0..=settings.max_extra_pops.unwrap_or(0));
    if !model.is_on_track() {
        model.tries = rng.random_range(0..settings.tries);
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
