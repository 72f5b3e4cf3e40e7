//! A rule set as a card tells it: what changes for all, what holds for each player, and the rest.

use itertools::Itertools;
use trouble_engine::{Key, Rules, Scope, Seat};

use super::briefing::Briefing;
use super::sentences::sentence;
use super::{RuleSection, pegs_in_words};
use crate::text::capitalised;

pub(crate) struct CardRules {
    /// What differs, for the whole table, from the rules that it knows.
    pub(crate) changes: Vec<String>,
    /// The name and colour of each player, with the rules that hold for them alone.
    pub(crate) players: Vec<(String, Vec<String>)>,
    /// The rules that neither of those tells.
    pub(crate) others: Vec<RuleSection>,
}

impl CardRules {
    /// For players who know `base`, and who go by `names` if there are any.
    pub(crate) fn new(base: &Rules, rules: &Rules, players: &[usize], names: &[String]) -> Self {
        let [mut known, new] = [base, rules].map(|it| Briefing::naming(it, players, names));
        let seat_of = |key: Key| key.scope().and_then(Scope::seat);
        let personal = Key::every().filter(|&key| key == Key::Opening || seat_of(key).is_some());
        for key in personal.clone() {
            known
                .settings
                .set(key, &new.value(key).to_toml())
                .expect("a setting reads its own values");
        }
        let given = personal.filter(|&key| new.is_told(key));
        let given = given.map(|key| (seat_of(key), sentence(key, &new))).collect_vec();

        let player = |seat: Seat| {
            let name = capitalised(&new.names[seat.index()]);
            let pegs = rules.opening().and_then(|opening| pegs_in_words(&opening, seat));
            let own = given.iter().filter(|it| it.0 == Some(seat)).map(|(_, rule)| {
                let rule = rule.replace(&format!("of {}", new.names[seat.index()]), "of theirs");
                capitalised(rule.strip_prefix(&format!("{name} ")).unwrap_or(&rule))
            });
            let own =
                pegs.map(|pegs| format!("Begins with {pegs}.")).into_iter().chain(own).collect();
            (name, own)
        };
        // A change for everyone brings along the sentences that it alters, even those of one player.
        let for_all = |change: String| {
            given.iter().fold(change, |all, it| all.replace(&format!(" {}", it.1), ""))
        };
        let changes = new.changes_from(&known).into_iter().map(for_all).collect_vec();
        let mut others = new.sections();
        let told = changes.iter().chain(given.iter().map(|it| &it.1));
        for section in &mut others {
            section.rules.retain(|rule| !told.clone().any(|told| told.contains(rule)));
        }
        others[0].rules.extend(rules.opening().map(|_| "All other pegs begin at home.".to_owned()));
        others.retain(|section| !section.rules.is_empty());
        let seats = Seat::all(new.players.last().copied().unwrap_or_default());
        Self { changes, players: seats.map(player).collect(), others }
    }
}
