//! Which built-in bot does each job of an experiment, so that experiments need know no names.

use crate::{BotSpec, Cost};

/// Someone who does not think about their moves.
pub const BEGINNER: &str = "random";
/// The usual quick player, whom rules are tuned for and other bots are measured against.
pub const EAGER: &str = "greedy";
/// Someone whose one habit is to move their front peg, as many children's is.
pub const RUNNER: &str = "thumb:follow=front";
/// Quick bots that stand for eager, careless and cautious players.
pub const STYLES: [&str; 3] = [EAGER, BEGINNER, "shield-hoarder"];
/// A good player. It has to learn each rule set.
pub const STRONG: &str = "expectimax";
/// A good player that knows every rule set equally well, and needs no time to learn one.
pub const UNTAUGHT: &str = "expectimax:eval=heuristic";
/// A judge that does not search, for jobs that ask about every option of every possible pop.
pub const QUICK_JUDGE: &str = "expectimax:depth=0";

/// The model of a small child, who only sees that a peg can come out.
pub const SMALL_CHILD: &str = "small-child";
/// The model of a child, who also sees captures and the finish.
pub const CHILD: &str = "child";
/// The model of an adult, who also sees danger and short cuts.
pub const ADULT: &str = "adult";
/// The model of an expert. It is the only model that has to learn each rule set.
pub const EXPERT: &str = "expert";
/// The models of people, from the weakest to the strongest.
pub const PEOPLE: [&str; 4] = [SMALL_CHILD, CHILD, ADULT, EXPERT];

/// The good player, looking so many pops ahead.
pub fn searching(depth: u64) -> String {
    format!("{STRONG}:depth={depth}")
}

/// A judge that can find fault with `bot`. To judge itself, the good player looks a pop further.
pub fn judge_of(bot: &BotSpec) -> String {
    /// A deeper search takes minutes for a hundred games.
    const DEEPEST: u64 = 3;
    let is_search = bot.name() == STRONG && bot.arguments().text("eval") != "heuristic";
    match is_search.then(|| bot.arguments().number("depth")) {
        None | Some(0) => STRONG.to_owned(),
        Some(depth) => searching(DEEPEST.min(depth + 1)),
    }
}

/// Whether `bot` plays so well that the values of good play hold against it.
pub fn plays_well(bot: &BotSpec) -> bool {
    [EXPERT, "perfect"].contains(&bot.name()) || bot.name() == STRONG && bot.cost() == Cost::Learns
}

/// Whether the million choices that a reply to `bot` is learned from may take it minutes.
pub fn may_be_slow(bot: &BotSpec) -> bool {
    bot.cost() == Cost::Thinks && bot.to_string() != UNTAUGHT
}

/// The nearest bot to `bot` that need not learn, for a search that tries thousands of rule sets.
pub fn stand_in(bot: &BotSpec) -> String {
    match bot.cost() {
        Cost::Learns if bot.name() == EXPERT => UNTAUGHT.to_owned(),
        Cost::Learns => bot.with("eval", "heuristic").map_or(EAGER.to_owned(), |it| it.to_string()),
        Cost::Quick | Cost::Thinks => bot.to_string(),
    }
}
