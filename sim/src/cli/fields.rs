//! The flags of an experiment, made from the list of its fields.

use std::marker::PhantomData;

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use itertools::Itertools;
use serde_json::{Value, json};
use trouble_bots::roles;
use trouble_lab::experiment::{Field, Form, HasFields};
use trouble_reports::command::{Spelling, typed};

use super::count;
use super::flags::{Changes, DiceFlags};
use super::roster::Roster;
use crate::Error;

/// What was typed for the fields of an experiment, and for its setup.
pub(super) struct FieldFlags<K>(ArgMatches, PhantomData<K>);

impl<K: HasFields> FieldFlags<K> {
    /// The experiment. If no seed was typed, it has the `saved` one, or else a fresh one.
    pub(super) fn experiment(
        &self,
        roster: &Roster,
        saved: impl FnOnce() -> Option<u64>,
    ) -> Result<K, Error> {
        let json = to_json(&self.0, K::FIELDS, roster, saved())?;
        serde_json::from_value(json).map_err(Error::input)
    }
}

impl<K> FromArgMatches for FieldFlags<K> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.clone(), PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

impl<K: HasFields> Args for FieldFlags<K> {
    fn augment_args(command: Command) -> Command {
        let check: Check = |json| serde_json::from_value::<K>(json).map(drop);
        with_flags(command, &K::NAME.to_lowercase(), K::FIELDS, &json!(K::default()), check)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

/// Says why an experiment cannot have these fields.
type Check = fn(Value) -> serde_json::Result<()>;

fn with_flags(sim: Command, kind: &str, fields: &[Field], usual: &Value, check: Check) -> Command {
    let flags = fields.iter().flat_map(|field| flags_of(kind, field, &usual[field.name], check));
    let sim = sim.args(flags.map(|flag| with_particulars(kind, flag))).arg(rules_flag(kind));
    DiceFlags::augment_args(Changes::augment_args(sim.args(second_spelling(kind))))
}

/// The flag that gives a field its value, and the one that turns it off, where there are such.
fn flags_of(kind: &str, field: &Field, usual: &Value, check: Check) -> Vec<Arg> {
    let (field, spelling) = (*field, Spelling::of(kind, field.name));
    let flag = Arg::new(field.name).help(help(kind, &field));
    let flag = spelling.flag().into_iter().fold(flag, |flag, name| flag.long(name.to_owned()));
    let off = Spelling::to_turn_off(field.name).map(|off| {
        Arg::new(off).long(off).action(ArgAction::SetTrue).help(match field.name {
            "explains" => "Leave out the review of a few games that tells why a bot wins",
            "skill_bot" => "Do not measure skill, which takes the longest",
            _ => "Take the best cards without trying them under strong play, which is quicker",
        })
    });
    let flag = match (&spelling, field.form) {
        (Spelling::Word(name, word), _) => {
            flag.value_name(name.to_uppercase()).value_parser([*word]).ignore_case(true)
        }
        (_, Form::Switch) if off.is_some() => return off.into_iter().collect(),
        (_, Form::Switch) => flag.action(ArgAction::SetTrue),
        _ => {
            let is_joined = field.is_list && !matches!(spelling, Spelling::Repeated(_));
            flag.value_name(value_name(&field, &spelling))
                .value_parser(move |text: &str| parse(&field, text, check))
                .action(if field.is_list { ArgAction::Append } else { ArgAction::Set })
                .value_delimiter(is_joined.then_some(','))
                .default_values(
                    typed(usual).into_iter().filter(|item| !matches!(&**item, "" | "0")),
                )
                .required(spelling == Spelling::Place)
        }
    };
    [flag].into_iter().chain(off.map(|off| off.conflicts_with(field.name))).collect()
}

/// What a field means, and what only the command line can add to that.
fn help(kind: &str, field: &Field) -> String {
    let more = match (kind, field.name) {
        ("match" | "tournament", "bots") => ". `sim bots` lists them".to_owned(),
        ("match" | "tournament" | "compare", "games") => ". Write 1000000, 1e6 or 1M".to_owned(),
        ("match", "precision") => ". Write 0.001 or 0.1%".to_owned(),
        ("compare", "bots") => format!(": {} and {}", roles::STYLES.join(", "), roles::STRONG),
        ("export", "judge") => format!(" [default: {}]", roles::STRONG),
        ("regret", "table") => ", from `sim solve`".to_owned(),
        ("tune", "table") => format!(". The models of people are {}", roles::PEOPLE.join(", ")),
        _ => String::new(),
    };
    format!("{}{more}", field.meaning.trim().trim_end_matches('.'))
}

/// What a command asks of a flag, beyond what its experiment asks of the field. An experiment
/// cannot tell a value that was typed from its default.
fn with_particulars(kind: &str, flag: Arg) -> Arg {
    match (kind, flag.get_id().as_str()) {
        ("compare", "table") => flag.conflicts_with_all(["players", "bots"]),
        ("compare" | "replay", "bots") => flag,
        (_, "bots") | ("regret", "table") => flag.default_value(None).required(true),
        ("export", "judge") => flag.num_args(0..=1).default_missing_value(roles::STRONG),
        ("match", "precision") => flag.conflicts_with("shard"),
        ("replay", "game") => flag.requires("seed"),
        ("test", "games") => flag.visible_alias("max-games"),
        ("train", "games") => flag.conflicts_with("pops"),
        ("tune", "players") => flag.default_value(None).required_unless_present("table"),
        ("tune", "table") => flag.conflicts_with_all(["bot", "strong_bot", "no-strong"]),
        _ => flag,
    }
}

fn is_share(field: &Field) -> bool {
    ["precision", "margin", "alpha", "beta", "shares"].contains(&field.name)
}

fn value_name(field: &Field, spelling: &Spelling) -> String {
    let item = match (field.name, field.form) {
        _ if *spelling == Spelling::Place => return field.name.to_uppercase(),
        ("vary", _) => return "KEY=A|B|C".to_owned(),
        ("require", _) => return "METRIC>=N".to_owned(),
        ("shares", _) => return "A,B".to_owned(),
        _ if is_share(field) => "SHARE",
        (_, Form::Count | Form::Amount) => "N",
        ("table", _) if !field.is_list => "FILE",
        ("fixed", _) => "KEY",
        ("names", _) => "NAME",
        ("wishes", _) => "W",
        _ => "BOT",
    };
    if field.is_list { format!("{item},{item}") } else { item.to_owned() }
}

/// The JSON of one typed item.
fn parse(field: &Field, text: &str, check: Check) -> Result<Value, String> {
    let item = match field.form {
        Form::Count if field.name == "players" => json!(count::players(text)?),
        Form::Count => json!(count::whole(text)?),
        Form::Amount if is_share(field) => json!(count::share(text)?),
        Form::Amount => json!(count::amount(text)?),
        Form::Text | Form::Switch => json!(text),
    };
    let value = if field.is_list { json!([item]) } else { item.clone() };
    check(json!({ field.name: value })).map(|()| item).map_err(|error| error.to_string())
}

fn rules_flag(kind: &str) -> Arg {
    let one = |help| Arg::new("rules").long("rules").value_name("R").help(help);
    let many = |help| one(help).value_name("R,R").value_delimiter(',').action(ArgAction::Append);
    match kind {
        "match" | "tournament" => {
            many("Presets or rule files; `sim rules` lists the presets [default: classic,2024]")
        }
        "explain" | "export" => many("Presets or rule files [default: classic]"),
        "compare" => many("Another way to give R"),
        "regret" => one("Check that the table is for these rules [default: take the table's]"),
        "tune" => one("The preset or rule file to start from [default: classic]"),
        _ => one("A preset or a rule file [default: classic]"),
    }
}

/// Another way to type a field, which printed commands never use.
fn second_spelling(kind: &str) -> Option<Arg> {
    match kind {
        "compare" => Some(Arg::new("R").value_delimiter(',').action(ArgAction::Append).help(
            "Presets or rule files, each compared with the first [default: classic 2024; with \
             --vary or --each, classic]",
        ))
        .map(|rules| rules.conflicts_with("rules")),
        "explain" => Some(Arg::new("solved").long("table").value_name("FILE"))
            .map(|it| it.help("Judge by this table from `sim solve`").conflicts_with("judge")),
        _ => None,
    }
}

fn to_json(
    matches: &ArgMatches,
    fields: &[Field],
    roster: &Roster,
    saved_seed: Option<u64>,
) -> Result<Value, Error> {
    let is_typed = |id: &str| {
        matches.ids().any(|known| known == id)
            && matches.value_source(id) == Some(ValueSource::CommandLine)
    };
    let texts = |id| matches.try_get_many::<String>(id).into_iter().flatten().flatten();
    let rules = texts("R").chain(texts("rules")).collect_vec();
    let mut setup = Changes::from_arg_matches(matches).map_err(Error::input)?.setup(&rules)?;
    setup.seed = saved_seed.unwrap_or(setup.seed);
    setup.externals.clone_from(&roster.programs);
    let setup = DiceFlags::from_arg_matches(matches).map_err(Error::input)?.setup(setup);

    let mut json = json!({ "setup": setup });
    for Field { name, form, is_list, .. } in fields {
        let mut items =
            matches.try_get_many::<Value>(name).into_iter().flatten().flatten().cloned();
        json[name] = match (Spelling::to_turn_off(name).is_some_and(is_typed), form) {
            (true, Form::Switch) => json!(false),
            (true, _) => Value::Null,
            _ if !is_typed(name) => continue,
            (_, Form::Switch) => json!(true),
            _ if *is_list => items.collect(),
            _ => items.next().unwrap_or_default(),
        };
    }
    // Only here can a typed number of players be told from the default, which a table overrides.
    if let (Some(players), Some(table)) = (json["players"].as_array(), json["table"].as_array())
        && players.iter().any(|count| *count != table.len())
    {
        return Err(Error::input("--table has one bot for each player; leave out --players"));
    }
    if let Some(table) = texts("solved").next() {
        json["judge"] = json!(format!("perfect:table={table}"));
    }
    Ok(json)
}
