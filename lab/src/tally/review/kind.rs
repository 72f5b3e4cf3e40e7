//! The kinds of decision.

use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use trouble_engine::Face;

use crate::stats::{Sums, sums};
use Kind::*;

/// What a decision is about. Those from `Slide` on count only after all others, and in this order.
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
    ExtraPop,
    /// Moving a peg from within an opponent's reach to outside it.
    Flee,
    /// Moving a peg from outside that reach into it.
    Expose,
    /// Leaving more of the opponents' pegs within reach than another option does.
    Chase,
    /// Moving a peg off its start while another waits at home.
    ClearStart,
    Advance,
}

/// What files call all kinds together.
pub const ALL_KINDS: &str = "all";

impl Kind {
    /// Every kind, in the order in which tallies store them. A new face joins at the end by itself.
    pub fn all() -> impl Iterator<Item = Self> {
        static ALL: LazyLock<Vec<Kind>> = LazyLock::new(|| {
            let [shield, arrows, plus_one] = [Face::Shield, Face::Arrows, Face::PlusOne].map(Uses);
            let first = [shield, Capture, Finish, Enter, arrows, Warp, plus_one, Advance];
            let kinds = first.into_iter().chain([Slide, ExtraPop, Flee, Expose, Chase, ClearStart]);
            kinds.chain(Face::ALL.iter().copied().map(Uses)).unique_by(|it| it.name()).collect()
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
            ExtraPop => "extra_pop",
            Flee => "flee",
            Expose => "expose",
            Chase => "chase",
            ClearStart => "clear_start",
            Advance => "advance",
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

sums! {
    /// Sums for each kind, as far as the last that has come up.
    #[serde(transparent)]
    pub(crate) struct ByKind<T> {
        sums: Vec<T>,
    }
}

impl<T: Sums> ByKind<T> {
    /// The sums of one `kind`, or of all together.
    pub(crate) fn of(&self, kind: Option<Kind>) -> T {
        let wanted =
            Kind::all().zip(&self.sums).filter(|(it, _)| kind.is_none_or(|kind| kind == *it));
        let mut all = T::default();
        wanted.for_each(|(_, sums)| all.merge(sums));
        all
    }

    pub(super) fn entry(&mut self, kind: Kind) -> &mut T {
        let index = Kind::all().take_while(|&it| it != kind).count();
        self.sums.resize(self.sums.len().max(index + 1), T::default());
        &mut self.sums[index]
    }
}
