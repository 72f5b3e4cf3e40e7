//! What every experiment can do: be stored, stopped, resumed, sharded and merged.

use std::fs::{self, File};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use trouble_sim::bots::{Bot, BotError, Factory, Registry, Solution, Strategy};
use trouble_sim::engine::{Decision, Game, Preset};
use trouble_sim::lab::{Experiment, RuleSet};
use trouble_sim::reports::Report;
use trouble_sim::{Ending, ErrorKind, Event, Journal, Results, Runner, Shard, Stop};

fn experiment(kind: &str, mut fields: Value) -> Experiment {
    fields["setup"]["seed"] = 7.into();
    serde_json::from_value(json!({ kind: fields })).unwrap()
}

/// One of each kind that has games to keep. `folder` gets the table that one of them reads.
fn experiments(folder: &Path) -> Vec<Experiment> {
    let small = RuleSet::from_toml("track = 12\npegs = 2").unwrap();
    let solution = Solution::begin(&Game::new(small.rules(), 2).unwrap(), 1e-6, None)
        .and_then(Solution::finish)
        .unwrap();
    let table = folder.join("small.table");
    solution.write(&mut File::create(&table).unwrap()).unwrap();
    let bots = ["greedy", "random", "shield-hoarder"];
    let tune = json!({"players": [2], "minutes": 9, "max_changes": 1, "games": 500, "skill_bot": null, "strong_bot": null});
    let table_tune = json!({"table": ["random", "greedy"], "minutes": 9, "max_changes": 0, "games": 600, "skill_bot": null});
    vec![
        experiment("match", json!({"bots": bots, "games": 5001, "by_seat": true})),
        experiment("match", json!({"bots": bots, "precision": 0.01})),
        experiment("test", json!({"new": "greedy", "old": "thumb", "margin": 0.02})),
        experiment(
            "tournament",
            json!({"bots": bots, "players": [2, 4], "games": 1001, "why_judge": "expert"}),
        ),
        experiment(
            "compare",
            json!({"vary": ["pegs=2,3"], "bots": bots, "games": 1001, "skill_bot": "greedy"}),
        ),
        experiment("tune", tune),
        experiment("tune", table_tune),
        experiment(
            "match",
            json!({"bots": bots, "precision": 0.01, "luck_adjusted": true, "setup": {"rules": [RuleSet::from(Preset::Classic)]}}),
        ),
        experiment("explain", json!({"bot": "greedy", "against": "expert", "games": 1001})),
        experiment("regret", json!({"table": table, "bots": bots, "games": 3000})),
        experiment("train", json!({"setup": {"rules": [small]}, "pops": 50_000})),
    ]
}

fn shown(results: &Results) -> String {
    let weights = if let Results::Train(trained) = results { &trained.weights[..] } else { &[] };
    format!("{}{}{weights:?}", results.table().to_csv(), results.document().to_html())
}

fn whole(experiment: &Experiment, runner: &Runner) -> String {
    match experiment.run(runner).unwrap() {
        Ending::Whole(results) => shown(&results),
        other => panic!("{other:?} of {experiment:?}"),
    }
}

/// A runner that may play nothing.
fn idle(journal: Journal) -> Runner {
    let stop = Stop::default();
    stop.request();
    Runner::default().with_journal(journal).with_stop(stop)
}

#[test]
fn every_experiment_is_the_same_after_serde() {
    let folder = tempfile::tempdir().unwrap();
    let replay = experiment("replay", json!({"bots": ["greedy", "random"], "game": 3}));
    for experiment in experiments(folder.path()).into_iter().chain([replay]) {
        let json = serde_json::to_string(&experiment).unwrap();
        assert_eq!(serde_json::from_str::<Experiment>(&json).unwrap(), experiment);
    }
}

#[test]
fn a_misspelt_field_is_refused() {
    for fields in [json!({"game": 5}), json!({"setup": {"sead": 5}})] {
        let error = serde_json::from_value::<Experiment>(json!({"match": fields})).unwrap_err();
        assert!(error.to_string().starts_with("unknown field"), "{error}");
    }
}

#[test]
fn every_experiment_gives_the_same_results_with_no_threads() {
    let folder = tempfile::tempdir().unwrap();
    for experiment in experiments(folder.path()) {
        let inline = whole(&experiment, &Runner::default().inline());
        assert_eq!(inline, whole(&experiment, &Runner::default()));
    }
}

