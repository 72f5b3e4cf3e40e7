//! The words for a setting that holds for some players only.

use trouble_engine::{Finish, Key, Scope, SixPopsAgain};

use super::briefing::Briefing;
use super::sentences::{self, fate, goal, numbers};
use crate::text::{capitalised, uncapitalised};

/// What `key` means for the players of `scope`, beside what it means for the whole `table`.
pub(super) fn sentence(key: Key, scope: Scope, table: &Briefing) -> String {
    let own = Briefing { settings: table.within(|it| it == scope), ..table.clone() };
    let who = scope.seat().map_or(scope.words(), |seat| table.names[seat.index()].clone());
    let on_numbers = |deed: &str, own: &[u8], usual: &[u8]| {
        let [own, usual] = [own, usual].map(|rolls| table.possible(rolls));
        let (kept, more): (Vec<u8>, Vec<u8>) = own.iter().partition(|it| usual.contains(it));
        match numbers(&own, table) {
            all if kept != usual => format!("{who} {deed} on {all} instead"),
            all if kept.is_empty() || more.is_empty() || all == "any number" => {
                format!("{who} {deed} on {all}")
            }
            _ => format!("{who} also {deed} on {}", numbers(&more, table)),
        }
    };
    let again = |deed| on_numbers(deed, &own.again_rolls, &table.again_rolls);
    capitalised(&match key {
        Key::EntryRolls => on_numbers("comes out", &own.entry_rolls, &table.entry_rolls) + ".",
        Key::AgainRolls => match own.six_pops_again {
            SixPopsAgain::Never => again("loses a turn's last pop") + ".",
            SixPopsAgain::IfUsed if own.has_sixes() => {
                again("pops again") + ", if they could use it."
            }
            _ => again("pops again") + ".",
        },
        Key::Finish if own.finish == Finish::Any => {
            format!(
                "{who} needs no exact count: a peg that reaches the finish takes the farthest free slot."
            )
        }
        Key::Tries if own.tries == 1 => format!("{who} gets just one try to come out."),
        Key::Tries => {
            format!("With no peg on the track, {who} gets up to {} tries to come out.", own.tries)
        }
        Key::Protected if own.protected => {
            format!("{who} is protected: nobody may land on their pegs, not even by coming out.")
        }
        Key::Protected => format!("{who} is not protected, so their pegs can be captured."),
        Key::KnockBack => format!("A captured peg of {who} {}.", fate(own.knock_back)),
        Key::PegsToWin => format!("{who} needs {} in their finish to win.", goal(&own)),
        _ => format!("For {who}, {}", uncapitalised(&sentences::sentence(key, &own))),
    })
}
