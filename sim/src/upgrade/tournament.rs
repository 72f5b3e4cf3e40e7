//! A tournament's folder of format 1, whose results are only in its CSV files.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use trouble_engine::Game;
use trouble_lab::experiment::Tournament;
use trouble_lab::experiment::tournament::{
    Captures, Division, Lengths, Loss, MatchRate, Measure, NotableFor, NotableGame, Pair, Rating,
    Rows, SeatRate, Standings, WinRate,
};
use trouble_lab::metric::Metric;
use trouble_lab::{Answer, Error};

use super::sheet::Sheet;

const POPS: &str = "notable-pops.csv";
/// The metrics that both releases gave for each bot.
const METRICS: usize = 8;

/// The columns of each file that are read, after `rules` and `players`. A name with a star is an
/// estimate, whose bounds are in `ci_low` and `ci_high`; with a plus, they are named after it.
const FILES: [(&str, &str); 11] = [
    ("win-rates.csv", "bot games wins win_rate* fair_share unfinished mean_pops+ adjusted_rate+"),
    ("ratings.csv", "bot elo*"),
    (
        "crosstable.csv",
        "bot opponent wins losses share* fair_share beats elo_lead+ p_value adjusted_lead+ \
         adjusted_p_value",
    ),
    ("seats.csv", "bot seat games wins win_rate* seat_elo+"),
    ("matchups.csv", "matchup entrant bot games wins win_rate* adjusted_rate+"),
    ("metrics.csv", "bot metric value*"),
    ("lengths.csv", "bot pops_from pops_to games"),
    ("captures.csv", "space captures_per_game*"),
    ("notable-games.csv", "reason count command"),
    (POPS, "reason number bot pop option"),
    ("why.csv", "bot kind decisions points_lost+ games"),
];

