//! The names that the players have on a card.

use itertools::Itertools;

use crate::Error;

/// A longer name has no room in the picture of the board.
const MOST_LETTERS: usize = 20;

/// Trims the `names`, and checks that there are none, or one for each seat of so many `players`.
pub(super) fn settle(names: &mut [String], players: &[usize]) -> Result<(), Error> {
    names.iter_mut().for_each(|name| *name = name.split_whitespace().join(" "));
    let is_odd = |name: &&String| {
        // A command could not repeat a name with a comma.
        let has_odd_sign = name.contains(|sign: char| sign.is_control() || sign == ',');
        !(1..=MOST_LETTERS).contains(&name.chars().count()) || has_odd_sign
    };
    let fault = match *players {
        _ if names.is_empty() => return Ok(()),
        [seats] if seats != names.len() => {
            format!("there are {seats} players; give one name each, in the order of their turns")
        }
        [_] => match (names.iter().find(is_odd), names.iter().duplicates().next()) {
            (Some(name), _) => {
                format!("{name:?} will not do; write 1 to {MOST_LETTERS} letters, with no comma")
            }
            (_, Some(name)) => format!("two players are called {name}; tell them apart"),
            _ => return Ok(()),
        },
        _ => "names are those of one table; give one number of players".to_owned(),
    };
    Err(Error::input(fault).with_fields(&["names"]))
}
