//! Splits what happened to each player's chance into luck and choices.
//!
//! A pop moves the chances twice. The dice take them from where they stood to where the mover's
//! best option would leave them, and the choice takes them from there to where they end. So the
//! parts add up to the whole change exactly.

use trouble_engine::Seat;

use super::{Play, Story};

/// A smaller loss is within the error of the estimates.
const SMALLEST_MISTAKE: f64 = 0.005;
const MISTAKES_SHOWN: usize = 5;

pub(super) const METHOD: &str = "Chances are a bot’s estimates, and changes are in percentage \
    points. A choice costs the gap to the option that the bot ranks best; the rest is the dice.";

/// Where one player's chance went. The first four add up to `end`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Account {
    pub(super) start: f64,
    pub(super) dice: f64,
    pub(super) own_choices: f64,
    pub(super) others_choices: f64,
    pub(super) end: f64,
}

impl Story {
    pub(super) fn account(&self, seat: Seat) -> Account {
        let start = self.opening[seat.index()];
        let mut account = Account { start, end: start, ..Account::default() };
        for play in &self.plays {
            let at_best = play.offer.chances[play.best()][seat.index()];
            account.dice += at_best - account.end;
            account.end = play.chances()[seat.index()];
            if play.offer.mover() == seat {
                account.own_choices += account.end - at_best;
            } else {
                account.others_choices += account.end - at_best;
            }
        }
        account
    }

    /// What the dice of a pop, counted from 0, did for its mover.
    pub(super) fn luck_of(&self, index: usize) -> f64 {
        let play = &self.plays[index];
        play.offer.worth(play.best()) - self.chances_after(index)[play.offer.mover().index()]
    }

    /// The worst choices, worst first, each with the number of its pop.
    pub(super) fn costliest(&self) -> Vec<(usize, &Play)> {
        let mut mistakes: Vec<_> =
            (1..).zip(&self.plays).filter(|(_, play)| play.cost() >= SMALLEST_MISTAKE).collect();
        mistakes.sort_by(|a, b| b.1.cost().total_cmp(&a.1.cost()));
        mistakes.truncate(MISTAKES_SHOWN);
        mistakes
    }

    /// How the game ended and what decided it, with players called by `name`.
    pub(super) fn verdict(&self, name: impl Fn(Seat) -> String) -> String {
        let pops = crate::text::counted(self.plays.len() as u64, "pop");
        let Some(winner) = self.position().winner() else {
            return match self.game.is_deadlocked(self.position()) {
                true => format!(
                    "Nobody can ever move again under these rules, so after {pops} the game is over."
                ),
                false => format!("Nobody had won when the game stopped, after {pops}."),
            };
        };
        let Account { dice, own_choices, others_choices, .. } = self.account(winner);
        let choices = own_choices + others_choices;
        let cause = if dice >= choices { "by luck" } else { "through the others’ mistakes" };
        format!(
            "{} won in {pops}, mostly {cause}. \
             The dice changed the winner’s chance by {} points, and everyone’s choices by {}.",
            name(winner),
            points(dice),
            points(choices),
        )
    }
}

/// A change of chance in percentage points, with its sign.
pub(super) fn points(change: f64) -> String {
    let tenths = (change * 1000.0).round();
    if tenths == 0.0 { "0.0".to_owned() } else { format!("{:+.1}", tenths / 10.0) }
}

#[cfg(test)]
mod tests {
    use trouble_engine::{Game, Preset};

    use super::*;
    use crate::story::Offer;

    /// Each pop, with player 1's chance after each of its options, and the choice.
    fn story(pops: &[(&str, &[f64], usize)]) -> Story {
        let game = Game::new(&Preset::Classic.rules(), 2).unwrap();
        let chances = |first: f64| [first, 1.0 - first, 0.0, 0.0];
        let mut story = Story::new(&game, "classic", vec![None, None], chances(0.5));
        for &(pop, values, choice) in pops {
            let mut values = values.iter();
            let forecast = |_| values.next().map(|&value| chances(value)).ok_or(());
            let offer = Offer::new(&game, story.position(), pop.parse().unwrap(), forecast);
            story.push(offer.unwrap(), choice);
        }
        story
    }

    #[test]
    fn luck_and_mistakes_are_told_apart() {
        let story = story(&[
            ("6", &[0.6], 0),
            ("2", &[0.6], 0),
            ("6", &[0.5], 0),
            ("2", &[0.5], 0),
            ("6", &[0.7, 0.6], 1),
            ("1", &[0.6], 0),
            ("6", &[0.4, 0.65], 1),
        ]);
        let shown: Vec<[String; 5]> = Seat::all(2)
            .map(|seat| story.account(seat))
            .map(|a| [a.start, a.dice, a.own_choices, a.others_choices, a.end].map(points))
            .collect();
        assert_eq!(shown[0], ["+50.0", "0.0", "-10.0", "+25.0", "+65.0"]);
        assert_eq!(shown[1], ["+50.0", "0.0", "-25.0", "+10.0", "+35.0"]);
        assert_eq!(points(story.luck_of(6)), "+20.0");
        assert_eq!(story.costliest().iter().map(|found| found.0).collect::<Vec<_>>(), [7, 5]);
    }

    #[test]
    fn a_choice_between_near_equals_is_no_mistake() {
        let story = story(&[("6", &[0.6], 0), ("6", &[0.7], 0), ("6", &[0.7, 0.699], 1)]);
        assert!(story.costliest().is_empty());
    }
}