#[test]
fn every_experiment_goes_on_after_being_stopped_and_then_needs_no_file() {
    let folder = tempfile::tempdir().unwrap();
    for (number, experiment) in experiments(folder.path()).iter().enumerate() {
        let expected = whole(experiment, &Runner::default());
        let state = folder.path().join(format!("{number}.state"));
        let runner = Runner::default().with_threads(NonZeroUsize::MIN);
        let runner = runner.with_journal(Journal::at(&state));
        let stop = Stop::default();
        let impatient = runner.clone().with_stop(stop.clone()).with_listener(move |event| {
            if let Event::Games { played: 1.., .. } = event {
                stop.request();
            }
        });
        assert!(matches!(experiment.run(&impatient).unwrap(), Ending::Stopped(_)), "{number}");
        assert!(Journal::read(&state, runner.registry()).unwrap().games() > 0, "{number}");
        assert_eq!(whole(experiment, &runner), expected, "{number}");

        if let Experiment::Regret(regret) = experiment {
            fs::remove_file(&regret.table).unwrap();
        }
        let journal = Journal::read(&state, runner.registry()).unwrap();
        assert_eq!(whole(&journal.experiment().unwrap(), &idle(journal)), expected, "{number}");
    }
}

#[test]
fn every_experiment_can_be_played_by_shards_alone() {
    let folder = tempfile::tempdir().unwrap();
    // Fitting handicaps would take dozens of rounds, each of which begins from the start.
    let is_quick =
        |it: &Experiment| !matches!(it, Experiment::Tune(tune) if !tune.table.is_empty());
    let rounds = experiments(folder.path()).into_iter().filter(is_quick).map(|experiment| {
        let mut merged = Journal::new();
        for round in 1.. {
            let shards = (1..=3).map(|number| {
                let journal = merged.for_shard(Shard::new(number, 3).unwrap());
                experiment.run(&Runner::default().with_journal(journal.clone())).unwrap();
                Journal::from_json(&journal.to_json()).unwrap()
            });
            merged = Journal::merge(shards.collect::<Vec<_>>()).unwrap();
            if let Ending::Whole(results) = experiment.run(&idle(merged.clone())).unwrap() {
                assert_eq!(shown(&results), whole(&experiment, &Runner::default()));
                return round;
            }
        }
        unreachable!()
    });
    let takes_one_round: Vec<bool> = rounds.map(|rounds| rounds == 1).collect();
    assert_eq!(takes_one_round, [true, false, false, true, true, false, false, true, true, true]);
}

struct First;

impl Bot for First {
    fn choose(&mut self, _: &Decision) -> Result<usize, BotError> {
        Ok(0)
    }
}

/// A runner with the bot `mine`, and how often that has been prepared.
fn with_bot(fingerprint: u64, revision: u64) -> (Runner, Arc<AtomicU64>) {
    let (mut registry, prepared) = (Registry::standard(), Arc::new(AtomicU64::new(0)));
    let count = prepared.clone();
    let mine = Strategy::shared("mine", "", move |_, _| {
        count.fetch_add(1, Relaxed);
        let factory = Factory::new(|_| Ok(First)).with_note("It had to learn.");
        Ok(factory.with_fingerprint(fingerprint).with_revision(revision))
    });
    registry.add(mine).unwrap();
    (Runner::default().with_registry(registry), prepared)
}

#[test]
fn a_merge_prepares_no_bot_and_still_has_their_notes() {
    let league =
        experiment("tournament", json!({"bots": ["mine", "greedy", "random"], "games": 60}));
    let (runner, prepared) = with_bot(0, 0);
    let shards = [1, 2].map(|number| Journal::new().for_shard(Shard::new(number, 2).unwrap()));
    for shard in &shards {
        league.run(&runner.clone().with_journal(shard.clone())).unwrap();
    }
    assert_eq!(prepared.swap(0, Relaxed), 4, "once for each shard and rule set");
    let merged = whole(&league, &runner.with_journal(Journal::merge(shards).unwrap()));
    assert_eq!(prepared.load(Relaxed), 0);
    assert!(merged.contains("It had to learn."));
}

#[test]
fn only_the_games_of_a_bot_that_has_changed_are_played_again() {
    let bots = ["mine", "greedy", "random"];
    let league = experiment("tournament", json!({"bots": bots, "games": 60, "explains": false}));
    let journal = Journal::new().for_shard(Shard::new(1, 1).unwrap());
    let played = [(1, 0), (1, 0), (2, 0), (2, 1)].map(|(fingerprint, revision)| {
        let most = Arc::new(AtomicU64::new(0));
        let (runner, count) = (with_bot(fingerprint, revision).0, most.clone());
        let runner = runner.with_journal(journal.clone()).with_listener(move |event| {
            if let Event::Games { played, .. } = event {
                count.fetch_max(played, Relaxed);
            }
        });
        league.run(&runner).unwrap();
        most.load(Relaxed)
    });
    // Each of the two editions has three match-ups, and `mine` is in two of them.
    assert_eq!((played, journal.games()), ([360, 0, 240, 240], 360));
}

