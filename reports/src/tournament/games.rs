//! The games to watch. They are drawn from their saved pops, so they need no bot and no rule file.

use itertools::Itertools;
use maud::html;

use super::division::Division;
use super::rows::{FileRow, NotableGame, NotablePop};
use super::{NotableFor, TournamentResults};
use crate::document::{Document, captioned, chart, each, note, styled};
use crate::story::{Story, page_of};
use crate::text::counted;

/// A game on the page of games.
pub(super) struct Watched<'a> {
    division: &'a Division,
    reason: NotableFor,
    story: Story,
}

impl Division {
    /// Finds saved pops that the rules do not allow.
    pub(super) fn check_games(&self) -> Result<(), String> {
        self.notable.iter().try_for_each(|game| self.story(game).map(drop))
    }

    /// None, if its pops were not saved.
    fn story(&self, game: &NotableGame) -> Result<Option<Story>, String> {
        let rows = self.notable_pops.iter().filter(|row| row.reason == game.reason).collect_vec();
        let pops = rows.iter().map(|row| [&row.bot, &row.pop, &row.option].map(String::as_str));
        let (name, count) = game.words();
        let name = name.to_lowercase();
        let story = Story::unjudged(&self.game, &self.rules, pops).map_err(|index| {
            let (file, number, title) = (NotablePop::FILE, rows[index].number, self.title());
            format!("{file}: pop {number} is not legal in {name} of {title}")
        })?;
        let origin = format!("{} players, {name}: {count}", self.game.players());
        Ok((!rows.is_empty()).then(|| story.with_origin(Some(origin))))
    }
}

impl NotableGame {
    /// Its name, and what it has most or least of.
    fn words(&self) -> (&'static str, String) {
        let (name, thing) = match self.reason {
            NotableFor::Longest => ("The longest", "pop"),
            NotableFor::Shortest => ("The shortest", "pop"),
            NotableFor::MostCaptures => ("The fiercest", "capture"),
            NotableFor::MostLeadChanges => ("The wildest", "lead change"),
            NotableFor::Unfinished => ("The first to be given up", "pop"),
        };
        (name, counted(self.count, thing))
    }
}

impl TournamentResults {
    pub(super) fn stories(&self) -> Vec<Watched<'_>> {
        let games = self.divisions.iter().flat_map(|d| d.notable.iter().map(move |game| (d, game)));
        let watched = games.filter_map(|(division, game)| {
            Some(Watched { division, reason: game.reason, story: division.story(game).ok()?? })
        });
        watched.collect()
    }

    /// A link to each game that is among the `watched`, and the command for any other.
    pub(super) fn games_to_watch(&self, watched: &[Watched]) -> Document {
        let panel = |division: &Division| {
            let list = html! { ul.games { @for game in &division.notable {
                @let is_it = |it: &Watched| std::ptr::eq(it.division, division) && it.reason == game.reason;
                @let (name, count) = game.words();
                li { @match watched.iter().position(is_it) {
                    Some(index) => { a href={ (Self::GAMES) "#" (index + 1) } { (name) } " " small { (count) } },
                    None => { (name) " " small { (count) } pre { (game.command) } },
                } }
            } } };
            captioned(division.title(), chart(list))
        };
        let (how, classes) = match watched {
            [] => (
                "Each command shows its game, if it is run where the tournament was, with the \
                 same files.",
                "panels wide",
            ),
            _ => ("Each opens on a board, to step through pop by pop.", "panels narrow"),
        };
        note(how) + styled(classes, each(&self.divisions, panel))
    }
}

/// The page with all of them, if there are any.
pub(super) fn page(watched: &[Watched]) -> Option<String> {
    (!watched.is_empty()).then(|| page_of(watched.iter().map(|it| &it.story)))
}
