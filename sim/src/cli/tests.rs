use clap::{CommandFactory, Parser};
use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};
use trouble_bots::Registry;
use trouble_engine::Preset;
use trouble_lab::experiment::{
    Compare, Explain, Field, Form, HasFields, Match, Regret, Replay, Test, Tournament, Train, Tune,
};
use trouble_lab::{Experiment, Runner, Setup};
use trouble_reports::command::command_of;

use super::Cli;
use super::count::up_to;
use super::fields::FieldFlags;
use super::roster::Roster;

/// Some value for one item of a field.
fn item(field: &Field, rng: &mut Pcg64) -> Value {
    let texts: &[&str] = match (field.name, field.form) {
        (_, Form::Switch) => return json!(rng.random::<bool>()),
        ("players", _) => return json!(rng.random_range(2..=4)),
        (_, Form::Count) => return json!(rng.random_range(1..100_000)),
        (_, Form::Amount) => return json!([0.001, 0.125, 1e-4, 0.2].choose(rng)),
        ("vary", _) => &["pegs=2,3", "entry_rolls=[6]|[1,6]"],
        ("wishes", _) => &["less-waiting", "more-skill"],
        ("fixed", _) => &["pegs", "finish"],
        ("table", _) if !field.is_list => &["it's.table", "-a,b.table"],
        _ => &["greedy", "random", "expectimax:depth=2"],
    };
    json!(texts.choose(rng))
}

/// An experiment in which each field has its default, is turned off, or has some other value.
fn any<K: HasFields>(rng: &mut Pcg64) -> Option<Experiment> {
    let mut setup = Setup::new([*Preset::ALL.choose(rng)?], rng.random());
    setup.max_pops = *[setup.max_pops, 77].choose(rng)?;
    let changes = ["entry_rolls=1,6", "opening=h,h,h,0/h,h,h,h"].map(|it| it.parse().unwrap());
    setup.changes = changes[..rng.random_range(0..=2)].to_vec();
    setup.externals.extend(rng.random::<bool>().then(|| "mine=python3 'my bot.py'".to_owned()));
    let mut fields = json!(K::default());
    fields["setup"] = json!(setup);
    for field in K::FIELDS {
        let is_needed = fields[field.name] == "" || field.name == "bots" && K::NAME != "Compare";
        fields[field.name] = match rng.random_range(0..6) {
            0..4 if !is_needed => continue,
            4 if !is_needed && !field.is_list && field.form == Form::Text => Value::Null,
            _ if field.is_list => (0..2).map(|_| item(field, rng)).collect(),
            _ => item(field, rng),
        };
    }
    let experiment: Experiment =
        serde_json::from_value(json!({ K::NAME.to_lowercase(): fields })).ok()?;
    experiment.normalised(&Runner::default()).ok()
}

fn comes_back<K: HasFields + Into<Experiment>>() {
    let rng = &mut Pcg64::seed_from_u64(1);
    let experiments = (0..120).filter_map(|_| any::<K>(rng)).collect_vec();
    assert!(experiments.len() > 20, "{}", K::NAME);
    for experiment in experiments {
        let line = command_of(&experiment, "sim").to_string();
        let out = ["--out", "somewhere"].map(str::to_owned);
        let words = shlex::split(&line).unwrap().into_iter().chain(out).collect_vec();
        let cli = Cli::try_parse_from(&words).unwrap_or_else(|error| panic!("{line}\n{error}"));
        let roster = Roster::new(Registry::standard(), cli.externals).unwrap();
        let matches = Cli::command().get_matches_from(&words);
        let matches = matches.subcommand().map_or(&matches, |command| command.1);
        let flags: FieldFlags<K> = clap::FromArgMatches::from_arg_matches(matches).unwrap();
        let typed: Experiment = flags.experiment(&roster, || None).unwrap().into();
        assert_eq!(typed.normalised(&Runner::default()).unwrap(), experiment, "{line}");
    }
}

/// This holds whatever fields the experiments gain.
#[test]
fn the_printed_command_of_every_kind_gives_its_experiment_back() {
    comes_back::<Match>();
    comes_back::<Test>();
    comes_back::<Tournament>();
    comes_back::<Compare>();
    comes_back::<Tune>();
    comes_back::<Regret>();
    comes_back::<Train>();
    comes_back::<Replay>();
    comes_back::<Explain>();
}

#[test]
fn a_count_out_of_range_is_told_the_range() {
    for text in ["0", "1001", "1e99", &"9".repeat(50)] {
        assert_eq!(up_to::<1000>(text), Err("it takes 1 to 1,000".to_owned()));
    }
}

#[cfg(unix)]
#[test]
fn a_signal_in_the_middle_of_a_write_leaves_the_old_file_and_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("solved");
    std::fs::write(&path, "old").unwrap();
    let flags = super::OutputFlags { out: Some(path.clone()), ..super::OutputFlags::default() };
    let written = flags.file("solved.table", &[]).unwrap().save(&mut |file| {
        file.write_all(b"first chunk")?;
        signal_hook::low_level::raise(signal_hook::consts::SIGTERM)?;
        file.write_all(b"second chunk")
    });
    assert_eq!(written.unwrap_err().kind(), crate::ErrorKind::Interrupted);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
