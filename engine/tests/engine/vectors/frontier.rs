//! A frontier holds exactly the results of `Game::options`.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::iter::repeat;

use trouble_engine::lanes::{Lanes, State, Visitor};
use trouble_engine::{Decision, Decisions, Frontier, Game, MAX_PLAYERS, Options, Origin, Position};

use trouble_engine::{Place, Scope, Seat};

use super::batch::ByIndex;
use super::lockstep::{Bot, Run};
use super::{on_every_backend, presets_and_house_rules};
use crate::generate::{arbitrary_positions, played_positions};
use crate::model::Model;
use crate::text::game;

/// A position with its parent and branch.
type Child = ((usize, usize), Position);

/// The sort is stable, so the options of one origin keep their order.
fn children(frontier: &Frontier) -> Vec<Child> {
    let child = |index| {
        let Origin { parent, branch } = frontier.origin(index);
        ((parent, branch), frontier.position(index))
    };
    let mut children: Vec<_> = (0..frontier.len()).map(child).collect();
    children.sort_by_key(|&(origin, _)| origin);
    children
}

fn results(options: &Options) -> impl Iterator<Item = Position> {
    options.iter().map(|option| option.result())
}

fn check_movers_and_finished(frontier: &Frontier) {
    let mut finished = vec![];
    for index in 0..frontier.len() {
        let position = frontier.position(index);
        let mover = frontier.mover(index);
        assert!(mover == position.turn() || position.winners().contains(mover), "{position}");
        assert_eq!(frontier.winners(index), position.winners());
        finished.extend(position.winner().map(|_| index));
    }
    assert_eq!(frontier.finished(), finished);
}

/// Positions from all over a game, and from its very end.
fn parents(game: &Game) -> Vec<Position> {
    let played: Vec<_> = played_positions(game, 1).take(1000).collect();
    arbitrary_positions(game, 1).take(40).chain(played.into_iter().rev().take(5)).collect()
}

fn filled(game: &Game, positions: &[Position]) -> Frontier {
    let mut frontier = Frontier::new(game);
    frontier.fill(positions.iter().copied());
    frontier
}

/// A value that has nothing to do with any other position's or seat's.
fn arbitrary_value(position: &Position, seat: usize) -> u32 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one((position, seat)) as u32 >> 1
}

fn check_expansion(game: &Game, positions: &[Position], mut first: usize) {
    let (parents, mut frontier) = (filled(game, positions), Frontier::new(game));
    while first < positions.len() {
        let range = frontier.expand(&parents, first);
        assert_eq!(range, first..positions.len().min(first + Frontier::PARENTS));
        let found: Vec<_> = (0..frontier.len()).map(|index| frontier.position(index)).collect();
        let columns: [Vec<u32>; MAX_PLAYERS] = std::array::from_fn(|seat| {
            let values = found.iter().map(|position| arbitrary_value(position, seat));
            values.chain(repeat(0)).take(Frontier::CAPACITY).collect()
        });
        let mut best = vec![[[0; Frontier::PARENTS]; MAX_PLAYERS]; game.pops().len()];
        frontier.best_by_pop(columns.each_ref().map(Vec::as_slice), &mut best);

        let mut expected = HashSet::new();
        for (parent, position) in positions[range.clone()].iter().enumerate() {
            for (&(pop, _), best) in game.pops().iter().zip(&best) {
                let options = game.options(position, pop);
                expected.extend(results(&options));
                let mover = position.turn().index();
                let choice = results(&options).max_by_key(|result| arbitrary_value(result, mover));
                for (seat, column) in best.iter().enumerate() {
                    let value = choice.map_or(0, |choice| arbitrary_value(&choice, seat));
                    assert_eq!(column[parent], value, "{pop} in {position}");
                }
            }
        }
        assert_eq!(HashSet::from_iter(found), expected);
        check_movers_and_finished(&frontier);
        first = range.end;
    }
}

#[test]
fn fill_makes_each_position_a_branch_and_some_can_be_taken_with_their_origins() {
    on_every_backend(presets_and_house_rules(), |game| {
        let positions = parents(game);
        let frontier = filled(game, &positions);
        let expected: Vec<_> = (0..).map(|branch| (0, branch)).zip(positions).collect();
        assert_eq!(children(&frontier), expected);
        check_movers_and_finished(&frontier);

        let (even, mut some): (Vec<_>, _) =
            ((0..frontier.len()).step_by(2).collect(), Frontier::new(game));
        some.fill_with_some(&frontier, &even);
        assert_eq!(children(&some), expected.into_iter().step_by(2).collect::<Vec<_>>());
        check_movers_and_finished(&some);
    });
}

#[test]
fn expand_gives_every_result_and_each_pop_finds_its_best() {
    on_every_backend(presets_and_house_rules(), |game| {
        let positions = parents(game);
        check_expansion(game, &positions, 0);
        check_expansion(game, &positions, 3);
    });
}

#[test]
fn expand_reaches_the_last_positions_of_a_full_frontier() {
    on_every_backend(vec![game("2024 shield=optional", 4)], |game| {
        let mut positions: Vec<_> = arbitrary_positions(game, 1).take(Frontier::CAPACITY).collect();
        positions.truncate(filled(game, &positions).len());
        check_expansion(game, &positions, positions.len() - 1);
    });
}

