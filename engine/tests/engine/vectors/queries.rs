//! What `Choices` says of the options on vectors is what the `Move`s say one by one.

use trouble_engine::lanes::{Choices, Lanes, OptionSet, Policy};
use trouble_engine::{Action, Batch, Decision, Decisions, Move, Place, Settings};

use super::lockstep::{Bot, Run};
use super::{on_every_backend, presets, presets_and_house_rules};
use crate::model::{Model, path};

/// Sets of steps with no pattern: about half of all steps, and the rest. Both reach past `f4`,
/// as any complement does.
const SOME_STEPS: u64 = 0x9E37_79B9_7F4A_7C15;
const OTHER_STEPS: u64 = !SOME_STEPS;

/// One policy for all queries, since each type of policy compiles every kernel again.
#[derive(Clone, Copy, Debug)]
enum Query {
    AtRandom,
    Entries,
    Captures,
    Shield,
    SecondNumber,
    Backward,
    Swaps,
    SwapsGivingALap,
    SlidingOn,
    SlidingBack,
    WarpingBack,
    Staying,
    PoppingAgain,
    Finishing,
    Leaving(u64),
    LandingOn(u64),
    /// Plays at random if an entry or a peg from [`SOME_STEPS`] can land on these steps.
    Landings(u64),
}

/// Takes the first option that the query finds, or else the first that it does not find.
struct Probe {
    query: Query,
    avoids: bool,
}

impl Policy for Probe {
    #[inline(always)]
    fn prefer<L: Lanes>(&self, choices: &Choices<L>) -> OptionSet<L> {
        let state = choices.state();
        let found = match self.query {
            Query::AtRandom => return choices.at_random(),
            Query::Entries => choices.entries(),
            Query::Captures => choices.captures(),
            Query::Shield => choices.shield(),
            Query::SecondNumber => choices.with_second_number(),
            Query::Swaps => choices.swaps(),
            Query::SwapsGivingALap => choices.swaps_giving_a_lap(),
            Query::SlidingOn => choices.sliding_on(),
            Query::SlidingBack => choices.sliding_back(),
            Query::Backward => choices.backward(),
            Query::WarpingBack => choices.warping_back(),
            Query::Staying => choices.staying(),
            Query::PoppingAgain => choices.popping_again(),
            Query::Finishing => choices.finishing(),
            Query::Leaving(steps) => choices.leaving(state.bits(steps)),
            Query::LandingOn(steps) => choices.landing_on(state.bits(steps)),
            Query::Landings(steps) => {
                let options = choices.entries() | choices.leaving(state.bits(SOME_STEPS));
                let lands = choices.landings(options).meets(state.bits(steps));
                return lands.then(choices.at_random());
            }
        };
        if self.avoids { choices.all().avoid(found) } else { found }
    }
}

impl Probe {
    /// The same choice, made from the `Move`s.
    fn expected(&self, decision: &Decision) -> usize {
        let options = decision.options();
        let is_found = |option| self.query.finds(option, decision);
        match self.query {
            Query::Landings(_) if !options.iter().any(is_found) => 0,
            Query::AtRandom | Query::Landings(_) => decision.luck().pick(options),
            _ => options.iter().position(|option| is_found(option) != self.avoids).unwrap_or(0),
        }
    }
}

impl Query {
    fn finds(self, option: &Move, decision: &Decision) -> bool {
        let (action, settings) = (option.action(), decision.game().rules().settings());
        let (from, to) = path(action).unwrap_or((Place::Home, Place::Home));
        let among = |place, steps| is_among(place, steps, settings);
        let model = Model::of(decision.position(), settings);
        let is_swap = matches!(action, Action::Swap { .. });
        let lands_on = |steps| {
            !is_swap
                && model
                    .landings(action)
                    .iter()
                    .any(|&at| matches!(at, Place::Track(_)) && among(at, steps))
        };
        match self {
            Self::AtRandom => true,
            Self::Entries => action == Action::Enter,
            Self::Captures => option.victim().is_some(),
            Self::Shield => action == Action::TakeShield,
            Self::SecondNumber => option.uses_second_number(),
            Self::Swaps => is_swap,
            Self::SwapsGivingALap => option.swapped_with().is_some_and(|other| {
                let (Place::Track(from), Place::Track(to)) = (from, to) else { return false };
                let space = |seat, step| decision.game().space(seat, step);
                let theirs = |step| {
                    (0..).find(|&it| space(other, it) == space(decision.position().turn(), step))
                };
                theirs(from) > theirs(to)
            }),
            Self::SlidingOn => option.slide().is_some_and(|from| from < to),
            Self::SlidingBack => option.slide().is_some_and(|from| to < from),
            Self::Backward => matches!(action, Action::Backward { .. }),
            Self::WarpingBack => !is_swap && to < model.after_warp(to),
            Self::Staying => action == Action::Stay,
            Self::PoppingAgain => {
                let (pop, own) = (decision.pop(), model.own(model.turn));
                let number = pop.numbers().nth(option.uses_second_number().into()).unwrap();
                model
                    .extra_pop(&own, action, (number, pop.face()), option.victim().is_some())
                    .is_some()
            }
            Self::Leaving(steps) => among(from, steps),
            Self::Finishing => matches!((from, to), (Place::Track(_), Place::Finish(_))),
            Self::LandingOn(steps) => lands_on(steps),
            Self::Landings(steps) => {
                let is_asked = action == Action::Enter || among(from, SOME_STEPS);
                is_asked && lands_on(steps)
            }
        }
    }
}

