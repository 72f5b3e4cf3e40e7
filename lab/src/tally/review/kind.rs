//! The kinds of decision.

use serde::{Deserialize, Serialize};
use trouble_engine::{Action, Move, Place};

use Kind::{Advance, Backward, Capture, Enter, Finish, PlusOne, Shield, Warp};

/// What a decision is about. Two options differ in the first of these that only one of them does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Shield,
    Capture,
    Finish,
    Enter,
    Backward,
    Warp,
    PlusOne,
    Advance,
}

/// What files call all kinds together.
pub const ALL_KINDS: &str = "all";

impl Kind {
    pub const ALL: [Self; 8] = [Shield, Capture, Finish, Enter, Backward, Warp, PlusOne, Advance];

    /// Its name in files.
    pub fn name(self) -> &'static str {
        ["shield", "capture", "finish", "enter", "backward", "warp", "plus_one", "advance"]
            [self as usize]
    }

    /// The kind of a choice between two of the `options`.
    pub(super) fn between(options: &[Move], [one, other]: [usize; 2]) -> Self {
        let differs =
            |kind: &Self| kind.is_done_by(options, one) != kind.is_done_by(options, other);
        Self::ALL.into_iter().find(differs).unwrap_or(Advance)
    }

    /// Whether a player with these `options` can say both yes and no.
    pub(super) fn is_open(self, options: &[Move]) -> bool {
        let counts = |&at: &usize| self != Advance || advanced(&options[at]).is_some();
        let mut answers = (0..options.len()).filter(counts).map(|at| self.is_done_by(options, at));
        answers.next().is_some_and(|first| answers.any(|other| other != first))
    }

    pub(super) fn is_done_by(self, options: &[Move], index: usize) -> bool {
        let (option, action) = (&options[index], options[index].action());
        match self {
            Shield => action == Action::TakeShield,
            Capture => option.victim().is_some(),
            Finish => matches!(action.ends(), Some((Place::Track(_), Place::Finish(_)))),
            Enter => action == Action::Enter,
            Backward => matches!(action, Action::Backward { .. }),
            Warp => option.warp().is_some(),
            PlusOne => option.adds_one(),
            Advance => advanced(option) == options.iter().filter_map(advanced).max(),
        }
    }
}

/// The peg that an option moves forward.
fn advanced(option: &Move) -> Option<Place> {
    match option.action() {
        Action::Forward { from, .. } => Some(from),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use trouble_engine::{Game, Position, Preset};

    use super::*;

    #[test]
    fn two_options_differ_in_the_first_thing_that_only_one_does() {
        for (preset, position, pop, pair, kind) in [
            (Preset::Classic, "h,h,h,8/h,h,h,0", "6", [0, 1], Kind::Capture),
            (Preset::Classic, "h,h,h,9/h,h,h,0", "6", [0, 1], Kind::Enter),
            (Preset::Classic, "h,h,3,26/h,h,h,h", "2", [0, 1], Kind::Finish),
            (Preset::Classic, "h,h,3,9/h,h,h,h", "2", [0, 1], Kind::Advance),
            (Preset::Edition2024, "h,h,h,9/h,h,h,h", "2:arrows", [0, 1], Kind::Backward),
            (Preset::Edition2024, "h,h,h,9/h,h,h,h", "2:plus_one", [0, 1], Kind::PlusOne),
            (Preset::Edition2024, "h,h,3,9/h,h,h,h", "2:plus_one", [2, 3], Kind::Advance),
        ] {
            let game = Game::new(&preset.rules(), 2).unwrap();
            let options = game
                .options(&Position::parse(position, game.rules()).unwrap(), pop.parse().unwrap());
            assert_eq!(Kind::between(&options, pair), kind, "{position} {pop}");
            assert_eq!(serde_json::to_value(kind).unwrap(), kind.name());
            assert!(kind.is_open(&options) && !Kind::Shield.is_open(&options));
        }
    }
}