#[test]
fn a_frontier_has_room_for_the_most_options_that_dice_can_give() {
    let die = "die=[0,1,2,3,4,5,6,7,8,9,10,11]";
    let faces = "power_die=[plus_one,house,shield,arrows,swap,pop_again,blank]";
    let game = game(&format!("classic track=56 shield=optional {die} {faces}"), 2);
    let position = Position::parse("13,25,37,43/h,h,h,27", game.rules()).unwrap();
    check_expansion(&game, &[position; Frontier::PARENTS], 0);
}

/// Checks the frontier of every round, and then plays at random.
struct LookingAhead(Frontier);

impl Bot for LookingAhead {
    fn answer(&mut self, owner: u8, decisions: &mut Decisions) {
        // A lane that has its answer is no longer open, and must be left out.
        if let Some(lane) = decisions.lanes().nth(1) {
            decisions.answer(lane, self.choose(owner, &decisions.get(lane))).unwrap();
        }
        let mut expected = vec![];
        for lane in decisions.lanes() {
            let origins = (0..).map(|option| (lane, option));
            expected.extend(origins.zip(results(decisions.get(lane).options())));
        }
        self.0.fill_from(decisions);
        assert_eq!(children(&self.0), expected);
        check_movers_and_finished(&self.0);
        ByIndex.answer(owner, decisions);
    }

    fn choose(&self, owner: u8, decision: &Decision) -> usize {
        ByIndex.choose(owner, decision)
    }
}

#[test]
fn fill_from_gives_every_option_of_every_open_decision() {
    on_every_backend(presets_and_house_rules(), |game| {
        Run::SMALL.play(game, &mut LookingAhead(Frontier::new(game)));
    });
}

/// The number of pegs that each position's mover has out.
struct PegsOut(Vec<u32>);

impl Visitor for PegsOut {
    #[inline(always)]
    fn look<L: Lanes>(&mut self, first: usize, state: &State<L>) {
        state.pegs(0).count().store(&mut self.0[first..]);
    }
}

/// For each position and player, counted from the mover, some facts that bots can ask for.
struct Facts(Vec<[[u32; 7]; MAX_PLAYERS]>);

/// Half of all steps, with no pattern.
const SOME_STEPS: u64 = 0x9E37_79B9_7F4A_7C15;

impl Visitor for Facts {
    #[inline(always)]
    fn look<L: Lanes>(&mut self, first: usize, state: &State<L>) {
        for player in state.players() {
            let facts = [
                state.is_stuck(player).count(),
                state.is_behind(player).count(),
                state.is_immune(player).count(),
                state.has_finished(player).count(),
                state.pegs_to_win(player),
                state.knock_back(player),
                (state.reach(player) & state.bits(SOME_STEPS)).count(),
            ];
            for (index, fact) in facts.into_iter().enumerate() {
                let mut words = [0; Frontier::PARENTS];
                fact.store(&mut words);
                (0..L::COUNT).for_each(|lane| self.0[first + lane][player][index] = words[lane]);
            }
        }
    }
}

fn facts_by_hand(game: &Game, position: &Position, seat: Seat) -> [u32; 7] {
    let (rules, model) = (game.rules(), Model::of(position, game.rules().settings()));
    let own = model.own(seat.index());
    assert_eq!(rules.settings_for(position, seat), own.within(|_| false));
    let mut landings = vec![];
    for peg in position.pegs(seat) {
        match peg {
            Place::Home => landings.push(0),
            Place::Track(step) => {
                let aims = own
                    .die
                    .iter()
                    .map(|number| step + number)
                    .filter(|&aim| step < aim && aim < own.track);
                landings.extend(aims.map(|aim| model.after_slide(aim)));
            }
            Place::Finish(_) => (),
        }
    }
    landings.extend(landings.clone().into_iter().filter_map(|step| rules.warp_from(step)));
    let is_reached = |&step: &u8| {
        landings.iter().any(|&at| game.space(seat, at) == game.space(position.turn(), step))
    };
    [
        Scope::Stuck.holds(position, seat).into(),
        Scope::Behind.holds(position, seat).into(),
        (own.protected || position.shield() == Some(seat)).into(),
        model.has_finished(seat.index()).into(),
        own.pegs_to_win.unwrap_or(own.pegs).into(),
        own.knock_back.unwrap_or(0).into(),
        (0..own.track).filter(|step| SOME_STEPS >> step & 1 == 1).filter(is_reached).count() as u32,
    ]
}

#[test]
fn a_visitor_learns_what_holds_for_each_player() {
    on_every_backend(presets_and_house_rules(), |game| {
        let (positions, mut facts) = (parents(game), Facts(vec![Default::default(); 64]));
        filled(game, &positions).visit(&mut facts);
        for (position, found) in positions.iter().zip(facts.0) {
            let from_mover = game.seats().cycle().skip(position.turn().index());
            for (seat, found) in from_mover.zip(found).take(game.players()) {
                assert_eq!(found, facts_by_hand(game, position, seat), "{seat} in {position}");
            }
        }
    });
}

#[test]
fn a_visitor_sees_every_position_from_its_mover() {
    on_every_backend(presets_and_house_rules(), |game| {
        let positions = parents(game);
        let mut visitor = PegsOut(vec![u32::MAX; Frontier::CAPACITY]);
        filled(game, &positions).visit(&mut visitor);
        let expected: Vec<_> =
            positions.iter().map(|p| p.bitboard(p.turn()).count_ones()).collect();
        assert_eq!(visitor.0[..positions.len()], expected);
    });
}