/// The rows of a division as JSON, by their file, each with the number of its line.
#[derive(Default)]
struct Lines(BTreeMap<&'static str, Vec<(u64, Value)>>);

#[derive(Deserialize)]
struct NotablePop {
    reason: NotableFor,
    number: u64,
    bot: String,
    pop: String,
    option: String,
}

/// Reads the folder of this `experiment`. `read` gives the bytes of a file by its name.
pub(super) fn read(
    experiment: Tournament,
    manifest: &Value,
    read: &dyn Fn(&str) -> Option<Vec<u8>>,
) -> Result<Answer<Tournament>, Error> {
    let (bots, rule_sets) = (experiment.names(), experiment.setup.rule_sets()?);
    let mut divisions = Vec::new();
    for ((rule_set, rules), &players) in
        iproduct!(rule_sets.iter().enumerate(), &experiment.players)
    {
        Game::new(rules.rules(), players)
            .map_err(|it| Error::input(it).context("manifest.json"))?;
        let division = Division { rule_set, rules: rules.clone(), players, rows: Rows::default() };
        divisions.push((division, Lines::default()));
    }
    if bots.len() < 2 || divisions.is_empty() {
        return Err(Error::input("manifest.json: it should have two bots and a number of players"));
    }
    for (file, fields) in FILES {
        // The first release wrote neither of the last two files.
        let is_listed = manifest["digests"].get(file).is_some();
        match read(file) {
            _ if file == "why.csv" && !experiment.explains => Ok(()),
            None if file == POPS && !is_listed => Ok(()),
            None => Err("it is missing".to_owned()),
            Some(bytes) => deal(file, fields, &bytes, &experiment, &mut divisions),
        }
        .map_err(|problem| Error::input(problem).context(file))?;
    }
    let divisions = divisions.into_iter().map(|(division, lines)| {
        let title = format!("{}, {} players", division.rules.name(), division.players);
        lines
            .fill(division, &experiment)
            .map_err(|problem| Error::input(format!("{problem} ({title})")))
    });
    let text = |field: &str| manifest[field].as_str().unwrap_or_default();
    Ok(Answer {
        findings: Standings { bots, divisions: divisions.try_collect()? },
        program: shlex::Shlex::new(text("command")).next().unwrap_or_default(),
        version: text("version").to_owned(),
        notes: Deserialize::deserialize(&manifest["notes"]).unwrap_or_default(),
        experiment,
    })
}

/// Turns each line of a file into JSON, and gives it to its division.
fn deal(
    file: &'static str,
    fields: &str,
    bytes: &[u8],
    experiment: &Tournament,
    divisions: &mut [(Division, Lines)],
) -> Result<(), String> {
    let columns_of = |field: &str| match field.split_at(field.len() - 1) {
        (name, "*") => vec![name.to_owned(), "ci_low".to_owned(), "ci_high".to_owned()],
        (name, "+") => ["", "_low", "_high"].map(|end| format!("{name}{end}")).into(),
        _ => vec![field.to_owned()],
    };
    let fields = ["rules", "players"].into_iter().chain(fields.split(' '));
    let fields = fields.filter(|it| experiment.luck_adjusted || !it.starts_with("adjusted_"));
    let fields = fields.map(columns_of).collect_vec();
    let sheet = Sheet::read(bytes, &fields.iter().flatten().map(String::as_str).collect_vec())?;
    let rule_sets = divisions.iter().map(|it| it.0.rules.name().to_owned()).dedup().collect_vec();
    let bots = experiment.names();

    let cell = |column: &str, field: &str| {
        // An apostrophe kept a spreadsheet from taking the text for a formula.
        let text = field.trim().strip_prefix('\'').unwrap_or(field.trim());
        let refusal = |due: &str| format!("`{column}` is `{text}`, but should be {due}");
        let place_among = |names: &[String]| {
            let exact = names.iter().position(|name| name == field);
            let place = exact.or_else(|| names.iter().position(|name| name.trim() == text));
            place
                .map(Value::from)
                .ok_or_else(|| refusal(&format!("one of `{}`", names.join("`, `"))))
        };
        match (column, text) {
            ("rules", _) => place_among(&rule_sets),
            (_, "") | ("kind", "all") => Ok(Value::Null),
            ("bot" | "opponent", _) if file != POPS => place_among(&bots),
            ("bot" | "metric" | "reason" | "kind" | "command" | "pop" | "option", _) => {
                Ok(text.into())
            }
            _ => sheet.number(text).ok_or_else(|| refusal("a number")).map(|number| match column {
                "beats" => json!(number != 0.0),
                _ if number.fract() == 0.0 => json!(number as i64),
                _ => json!(number),
            }),
        }
    };
    let mut take = |number: u64, texts: &[String]| {
        let (mut row, mut texts) = (json!({}), texts.iter());
        for columns in &fields {
            let cells: Vec<_> =
                columns.iter().zip(&mut texts).map(|(a, b)| cell(a, b)).try_collect()?;
            row[&columns[0]] = field_of(columns, cells)?;
        }
        // A spreadsheet rounds a long seed, so the column is not read.
        row["seed"] =
            experiment.seed_of(row["matchup"].as_u64().unwrap_or(1).wrapping_sub(1)).into();
        if let Some(command) = row["command"].as_str().and_then(shlex::split) {
            let after = |flag: &str| command.iter().skip_while(|word| *word != flag).nth(1);
            let count = |flag| json!(after(flag).and_then(|word| word.parse::<u64>().ok()));
            row["bots"] = json!(after("--bots").map(|bots| bots.split(',').collect_vec()));
            (row["seed"], row["number"], row["pops"]) =
                (count("--seed"), count("--game"), json!([]));
        }
        let is_its = |it: &Division| row["rules"] == it.rule_set && row["players"] == it.players;
        let (_, lines) = (divisions.iter_mut().find(|it| is_its(&it.0))).ok_or_else(|| {
            format!("`players` is {}, which this tournament did not have", row["players"])
        })?;
        lines.0.entry(file).or_default().push((number, row));
        Ok(())
    };
    sheet.lines.iter().try_for_each(|(number, texts)| {
        take(*number, texts).map_err(|problem: String| format!("line {number}: {problem}"))
    })
}

/// The value of one column, or the estimate of three.
fn field_of(columns: &[String], mut cells: Vec<Value>) -> Result<Value, String> {
    let (name, figures) = (&columns[0], cells.iter().map(Value::as_f64).collect_vec());
    let is_share = ["_rate", "share", "p_value"].iter().any(|end| name.ends_with(end));
    if is_share && figures.iter().flatten().any(|figure| !(0.0..=1.0).contains(figure)) {
        return Err(format!("`{name}` should be from 0 to 1"));
    }
    match figures[..] {
        [_] | [None, None, None] => Ok(cells.remove(0)),
        [Some(value), None, None] => Ok(json!({ "value": value })),
        [Some(value), Some(low), Some(high)] if (low..=high).contains(&value) => {
            Ok(json!({ "value": value, "interval": [low, high] }))
        }
        _ => Err(format!("`{name}` should lie from `{}` to `{}`", columns[1], columns[2])),
    }
}

impl Lines {
    /// The rows of a file, sorted by a `key` that no two share. There must be so many, if that is `due`.
    fn rows<R: DeserializeOwned, K: Ord>(
        &self,
        file: &str,
        due: impl Into<Option<usize>>,
        key: fn(&R) -> K,
    ) -> Result<Vec<R>, String> {
        let mut rows = BTreeMap::new();
        for (line, json) in self.0.get(file).into_iter().flatten() {
            let row = R::deserialize(json)
                .map_err(|it| format!("{file}: line {line} has an empty or a wrong field: {it}"))?;
            if let Some((earlier, _)) = rows.insert(key(&row), (line, row)) {
                return Err(format!(
                    "{file}: line {line} is about the same thing as line {earlier}"
                ));
            }
        }
        match due.into().filter(|&due| due != rows.len()) {
            Some(due) => Err(format!("{file}: it should have {due} rows, not {}", rows.len())),
            None => Ok(rows.into_values().map(|(_, row)| row).collect()),
        }
    }

    /// Gives a division its rows, unless some have been lost or no longer agree with the others.
    fn fill(&self, mut division: Division, experiment: &Tournament) -> Result<Division, String> {
        let (bots, players) = (experiment.bots.len(), division.players);
        division.rows.seats =
            self.rows("seats.csv", (bots + 1) * players, |it: &SeatRate| (it.bot, it.seat))?;
        let (games, unfinished) = (division.games(), division.unfinished());
        let entrants = (games / experiment.games.max(1)) as usize * players;
        let notable = 4 * usize::from(unfinished < games) + usize::from(unfinished > 0);
        let track = usize::from(division.rules.rules().settings().track);
        division.rows = Rows {
            win_rates: self.rows("win-rates.csv", bots, |it: &WinRate| it.bot)?,
            ratings: self.rows("ratings.csv", bots, |it: &Rating| it.bot)?,
            pairs: self
                .rows("crosstable.csv", bots * (bots - 1), |it: &Pair| (it.bot, it.opponent))?,
            matchups: self
                .rows("matchups.csv", entrants, |it: &MatchRate| (it.matchup, it.entrant))?,
            measures: self.rows("metrics.csv", (bots + 1) * METRICS, |it: &Measure| {
                (it.bot, Metric::OF_BOTS.iter().position(|&metric| metric == it.metric))
            })?,
            lengths: self.rows("lengths.csv", None, |it: &Lengths| (it.bot, it.pops_from))?,
            captures: self.rows("captures.csv", track, |it: &Captures| it.space)?,
            notable: self.rows("notable-games.csv", notable, |it: &NotableGame| it.reason)?,
            losses: self.rows("why.csv", None, |it: &Loss| (it.bot, it.kind))?,
            ..division.rows
        };
        for NotablePop { reason, bot, pop, option, .. } in
            self.rows(POPS, None, |it: &NotablePop| (it.reason, it.number))?
        {
            let game = division.rows.notable.iter_mut().find(|game| game.reason == reason);
            game.ok_or(format!("{POPS}: it has pops of a game that is not notable"))?
                .pops
                .push([bot, pop, option]);
        }
        for game in &division.notable {
            division.record(game).map_err(|error| format!("{POPS}: {error}"))?;
        }
        for row in &division.win_rates {
            // A spreadsheet may have kept as few as two decimals.
            let agrees = |rate: f64| (rate - row.wins as f64 / row.games as f64).abs() <= 0.005001;
            if !row.win_rate.is_some_and(|rate| agrees(rate.value)) {
                return Err("win-rates.csv: a `win_rate` is not wins / games".to_owned());
            }
            let lengths = division
                .lengths
                .iter()
                .filter(|it| it.bot == row.bot && it.pops_from <= it.pops_to);
            if lengths.map(|it| it.games).sum::<u64>() + row.unfinished != row.games {
                return Err("lengths.csv: it does not have the games of win-rates.csv".to_owned());
            }
        }
        let elo = |bot: usize| division.ratings[bot].elo.map_or(0.0, |elo| elo.value);
        let error =
            |it: &Pair| elo(it.bot) - elo(it.opponent) - it.elo_lead.map_or(0.0, |lead| lead.value);
        if division.pairs.iter().any(|pair| error(pair).abs() > 2.0) {
            return Err("ratings.csv: it does not have the leads of crosstable.csv".to_owned());
        }
        Ok(division)
    }
}
