//! Random rule sets and positions.

use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any, prop_compose, prop_oneof};
use proptest::sample::select;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use trouble_engine::{BackwardPastStart, Face, Finish, Shield, SixPopsAgain, TwoPlayerSeats};
use trouble_engine::{Dice, Game, Place, Position, Preset, Rules, Settings};

use crate::model::Model;

/// Any valid rule set, for any number of players.
pub(crate) fn games() -> impl Strategy<Value = Game> {
    let settings = prop_oneof![3 => any_settings(), 1 => resized_edition()];
    (settings, 2..=4usize).prop_filter_map("only forced shields", |(settings, players)| {
        Game::new(&Rules::new(settings).ok()?, players).ok()
    })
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
        if model.occupant(player, place).is_none() && model.winner().is_none() {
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
