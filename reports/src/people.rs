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

/// What the players of a table are called where nobody has named them. Equals are numbered.
pub(crate) fn roles_of(table: &[String]) -> Vec<String> {
    let role = |bot: &String| match bot.split(':').next().unwrap_or_default() {
        roles::BEGINNER | roles::SMALL_CHILD => Some("Small child"),
        roles::EAGER | roles::CHILD => Some("Child"),
        "casual" | roles::ADULT => Some("Adult"),
        roles::STRONG | roles::EXPERT | "perfect" => Some("Expert"),
        _ => None,
    };
    let name = |(seat, bot)| {
        let equals = |bots: &[String]| bots.iter().filter(|it| role(it) == role(bot)).count();
        match role(bot) {
            None => format!("Player {}", seat + 1),
            Some(role) if equals(table) == 1 => role.to_owned(),
            Some(role) => format!("{role} {}", equals(&table[..=seat])),
        }
    };
    table.iter().enumerate().map(name).collect()
}
