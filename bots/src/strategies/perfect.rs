//! `perfect`: plays from the table of a solved game.

use std::path::Path;

use crate::{BotError, Factory, Parameter, Perfect, SolvedGame, Strategy};

pub(super) fn strategy() -> Strategy {
    let summary = "Takes the option with the best chance against a perfect opponent, from the \
                   table of a solved two-player game.";
    Strategy::shared("perfect", summary, |game, arguments| {
        let path = arguments.text("table");
        if path.is_empty() {
            return Err(BotError::new(
                "it needs a table; make one with `sim solve --out FILE`, and play perfect:table=FILE",
            ));
        }
        let table = SolvedGame::open(Path::new(path))?;
        table.check(game)?;
        let fingerprint = table.fingerprint();
        Ok(Factory::new(move |_| Ok(Perfect::new(&table))).with_fingerprint(fingerprint))
    })
    .with(Parameter::file("table", "The solved game.", "a file from `sim solve`", "", &[]))
}
