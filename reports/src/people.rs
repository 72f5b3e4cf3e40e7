//! Bots as the people that they stand for.

use trouble_bots::roles;

/// The kind of player that a bot stands for, or else its name.
pub(crate) fn kind_of_player(bot: &str) -> &str {
    match bot {
        roles::BEGINNER => "careless",
        roles::EAGER => "eager",
        "shield-hoarder" => "cautious",
        roles::UNTAUGHT => "fairly good",
        roles::STRONG => "good",
        _ => bot,
    }
}
