//! Pops and options as people write them down at the table.

use itertools::Itertools;
use trouble_engine::{Move, Pop};

use super::{Record, Wish, journey};
use crate::Error;

impl Record {
    /// Adds a pop and the option that was taken. The option may be worded in any way that fits
    /// only one, as `8-14` fits `8 to 14 capturing player 2`.
    pub fn play(&mut self, pop: &str, option: &str) -> Result<(), Error> {
        let position = self.position();
        if position.winner().is_some() {
            let winners = position.winners();
            let have = if winners.len() > 1 { "have" } else { "has" };
            return Err(Error::input(format!("{winners} {have} already won; end the list")));
        }
        // `4 pop again` is `4:pop_again`.
        let pop = pop.replace(':', " ").split_whitespace().join("_").replacen('_', ":", 1);
        let pop = self.game.parse_pop(&pop).map_err(Error::input)?;
        let (options, typed) = (self.game.options(&position, pop), Wording::of(option));
        let exact = options.iter().find(|it| Wording::of(&it.to_string()) == typed);
        let fitting = options.iter().filter(|it| typed.fits(it)).collect_vec();
        // Options that lead to one position make the same game.
        let is_clear = fitting.iter().map(|it| it.result()).all_equal();
        if let Some(&taken) = exact.or(fitting.first().copied().filter(|_| is_clear)) {
            self.pops.push((pop, taken));
            return Ok(());
        }
        let (option, mover) = (option.escape_debug().take(60).join(""), position.turn());
        let option =
            if option.is_empty() { "the option".to_owned() } else { format!("`{option}`") };
        let place = format!("for player {mover}'s {pop} in {position}");
        Err(Error::input(match &fitting[..] {
            [] => format!(
                "{option} is not legal {place}. {} The rules allow `{}`",
                self.why_not(pop, &typed),
                options.iter().format("`, `")
            ),
            _ => format!(
                "{option} is ambiguous {place}; write `{}`",
                fitting.iter().format("` or `")
            ),
        }))
    }

    /// Why no option of `pop` in the last position fits what was typed.
    fn why_not(&self, pop: Pop, typed: &Wording) -> String {
        let (game, position) = (&self.game, self.position());
        let says = |word: &str| typed.remarks.iter().any(|it| it == word);
        let place = |name: &str| journey(game).find(|place| place.to_string() == name);
        let ends = match &typed.places[..] {
            [from, to, ..] => place(from).zip(place(to)),
            [] if says("enter") => place("h").zip(place("0")),
            [] if says("stay") => return "A player who can move must do so.".to_owned(),
            _ => return "Write where a peg starts and ends, as in `8 to 14`.".to_owned(),
        };
        let Some((from, to)) = ends else { return "The board has no such place.".to_owned() };
        let option = Wish { game, position, pop, from, to }.option(|seat| format!("player {seat}"));
        option.err().unwrap_or_else(|| "That move is legal, but does not do all that.".to_owned())
    }
}

/// The words of an option that tell it from others, each in one spelling.
#[derive(PartialEq)]
struct Wording {
    /// Such as `8`, `f2` and `h`, in order.
    places: Vec<String>,
    /// Such as `enter`, `back` and `capturing`.
    remarks: Vec<String>,
}

impl Wording {
    fn of(text: &str) -> Self {
        let text = text.to_lowercase().replace("player ", "p").replace("+1", " plus one ");
        let text = text.replace('x', " capturing ");
        // A knock back is a capture, and its "back" does not make the move a backward one.
        let text = match text.split_once("knock") {
            Some((before, after)) => format!("{before} knock{}", after.replace("back", " ")),
            None => text,
        };
        let words = text.split(|c: char| !c.is_alphanumeric()).filter_map(|word| match word {
            "" | "at" | "by" | "from" | "move" | "take" | "the" | "to" | "with" => None,
            "home" => Some("h"),
            "out" => Some("enter"),
            "no" | "none" | "pass" => Some("stay"),
            "capture" | "captures" | "knock" | "knocks" | "knocking" => Some("capturing"),
            "swap" | "swaps" => Some("swapping"),
            "slides" | "sliding" => Some("slide"),
            _ => Some(word),
        });
        let is_place =
            |word: &String| word == "h" || word.trim_start_matches('f').parse::<u32>().is_ok();
        let (places, remarks) = words.map(str::to_owned).partition(is_place);
        Self { places, remarks }
    }

    /// Whether all that it says is true of `option`. A move may end at either end of its warp or
    /// slide, and the place of a peg that it knocks back may follow.
    fn fits(&self, option: &Move) -> bool {
        let whole = Self::of(&option.to_string());
        let has_places = match (&self.places[..], option.action().ends()) {
            ([], _) => true,
            ([start, end, rest @ ..], Some((from, to))) => {
                let ends = [Some(to), option.warp(), option.slide()];
                *start == from.to_string()
                    && ends.iter().flatten().any(|it| it.to_string() == *end)
                    && rest.iter().all(|it| whole.places[1..].contains(it))
            }
            _ => false,
        };
        has_places && self.remarks.iter().all(|remark| whole.remarks.contains(remark))
    }
}
