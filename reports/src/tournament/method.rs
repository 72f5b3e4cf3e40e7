//! How the figures were made, for a reader who has only the report.

use super::League;
use crate::text::{counted, grouped};

impl League<'_> {
    /// Its paragraphs.
    pub(super) fn method(&self) -> [String; 4] {
        let matchups = self.divisions.iter().map(|division| division.matchup_count()).sum();
        [
            format!(
                "The tournament had {} of {} each. Games come in blocks. A block is one stream of \
                 dice, played through every distinct seating of one match-up, so that no bot is \
                 luckier in its seats or its pops. A game that reaches {} pops has no winner. It \
                 counts among the games of a win rate, and in no other figure.{}",
                counted(matchups, "match-up"),
                counted(self.asked.games, "game"),
                grouped(self.asked.setup.max_pops.into()),
                if self.asked.same_dice { " Every match-up had the same dice." } else { "" },
            ),
            "Intervals are 95%. They come from leaving out each group of blocks in turn (a \
             jackknife), so they allow for the dice that games share. With fewer than 30 blocks \
             in a match-up, rates and ratings count each block as a single game. One bot is called \
             stronger than another only if the gap between their ratings passes Holm's correction \
             for all the pairs compared here."
                .to_owned(),
            "Ratings are fitted by maximum likelihood, for each rule set and number of players. A \
             player's chance of winning is in proportion to 10 to the power of (the bot's rating + \
             the seat's) / 400. Each match-up adds one imagined game that its players share evenly, \
             which keeps a perfect record finite."
                .to_owned(),
            format!("Made by sim {} with seed {}.", self.answer.version, self.asked.setup.seed),
        ]
    }
}