fn is_among(place: Place, steps: u64, settings: &Settings) -> bool {
    match place {
        Place::Home => false,
        Place::Track(step) => steps >> step & 1 == 1,
        Place::Finish(slot) => steps >> (settings.track + slot - 1) & 1 == 1,
    }
}

/// One owner seeks what the query finds and the other avoids it, which shows both an option too
/// many and one too few.
impl Bot for Query {
    fn answer(&mut self, owner: u8, decisions: &mut Decisions) {
        decisions.answer_all(&Probe { query: *self, avoids: owner != 0 });
    }

    fn choose(&self, owner: u8, decision: &Decision) -> usize {
        let probe = Probe { query: *self, avoids: owner != 0 };
        let expected = probe.expected(decision);
        let (pop, position) = (decision.pop(), decision.position());
        assert_eq!(decision.answer_of(&probe), expected, "{self:?} for {pop} in {position}");
        expected
    }
}

fn check(mut query: Query) {
    on_every_backend(presets_and_house_rules(), |game| {
        Run::SMALL.play(game, &mut query);
    });
}

#[test]
fn at_random_takes_the_option_that_luck_picks() {
    check(Query::AtRandom);
}

/// Choices are rare at the start of a game and common later, and as games end the lanes thin out.
#[test]
fn a_policy_answers_each_lane_of_a_full_batch() {
    let run = Run { games: 300, lanes: Batch::LANES, max_pops: 120 };
    on_every_backend(presets(), |game| {
        run.play(game, &mut Query::AtRandom);
    });
}

#[test]
fn entries_are_the_options_that_enter() {
    check(Query::Entries);
}

#[test]
fn captures_are_the_options_with_a_victim() {
    check(Query::Captures);
}

#[test]
fn shield_is_the_option_that_takes_it() {
    check(Query::Shield);
}

#[test]
fn with_second_number_is_the_options_for_that_number() {
    check(Query::SecondNumber);
}

#[test]
fn swaps_are_the_options_that_trade_spaces() {
    check(Query::Swaps);
    check(Query::SwapsGivingALap);
}

#[test]
fn sliding_is_the_options_that_a_slide_carries_that_way() {
    check(Query::SlidingOn);
    check(Query::SlidingBack);
}

#[test]
fn backward_is_the_options_that_move_back() {
    check(Query::Backward);
}

#[test]
fn warping_back_is_the_options_that_lose_half_a_lap() {
    check(Query::WarpingBack);
}

#[test]
fn staying_is_the_options_that_do_nothing() {
    check(Query::Staying);
}

#[test]
fn popping_again_is_the_options_that_get_an_extra_pop() {
    check(Query::PoppingAgain);
}

#[test]
fn leaving_is_the_options_that_move_from_the_steps() {
    check(Query::Leaving(SOME_STEPS));
    check(Query::Leaving(OTHER_STEPS));
}

#[test]
fn finishing_is_the_options_that_leave_the_track() {
    check(Query::Finishing);
}

#[test]
fn landing_on_is_the_options_that_move_to_those_track_spaces() {
    check(Query::LandingOn(SOME_STEPS));
    check(Query::LandingOn(OTHER_STEPS));
}

#[test]
fn landings_are_the_track_spaces_that_options_move_to() {
    check(Query::Landings(SOME_STEPS));
    check(Query::Landings(OTHER_STEPS));
}
