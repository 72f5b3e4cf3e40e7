//! The kinds of decision.

use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use trouble_engine::{Action, Face, Move, Place};

use crate::stats::Sums;
use Kind::{Advance, Capture, Enter, Finish, Slide, Uses, Warp};

/// What a decision is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub enum Kind {
    /// An option that a face of the Power Die adds.
    Uses(Face),
    Capture,
    Finish,
    Enter,
    Warp,
    Slide,
    Advance,
}

/// What files call all kinds together.
pub const ALL_KINDS: &str = "all";

/// The kinds of the printed editions, for which a stored tally always has a place.
const OF_EDITIONS: [Kind; 8] = [
    Uses(Face::Shield),
    Capture,
    Finish,
    Enter,
    Uses(Face::Arrows),
    Warp,
    Uses(Face::PlusOne),
    Advance,
];

impl Kind {
    /// Every kind, in the order in which tallies store them. A new face joins at the end by itself.
    pub fn all() -> impl Iterator<Item = Self> {
        static ALL: LazyLock<Vec<Kind>> = LazyLock::new(|| {
            let faces = Face::ALL.iter().copied().map(Uses);
            OF_EDITIONS.into_iter().chain([Slide]).chain(faces).unique_by(|it| it.name()).collect()
        });
        ALL.iter().copied()
    }

    /// Its name in files.
    pub fn name(self) -> &'static str {
        match self {
            Uses(Face::Arrows) => "backward",
            Uses(face) => face.name(),
            Capture => "capture",
            Finish => "finish",
            Enter => "enter",
            Warp => "warp",
            Slide => "slide",
            Advance => "advance",
        }
    }

    /// The kind of a choice between two of the `options`: the first thing that only one does. Any
    /// face counts before a slide, and the choice of a peg is what remains.
    pub(super) fn between(options: &[Move], [one, other]: [usize; 2]) -> Self {
        let differs =
            |kind: &Self| kind.is_done_by(options, one) != kind.is_done_by(options, other);
        let kinds = Self::all().filter(|kind| !matches!(kind, Slide | Advance));
        kinds.chain([Slide]).find(differs).unwrap_or(Advance)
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
            Uses(face) => option.face_used() == Some(face),
            Capture => option.victim().is_some(),
            Finish => matches!(action.ends(), Some((Place::Track(_), Place::Finish(_)))),
            Enter => action == Action::Enter,
            Warp => option.warp().is_some(),
            Slide => option.slide().is_some(),
            Advance => advanced(option) == options.iter().filter_map(advanced).max(),
        }
    }
}

impl From<Kind> for &str {
    fn from(kind: Kind) -> Self {
        kind.name()
    }
}

impl TryFrom<String> for Kind {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::all().find(|kind| kind.name() == name).ok_or(format!("unknown kind `{name}`"))
    }
}

/// Sums for each kind. The list grows past the editions' kinds only when another comes up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ByKind<T>(Vec<T>);

impl<T: Sums> ByKind<T> {
    /// The sums of one `kind`, or of all together.
    pub(super) fn of(&self, kind: Option<Kind>) -> T {
        let wanted = Kind::all().zip(&self.0).filter(|(it, _)| kind.is_none_or(|kind| kind == *it));
        let mut all = T::default();
        wanted.for_each(|(_, sums)| all.merge(sums));
        all
    }

    pub(super) fn entry(&mut self, kind: Kind) -> &mut T {
        let index = Kind::all().take_while(|&it| it != kind).count();
        self.0.resize(self.0.len().max(index + 1), T::default());
        &mut self.0[index]
    }
}

impl<T: Sums> Default for ByKind<T> {
    fn default() -> Self {
        Self(vec![T::default(); OF_EDITIONS.len()])
    }
}

impl<T: Sums> Sums for ByKind<T> {
    fn merge(&mut self, other: &Self) {
        self.0.merge(&other.0);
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
    use serde_json::json;
    use trouble_engine::{Game, Position};

    use super::*;
    use crate::RuleSet;

    #[test]
    fn two_options_differ_in_the_first_thing_that_only_one_does() {
        let (modern, open) = ("base=2024", "power_die=[double,swap]\nslides=[2+3]");
        for (rules, position, pop, pair, name) in [
            ("pegs=4", "h,h,h,8/h,h,h,0", "6", [0, 1], "capture"),
            ("pegs=4", "h,h,h,9/h,h,h,0", "6", [0, 1], "enter"),
            ("pegs=4", "h,h,3,26/h,h,h,h", "2", [0, 1], "finish"),
            ("pegs=4", "h,h,3,9/h,h,h,h", "2", [0, 1], "advance"),
            (modern, "h,h,h,9/h,h,h,h", "2:arrows", [0, 1], "backward"),
            (modern, "h,h,h,9/h,h,h,h", "2:plus_one", [0, 1], "plus_one"),
            (modern, "h,h,3,9/h,h,h,h", "2:plus_one", [2, 3], "advance"),
            (open, "h,h,h,7/h,h,h,h", "2:double", [0, 1], "double"),
            (open, "h,h,h,7/h,h,h,0", "1:swap", [0, 1], "swap"),
            (open, "h,h,4,7/h,h,h,h", "2:swap", [0, 1], "slide"),
        ] {
            let game = Game::new(RuleSet::from_toml(rules).unwrap().rules(), 2).unwrap();
            let options = game
                .options(&Position::parse(position, game.rules()).unwrap(), pop.parse().unwrap());
            let kind = Kind::between(&options, pair);
            assert_eq!(json!(kind), name, "{position} {pop}");
            assert_eq!(serde_json::from_value::<Kind>(json!(name)).unwrap(), kind);
            assert!(kind.is_open(&options) && !Uses(Face::Shield).is_open(&options));
        }
    }

    #[test]
    fn each_kind_keeps_its_place_in_a_stored_tally() {
        let mut sums = ByKind::<u64>::default();
        *sums.entry(Uses(Face::Arrows)) = 5;
        assert_eq!(json!(sums), json!([0, 0, 0, 0, 5, 0, 0, 0]));
        (*sums.entry(Slide), *sums.entry(Uses(Face::Swap))) = (1, 2);
        assert_eq!(json!(sums), json!([0, 0, 0, 0, 5, 0, 0, 0, 1, 0, 0, 2]));
        assert_eq!([None, Some(Slide)].map(|kind| sums.of(kind)), [8, 1]);
    }
}
