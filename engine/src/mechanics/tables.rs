//! The part of a rule set that differs from one lane to the next, and so is looked up.

use std::array::from_fn;
use std::iter::once;

use super::masks::set_of;
use super::{Masks, Switches};
use crate::lanes::WIDEST;
use crate::{MAX_PLAYERS, Rules, Scope, Settings};

/// What a player's index in a [`Table`] has beside their seat, where these scopes hold.
pub(super) const STUCK: u32 = 4;
pub(super) const BEHIND: u32 = 8;

/// Few enough numbers that one instruction looks one up for each lane.
#[derive(Debug)]
#[repr(align(64))]
pub(crate) struct Table(pub(crate) [u32; WIDEST]);

/// A rule set for some number of players, as the kernels read it. Every setting that may have a
/// scope is a [`Table`], with an entry for each seat, whether or not it is [`STUCK`] or [`BEHIND`].
#[derive(Debug)]
pub(crate) struct Tables {
    pub(crate) masks: Masks,
    /// Bit `n` is set if the number `n` brings a peg out.
    pub(crate) entry_rolls: Table,
    /// Bit `n` is set if the number `n` counts as a six.
    pub(crate) again_rolls: Table,
    pub(crate) tries: Table,
    pub(crate) finish: Table,
    /// Shifted left by the set of slots that are taken, its top bit tells whether they are enough.
    pub(crate) goal: Table,
    pub(crate) pegs_to_win: Table,
    pub(crate) protected: Table,
    /// 0 stands for going home.
    pub(crate) knock_back: Table,
    /// The number on each side of the die.
    pub(crate) die: Table,
    pub(crate) die_sides: u32,
    pub(crate) slides: Vec<SlideSteps>,
    /// The steps on which any slide acts.
    pub(crate) slide_starts: u64,
    /// The steps on which a slide carries a peg back.
    pub(crate) slides_back: u64,
}

/// One slide on all four sides, less any side on which it would run off the lap.
#[derive(Debug)]
pub(crate) struct SlideSteps {
    pub(crate) starts: u64,
    /// How far it carries a peg. One of the two is 0.
    pub(crate) on: u32,
    pub(crate) back: u32,
}

impl Tables {
    pub(crate) fn new(rules: &Rules, players: usize) -> Self {
        let settings = rules.settings();
        let scoped: Vec<Settings> = match settings.scoped_keys().next() {
            Some(_) => (0..WIDEST as u32)
                .map(|index| settings.within(|scope| holds(scope, index)))
                .collect(),
            None => Vec::new(),
        };
        let table = |entry: fn(&Settings) -> u32| match scoped.is_empty() {
            true => Table([entry(settings); WIDEST]),
            false => Table(from_fn(|index| entry(&scoped[index]))),
        };
        let on = Switches::of(once(settings).chain(&scoped));
        let goals = table(|s| Masks::goal(s).into()).0;
        let slides = slide_steps(settings);
        Self {
            masks: Masks::new(rules, players, on, from_fn(|seat| goals[seat] as u16)),
            entry_rolls: table(|s| set_of(&s.entry_rolls)),
            again_rolls: table(|s| set_of(&s.again_rolls)),
            tries: table(|s| s.tries.into()),
            finish: table(|s| s.finish as u32),
            goal: Table(goals.map(u32::reverse_bits)),
            pegs_to_win: table(|s| s.pegs_to_win.unwrap_or(s.pegs).into()),
            protected: table(|s| s.protected.into()),
            knock_back: table(|s| s.knock_back.unwrap_or(0).into()),
            die: Table(from_fn(|side| settings.die.get(side).map_or(0, |&number| number.into()))),
            die_sides: settings.die.len() as u32,
            slide_starts: slides.iter().map(|slide| slide.starts).sum(),
            slides_back: slides
                .iter()
                .filter(|slide| slide.back > 0)
                .map(|slide| slide.starts)
                .sum(),
            slides,
        }
    }

    /// Bit `n` is set if the number `n` counts as a six for any player.
    pub(crate) fn sixes(&self) -> u32 {
        self.again_rolls.0.iter().fold(0, |all, rolls| all | rolls)
    }
}

/// Whether a `scope` holds for the player at an `index` of a [`Table`].
fn holds(scope: Scope, index: u32) -> bool {
    match scope {
        Scope::Stuck => index & STUCK != 0,
        Scope::Behind => index & BEHIND != 0,
        _ => scope.seat().is_some_and(|seat| seat.index() == index as usize % MAX_PLAYERS),
    }
}

fn slide_steps(settings: &Settings) -> Vec<SlideSteps> {
    let steps = settings.slides.iter().map(|slide| {
        let starts =
            (0..settings.track).filter(|&step| slide.end_from(step, settings.track).is_some());
        SlideSteps {
            starts: starts.map(|step| 1 << step).sum(),
            on: slide.steps.max(0).unsigned_abs().into(),
            back: slide.steps.min(0).unsigned_abs().into(),
        }
    });
    steps.collect()
}
