//! The games to watch. They are drawn from their saved pops, so they need no bot and no rule file.

use maud::html;
use trouble_lab::experiment::Replay;
use trouble_lab::experiment::tournament::{Division, NotableFor, NotableGame};
use trouble_lab::game::{Record, Story};

use super::files::GAMES;
use super::{League, title_of};
use crate::command::{NO_PROGRAM, command_of};
use crate::document::{Document, captioned, chart, each, note, styled};
use crate::text::counted;

/// The name of a game, and what it has most or least of.
fn words(game: &NotableGame) -> (&'static str, String) {
    let (name, thing) = match game.reason {
        NotableFor::Longest => ("The longest", "pop"),
        NotableFor::Shortest => ("The shortest", "pop"),
        NotableFor::MostCaptures => ("The fiercest", "capture"),
        NotableFor::MostLeadChanges => ("The wildest", "lead change"),
        NotableFor::Unfinished => ("The first to be given up", "pop"),
    };
    (name, counted(game.count, thing))
}

impl<'a> League<'a> {
    /// Each notable game whose pops were kept, with its story.
    pub(super) fn stories(&self) -> impl Iterator<Item = (&'a NotableGame, Story)> {
        let games = self.divisions.iter().flat_map(|d| std::iter::repeat(d).zip(&d.notable));
        games.filter(|(_, game)| !game.pops.is_empty()).filter_map(|(division, game)| {
            let (name, count) = words(game);
            let origin = format!("{} players, {}: {count}", division.players, name.to_lowercase());
            let record = Record { origin: Some(origin), ..division.record(game).ok()? };
            Some((game, Story::unjudged(record)))
        })
    }

    /// The command that shows a game again.
    pub(super) fn replay_command(&self, division: &Division, game: &NotableGame) -> String {
        let mut replay = Replay::new(&game.bots, game.number);
        replay.setup.clone_from(&self.asked.setup);
        replay.setup.rules = Vec::from_iter(replay.setup.rules.get(division.rule_set).cloned());
        replay.setup.seed = game.seed;
        replay.rotate_seats = !division.rules.rules().treats_seats_alike();
        command_of(&replay.into(), &self.answer.program).to_string()
    }

    /// A link to each game that is among the `watched`, and the command for any other.
    pub(super) fn games_to_watch(&self, watched: &[&NotableGame]) -> Document {
        let has_commands = self.answer.program != NO_PROGRAM;
        let panel = |division: &Division| {
            let list = html! { ul.games { @for game in &division.notable {
                @let (name, count) = words(game);
                li { @match watched.iter().position(|it| std::ptr::eq(*it, game)) {
                    Some(index) => { a href={ (GAMES) "#" (index + 1) } { (name) } " " small { (count) } },
                    None => { (name) " " small { (count) } @if has_commands { pre { (self.replay_command(division, game)) } } },
                } }
            } } };
            captioned(title_of(division), chart(list))
        };
        let (how, classes) = match watched {
            [] if !has_commands => {
                ("Their pops were not kept, so these cannot be watched.", "panels narrow")
            }
            [] => (
                "Each command shows its game, if it is run where the tournament was, with the \
                 same files.",
                "panels wide",
            ),
            _ => ("Each opens on a board, to step through pop by pop.", "panels narrow"),
        };
        note(how) + styled(classes, each(self.divisions, panel))
    }
}
