//! What must be in the way of a peg for it to have no move, as the rules on lanes tell it.

use crate::kernel::{Kernel, run_scalar};
use crate::lanes::{Choices, Lanes, OptionSet, State};
use crate::mechanics::{Board, Masks, Roll};
use crate::{Game, MAX_PLAYERS, Pop, Seat};

/// The step that stands for a player's home. No track is long enough to have it.
pub(super) const HOME: usize = 63;

/// The steps on which a peg of one player might have no move, rising from home, each with its
/// *needs*. A need is a set of steps in that player's count, and a peg in the way on any of them
/// stops one of the moves.
pub(super) struct Needs(pub(super) Vec<(usize, Vec<u64>)>);

impl Needs {
    /// Other players' pegs can be in the way only on the `shared` steps.
    pub(super) fn of(game: &Game, seat: Seat, shared: u64) -> Self {
        let mut needs = run_scalar(&game.tables, FindNeeds { pops: game.pops(), seat, shared });
        // Valid rules always have a pop that brings a peg out, unless the start is closed.
        needs.insert(0, (HOME, vec![1]));
        Self(needs)
    }

    /// The needs of a player who never gets to pop, and so has no move anywhere.
    pub(super) fn nothing(game: &Game) -> Self {
        Self(
            [HOME]
                .into_iter()
                .chain(0..game.masks.track as usize + 4)
                .map(|step| (step, Vec::new()))
                .collect(),
        )
    }
}

struct FindNeeds<'a> {
    pops: &'a [(Pop, u32)],
    seat: Seat,
    shared: u64,
}

impl Kernel for FindNeeds<'_> {
    type Output = Vec<(usize, Vec<u64>)>;

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) -> Self::Output {
        // With one peg each, and the others' in the finish, nobody has a peg to bring out.
        let lone = Board { masks: Masks { pegs: 1, ..board.masks }, ..*board };
        let (zero, pegs) = (board.num(0), [board.finish().highest(); MAX_PLAYERS]);
        let seat = board.num(self.seat.0.into());
        let state = State { board: &lone, pegs, seat, shield: zero, extra: zero, tries: zero };

        let (mut all, mut needs) = (Vec::new(), Vec::new());
        'steps: for step in 0..board.masks.track as usize + 4 {
            needs.clear();
            let mut own_pegs_needed = 1;
            for &(pop, _) in self.pops {
                for need in needs_of_pop(&state, step, pop).into_iter().flatten() {
                    if !needs.contains(&need) {
                        needs.push(need);
                        // No two needs on the track share a step, so each takes another peg.
                        own_pegs_needed += u32::from(
                            need & board.masks.track_steps != 0 && need & self.shared == 0,
                        );
                    }
                    if need == 0 || own_pegs_needed > board.masks.pegs {
                        continue 'steps;
                    }
                }
            }
            all.push((step, needs.clone()));
        }
        all
    }
}

/// The needs of a peg on `step` for its plain move and for the one that the face adds, if it has
/// them.
#[inline(always)]
fn needs_of_pop<L: Lanes>(state: &State<L>, step: usize, pop: Pop) -> [Option<u64>; 2] {
    let (peg, choices) = (state.bits(1 << step), options_of(state, 1 << step, pop));
    let (moves, none) = (choices.leaving(peg), state.bits(0));
    [OptionSet { bonus: none, ..moves }, OptionSet { plain: none, ..moves }].map(|option| {
        let spaces = (!option.is_empty().first()).then(|| choices.landings(option).first())?;
        if spaces != 0 {
            return Some(spaces);
        }
        let slots = (0..4).map(|slot| 1 << (state.board.masks.track + slot));
        let stops_it = |slot: &u64| {
            (options_of(state, 1 << step | slot, pop).all() & option).is_empty().first()
        };
        Some(slots.filter(stops_it).sum())
    })
}

/// This only ever runs on plain integers, so it need not be inlined.
#[inline(never)]
fn options_of<'a, L: Lanes>(state: &State<'a, L>, pegs: u64, pop: Pop) -> Choices<'a, L> {
    let mut state = *state;
    state.pegs[0] = state.bits(pegs);
    Choices::find(state, Roll::of(state.board, pop))
}
