//! What the experiments that can take the luck out have in common.

use trouble_bots::{BotSpec, roles};

use crate::{Error, Runner};

impl Runner {
    /// The judge of luck, if the results are to be `luck_adjusted`.
    pub(super) fn luck_judge(
        &self,
        luck_adjusted: bool,
        judge: Option<&str>,
    ) -> Result<Option<BotSpec>, Error> {
        if judge.is_some() && !luck_adjusted {
            return Err(Error::input("a judge is for taking the luck out; ask for that too")
                .with_fields(&["judge", "luck_adjusted"]));
        }
        luck_adjusted.then(|| self.bot(judge.unwrap_or(roles::QUICK_JUDGE))).transpose()
    }
}
