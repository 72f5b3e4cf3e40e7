//! What the network should say of one position.

use trouble_engine::MAX_PLAYERS;

use super::inputs::{GROUP, Group, ROW, SLOTS};

/// A position, as a [`Group`] has it, and the chances that each player from the mover should get.
#[derive(Clone, Copy, Default)]
pub(super) struct Lesson {
    pub(super) rows: [u16; SLOTS],
    pub(super) chances: [f32; MAX_PLAYERS],
    /// The part of the network that it is for.
    pub(super) part: u8,
    /// Lessons may come in pairs that two options of one decision lead to. This is who decides,
    /// counted from the mover.
    pub(super) decider: u8,
    /// How much more it matters to get the difference within such a pair right than either chance.
    pub(super) contrast: f32,
}

impl Lesson {
    /// The position at `index` in some `groups`, with no chances yet.
    #[inline]
    pub(super) fn of(groups: &[Group], index: usize) -> Self {
        let mut lesson = Self::default();
        for (row, rows) in lesson.rows.iter_mut().zip(&groups[index / GROUP].rows) {
            *row = rows[index % GROUP] as u16;
        }
        lesson
    }

    /// The number of the row in one of its slots.
    #[inline(always)]
    pub(super) fn row(&self, slot: usize) -> usize {
        usize::from(self.rows[slot]) / ROW
    }
}