#[test]
fn shards_of_two_versions_of_a_bot_do_not_merge() {
    let job = experiment("match", json!({"bots": ["mine", "greedy"], "games": 60}));
    let shards = [(1, 7), (2, 8), (3, 7)].map(|(number, fingerprint)| {
        let journal = Journal::new().for_shard(Shard::new(number, 3).unwrap());
        job.run(&with_bot(fingerprint, 0).0.with_journal(journal.clone())).unwrap();
        journal
    });
    let refusal = Journal::merge(shards).err().unwrap();
    assert!(refusal.message().starts_with("shard 2/3 in the journal was played by another"));
}

#[test]
fn errors_name_the_field_to_mend_and_no_flag() {
    let two = ["greedy", "random"];
    let cases = [
        ("match", json!({"bots": ["greedy"]}), "bots"),
        ("match", json!({"bots": two, "games": 0}), "games"),
        ("match", json!({"bots": two, "precision": 1}), "precision"),
        ("match", json!({"bots": two, "setup": {"max_pops": 0}}), "max_pops"),
        ("match", json!({"bots": two, "setup": {"changes": ["pegs=9"]}}), "changes"),
        ("test", json!({"new": "greedy", "old": "random", "players": 5}), "players"),
        ("tournament", json!({"bots": two, "players": [5]}), "players"),
        ("compare", json!({"table": ["greedy"]}), "table"),
        ("compare", json!({"table": two, "bots": two}), "table"),
        ("tune", json!({"table": two, "bot": "random"}), "table"),
        ("tune", json!({"table": two, "shares": [50, 25, 25]}), "shares"),
        ("compare", json!({"vary": ["pegs=1", "pegs=2"]}), "vary"),
        ("compare", json!({"seconds_per_pop": 0}), "seconds_per_pop"),
        ("tune", json!({"max_changes": 9, "beyond_box": true}), "max_changes"),
        ("tune", json!({"wishes": ["more-skill"], "skill_bot": null}), "wishes"),
        ("train", json!({"pops": 0}), "pops"),
        ("replay", json!({"bots": two, "game": 0}), "game"),
    ];
    for (kind, fields, field) in cases {
        let error = experiment(kind, fields).run(&Runner::default()).unwrap_err();
        assert_eq!((error.kind(), error.fields()[0]), (ErrorKind::Input, field), "{error}");
        assert!(!error.to_string().contains("--"), "{error}");
    }
}

#[test]
fn a_large_tournament_keeps_a_few_kilobytes_for_each_match_up() {
    let bots: Vec<_> = (1..=9).map(|playouts| format!("mine:copy={playouts}")).collect();
    let mut registry = Registry::standard();
    let mine = Strategy::new("mine", "", |_, _| Ok(First));
    registry.add(mine.with(trouble_sim::bots::Parameter::number("copy", "", 1..=9, 1))).unwrap();
    let setup = json!({"rules": [RuleSet::from_toml("pegs = 1").unwrap()]});
    let fields = json!({"setup": setup, "bots": bots, "players": [4], "games": 24 * 61});
    let journal = Journal::new();
    let runner = Runner::default().with_registry(registry).with_journal(journal.clone());
    experiment("tournament", fields).run(&runner).unwrap();
    assert!(journal.to_json().len() < 126 * 8000, "{}", journal.to_json().len());
}

#[test]
fn a_run_whose_state_could_not_fit_is_refused_before_it_leaves_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let bots: Vec<_> = (1..=8).map(|playouts| format!("mcts:playouts={playouts}")).collect();
    let vary = ["pegs=1,2,3,4", "tries=1,2,3,4,5,6,7,8,9", "max_extra_pops=0,1,2,3,4,5,6,7,8,9"];
    let sweep = experiment("compare", json!({"bots": bots, "players": [2, 3, 4], "vary": vary}));
    let runner = Runner::default().with_journal(Journal::at(folder.path().join("state")));
    let error = sweep.run(&runner).unwrap_err();
    assert!(error.message().contains("divide the rule sets or the bots"), "{error}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_run_tells_how_learning_goes_and_learns_each_rule_set_once() {
    let small = [12, 16].map(|track| {
        RuleSet::from_toml(&format!("name = '{track}'\ntrack = {track}\npegs = 1")).unwrap()
    });
    let bots = ["expectimax", "expectimax:depth=0", "casual"];
    let fields = json!({"setup": {"rules": small}, "bots": bots, "games": 60});
    let heard = Arc::new(Mutex::new(Vec::new()));
    let shared = heard.clone();
    let runner = Runner::default().with_threads(NonZeroUsize::new(3).unwrap());
    let runner = runner.with_listener(move |event| {
        if let Event::Learning { ready, rule_sets, pops, .. } = event {
            shared.lock().unwrap().push((ready, rule_sets, pops));
        }
    });
    experiment("match", fields).run(&runner).unwrap();
    let heard = heard.lock().unwrap();
    assert!(heard.is_sorted(), "{heard:?}");
    assert!(matches!(heard.last(), Some((2, 2, 2_000_000..2_100_000))), "{heard:?}");
}
