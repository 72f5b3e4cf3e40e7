//! What the experiments that can take the luck out have in common.

use trouble_bots::BotSpec;

use super::CommandLine;
use crate::{Error, Runner};

/// It is asked about every option of every pop that might have come up, so it does not search.
pub(super) const LUCK_JUDGE: &str = "expectimax:depth=0";

impl Runner {
    /// The judge of luck, if the results are to be `luck_adjusted`.
    pub(super) fn luck_judge(
        &self,
        luck_adjusted: bool,
        judge: Option<&str>,
    ) -> Result<Option<BotSpec>, Error> {
        if judge.is_some() && !luck_adjusted {
            return Err(Error::input("a judge is for taking the luck out; ask for that too")
                .of(&["judge", "luck_adjusted"]));
        }
        luck_adjusted.then(|| self.bot(judge.unwrap_or(LUCK_JUDGE))).transpose()
    }
}

impl CommandLine {
    pub(super) fn luck(self, luck_adjusted: bool, judge: Option<&str>) -> Self {
        self.switch("--luck-adjusted", luck_adjusted).each("--judge", judge)
    }
}
