//! A setting in a few everyday words, to label a row or a bar.

use trouble_engine::{Finish, Key, Shield};

use super::briefing::Briefing;
use super::sentences::{name_of, numbers, sentence};
use crate::text::listed;

/// The first clause of its sentence, unless that is long or misses the point.
pub(super) fn gist(key: Key, it: &Briefing) -> String {
    match key {
        Key::EntryRolls => format!("Come out on {}", numbers(&it.entry_rolls, it)),
        Key::Tries if it.tries == 1 => "One try to come out".to_owned(),
        Key::Tries => format!("Up to {} tries to come out", it.tries),
        Key::HeadStart if it.head_start => "Begin with one peg out".to_owned(),
        Key::MustClearStart if it.must_clear_start => "You must clear your start".to_owned(),
        Key::Finish if it.finish == Finish::Bounce => "Pegs bounce back in the finish".to_owned(),
        Key::LastSixLost if it.last_six_lost => "A 6 past the last extra pop is lost".to_owned(),
        Key::PopsAgainOn if !it.pops_again_on.is_empty() => {
            let deeds = it.pops_again_on.iter().map(|deed| format!("a {}", deed.name()));
            format!("Pop again after {}", listed(deeds, "or"))
        }
        Key::PowerDie if !it.power_die.is_empty() => {
            format!("A Power Die of {}", listed(it.power_die.iter().map(|&it| name_of(it)), "and"))
        }
        Key::Shield if it.shield == Shield::Forced => "The shield must be taken".to_owned(),
        Key::Shield => "Taking the shield is up to you".to_owned(),
        Key::Die | Key::Opening | Key::Slides => sentence(key, it).trim_end_matches('.').to_owned(),
        _ => sentence(key, it).split([':', '.']).next().unwrap_or_default().to_owned(),
    }
}
