//! Every peg that an option moves, found by comparing the board before and after.

use trouble_engine::{Action, Game, Move, Place, Position, Seat};

use super::slot::{Slot, ends, route};

/// One peg's way across the board.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Hop {
    pub(super) cause: Cause,
    pub(super) seat: Seat,
    pub(super) path: Vec<Slot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    /// An opponent's 1 brought it out.
    Freed,
    Moved,
    Captured,
    /// The house face brought it out.
    House,
}

/// The hops of an option, in the order in which they happen.
pub(super) fn hops(game: &Game, before: &Position, option: &Move) -> Vec<Hop> {
    let (mover, after) = (before.turn(), option.result());
    let at_home =
        |position: &Position, seat| position.pegs(seat).filter(|&peg| peg == Place::Home).count();
    let came_out_unasked = |seat: Seat| {
        let returned = usize::from(option.victim() == Some(seat));
        let entered = usize::from(seat == mover && option.action() == Action::Enter);
        at_home(before, seat) + returned > at_home(&after, seat) + entered
    };
    let along = |cause, seat, places: Vec<Place>| {
        let path = places.into_iter().map(|place| Slot::of(game, seat, place)).collect();
        Hop { cause, seat, path }
    };
    let out = |cause, seat| along(cause, seat, route(game, Action::Enter));

    let freed = game.seats().filter(|&seat| seat != mover && came_out_unasked(seat));
    let mut hops: Vec<Hop> = freed.map(|seat| out(Cause::Freed, seat)).collect();
    if let Some((_, to)) = ends(option.action()) {
        hops.push(along(Cause::Moved, mover, route(game, option.action())));
        hops.extend(option.victim().map(|seat| {
            let path = vec![Slot::of(game, mover, to), Slot::Home(seat)];
            Hop { cause: Cause::Captured, seat, path }
        }));
    }
    hops.extend(came_out_unasked(mover).then(|| out(Cause::House, mover)));
    hops
}

#[cfg(test)]
mod tests {
    use trouble_engine::{Dice, Key, Preset, Rules};

    use super::*;

    fn paths(position: &str, pop: &str, option: &str) -> Vec<String> {
        let rules = Preset::Edition2024.rules();
        let position = Position::parse(position, &rules).unwrap();
        let game = Game::new(&rules, position.players()).unwrap();
        let options = game.options(&position, pop.parse().unwrap());
        let option = options.iter().find(|found| found.to_string() == option).unwrap();
        let show = |hop: &Hop| hop.path.iter().map(Slot::to_string).collect::<Vec<_>>().join(" ");
        hops(&game, &position, option).iter().map(show).collect()
    }

    #[test]
    fn a_peg_that_backs_into_the_finish_turns_at_the_last_space() {
        assert_eq!(
            paths("h,h,h,1/h,h,h,h", "3:arrows", "1 back to f4"),
            ["t1 t0 t27 f0.1 f0.2 f0.3 f0.4"]
        );
    }

    #[test]
    fn a_peg_can_be_freed_and_captured_by_one_pop() {
        assert_eq!(
            paths("h,h,h,13/h,h,h,h", "1:arrows", "13 to 14 capturing player 2"),
            ["h1 t14", "t13 t14", "t14 h1"]
        );
    }

    #[test]
    fn the_hops_of_every_option_lead_to_its_result() {
        for (players, finish, backward) in
            [(2, "any", "finish"), (3, "bounce", "wrap"), (4, "exact", "finish")]
        {
            let mut settings = Preset::Edition2024.settings();
            settings.track = 16;
            settings.set(Key::Finish, finish).unwrap();
            settings.set(Key::BackwardPastStart, backward).unwrap();
            let game = Game::new(&Rules::new(settings).unwrap(), players).unwrap();
            let (mut dice, mut position) = (Dice::new(1, 0), game.opening());
            for _ in 0..3000 {
                let (pop, luck) = dice.pop(&game);
                let options = game.options(&position, pop);
                options.iter().for_each(|option| check(&game, &position, option));
                position = options[luck.pick(&options)].result();
                if position.winner().is_some() {
                    position = game.opening();
                }
            }
        }
    }

    fn check(game: &Game, before: &Position, option: &Move) {
        for seat in game.seats() {
            let slots = |position: &Position| -> Vec<String> {
                position.pegs(seat).map(|peg| Slot::of(game, seat, peg).to_string()).collect()
            };
            let (mut pegs, mut expected) = (slots(before), slots(&option.result()));
            for hop in hops(game, before, option).iter().filter(|hop| hop.seat == seat) {
                let peg = pegs.iter_mut().find(|peg| **peg == hop.path[0].to_string()).unwrap();
                *peg = hop.path.last().unwrap().to_string();
            }
            pegs.sort();
            expected.sort();
            assert_eq!(pegs, expected, "{option} in {before}");
        }
    }
}
