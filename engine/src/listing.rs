//! Reads what the lanes found for one position, as a list of [`Move`]s.

use crate::kernel::Kernel;
use crate::lanes::{Bits, Lanes, OptionSet, each_rival};
use crate::mechanics::{Board, Choices, Roll, State, StateColumns};
use crate::moves::Hit;
use crate::{Action, Again, Face, Move, Options, Place, Pop, Position, Seat};

pub(crate) struct ListOptions<'a> {
    pub(crate) position: &'a Position,
    pub(crate) pop: Pop,
}

impl Kernel for ListOptions<'_> {
    type Output = Options;

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) -> Options {
        let choices = Choices::find(State::of(board, self.position), Roll::of(board, self.pop));
        let mut options = Options::default();
        let mut rest = choices.all();
        while !rest.is_empty().first() {
            options.0.push(describe(self.position.turn, self.pop.face, &choices, rest.first()));
            rest = rest.without_first();
        }
        options
    }
}

#[inline(always)]
fn describe<L: Lanes>(mover: Seat, face: Face, choices: &Choices<L>, option: OptionSet<L>) -> Move {
    let (before, step) = (&choices.before, choices.take_only(option));
    let mut result = StateColumns::<1>::ZERO;
    result.store(0, &step.after);

    let track = before.board.masks.track as u8;
    let step_of = |peg: Bits<L>| peg.first().trailing_zeros();
    let place = |peg: Bits<L>| (peg.first() != 0).then(|| Place::at_step(step_of(peg), track));
    let face_used = (option.bonus.first() != 0).then_some(face);
    let action = match (place(step.from), place(step.to), face_used) {
        (Some(from), Some(to), Some(Face::Arrows)) => Action::Backward { from, to },
        (Some(from), Some(to), Some(Face::Swap)) => Action::Swap { from, to },
        (Some(from), Some(to), _) => Action::Forward { from, to },
        (None, Some(_), _) => Action::Enter,
        (_, None, Some(Face::Shield)) => Action::TakeShield,
        (_, None, _) => Action::Stay,
    };

    let mut hit = None;
    each_rival!(rival => {
        if step.hit[rival].first() != 0 {
            let to = place(before.seen_by_mover(rival, step.put_back)).unwrap_or(Place::Home);
            let owner = mover.after(rival, L::PLAYERS);
            hit = Some(Hit { owner, at: step_of(step.hit_at) as u8, to });
        }
    });

    let earned = &step.earnings;
    let earnings = u8::from(earned.face.first()) << Again::Face as u8
        | u8::from(earned.six.first()) << Again::Six as u8
        | u8::from(earned.double_trouble.first() != 0) << Again::DoubleTrouble as u8
        | u8::from(earned.capture.first() != 0) << Again::Capture as u8
        | u8::from(earned.finish.first() != 0) << Again::Finish as u8;

    let is_carried = (!step.swaps).then(step.counted_to ^ step.to).first() != 0;
    Move {
        action,
        mover,
        face_used,
        freed: step.freed.first() as u8,
        carried_from: if is_carried { step_of(step.counted_to) as u8 } else { 0 },
        warps: is_carried && step.counted_to.meets(before.warp_spaces()).first(),
        hit,
        house_peg: step.house_peg.first(),
        earnings,
        result: result.get(&before.board.masks, 0),
    }
}
