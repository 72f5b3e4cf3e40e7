//! Splits what happened to each player's chance into luck and choices.
//!
//! A pop moves the chances twice. The dice take them from where they stood to where the mover's
//! best option would leave them, and the choice takes them from there to where they end. So the
//! parts add up to the whole change exactly.

use trouble_engine::SeatSet;

use super::{Play, Story};

/// A smaller loss is within the error of the estimates.
const SMALLEST_MISTAKE: f64 = 0.005;
const MOST_MISTAKES: usize = 5;

/// Where the chance of a player or a team went. The first four add up to `end`.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Account {
    pub start: f64,
    pub dice: f64,
    pub own_choices: f64,
    pub others_choices: f64,
    pub end: f64,
}

impl Play {
    /// The index of the best option, which is the one that was taken if none is worth more.
    pub fn best(&self) -> usize {
        let worth = |option| self.offer.worth(option);
        let better = |best, next| if worth(next) > worth(best) { next } else { best };
        (0..self.offer.options.len()).fold(self.choice, better)
    }

    /// What the dice added to the mover's chance.
    pub fn luck(&self) -> f64 {
        self.offer.worth(self.best()) - self.before[self.offer.mover().index()]
    }

    /// The chance that the mover gave up, against the best option.
    pub fn cost(&self) -> f64 {
        self.offer.worth(self.best()) - self.offer.worth(self.choice)
    }
}

impl Story {
    /// Where the chance of a team went, or of a player alone. Either partner's choices are its own.
    pub fn account(&self, team: SeatSet) -> Account {
        let seat = team.first().unwrap_or_default();
        let start = self.opening.unwrap_or_default()[seat.index()];
        let mut account = Account { start, end: start, ..Account::default() };
        for play in self.plays() {
            let at_best = play.offer.chances[play.best()][seat.index()];
            account.dice += at_best - account.end;
            account.end = play.after()[seat.index()];
            if team.contains(play.offer.mover()) {
                account.own_choices += account.end - at_best;
            } else {
                account.others_choices += account.end - at_best;
            }
        }
        account
    }

    /// The worst choices, worst first.
    pub fn costliest(&self) -> Vec<Play> {
        let mut mistakes = Vec::from_iter(self.plays().filter(|it| it.cost() >= SMALLEST_MISTAKE));
        mistakes.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
        mistakes.truncate(MOST_MISTAKES);
        mistakes
    }
}
