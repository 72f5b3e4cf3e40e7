//! The findings, on made-up games whose story is known.

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use trouble_engine::{Game, Preset, Scorecard};

use super::*;
use crate::Outcomes;
use crate::Report;
use crate::stats::{Ratio, Sums};

const BLOCKS: u64 = 200;

/// A round robin in pairs, in which `first_wins` is given the bots in the order of their seats.
fn duels(names: &[&str], mut first_wins: impl FnMut(usize, usize) -> bool) -> TournamentResults {
    let rules = Preset::Classic.rules();
    let game = Game::new(&rules, 2).unwrap();
    let lineups = (0..names.len()).combinations(2).collect_vec();
    let mut sums = DivisionSums::default();
    for ((matchup, lineup), block) in lineups.iter().enumerate().cartesian_product(0..BLOCKS) {
        let (pops, mut wins) = (10 + block % 10, MatchupSums::default());
        let mut players = [(); 3].map(|()| PlayerSums::default());
        for (number, order) in (2 * block + 1..).zip([[0, 1], [1, 0]]) {
            let winner = usize::from(!first_wins(lineup[order[0]], lineup[order[1]]));
            wins.games += 1;
            wins.finished.push(1);
            wins.seat_wins[winner] += 1;
            wins.entrant_wins[order[winner]] += 1;
            // The two bots, and then everyone.
            for (seat, who) in [(0, order[0]), (1, order[1]), (0, 2), (1, 2)] {
                players[who].seats[seat].merge(&Ratio::new((seat == winner).into(), 1));
                players[who].sittings += 1;
            }
            for PlayerSums { scores, .. } in &mut players {
                scores.outcomes.merge(&Outcomes {
                    games: 1,
                    finished: 1,
                    pops,
                    ..Outcomes::default()
                });
                scores.lengths.add(pops as u32);
                game.seats().for_each(|seat| scores.counts.add(&Scorecard::default(), seat));
            }
            let notable =
                [pops as i64, -(pops as i64), 0, 0].map(|s| Notable::new(s, matchup, number));
            sums.notable.iter_mut().zip(notable).for_each(|(best, game)| best.merge(&Some(game)));
        }
        sums.matchups.entry(matchup).or_default().block(block, true).merge(&wins);
        sums.everyone.block(block, true).merge(&players[2]);
        for (&bot, own) in lineup.iter().zip(&players) {
            sums.bots.entry(bot).or_default().block(block, true).merge(own);
        }
    }
    let matchups = lineups.iter().map(|lineup| (&lineup[..], 1)).collect_vec();
    let replay = |at: usize, game| format!("replay {} {game}", lineups[at].iter().join(" "));
    let standings = Standings::new("classic", &game, names.len(), &matchups, &sums, replay);
    let setup = TournamentSetup {
        bots: names.iter().map(|&name| name.to_owned()).collect(),
        is_gauntlet: false,
        players: vec![2],
        games: 2 * BLOCKS,
        max_pops: 100,
        is_luck_adjusted: false,
        has_same_dice: false,
        is_explained: false,
    };
    let manifest =
        setup.record(Manifest::new(TournamentResults::KIND, "sim", 1, [("classic", &rules)]));
    TournamentResults::new(manifest, setup, vec![standings])
}

fn story(results: &TournamentResults) -> String {
    results.findings(&results.divisions[0]).join(" ")
}

#[test]
fn equal_bots_are_seldom_told_apart_however_many_they_are() {
    let mut rng = Pcg64::seed_from_u64(3);
    let mut is_false_alarm = || {
        let results = duels(&["a", "b", "c", "d", "e"], |_, _| rng.random_bool(0.6));
        !story(&results).contains("no detectable difference between")
            || !results.headline().contains("no detectable difference between the bots")
    };
    // Without the correction, ten comparisons would raise one in about thirty of these runs.
    let false_alarms = (0..100).filter(|_| is_false_alarm()).count();
    assert!(false_alarms <= 10, "{false_alarms}");
}

#[test]
fn ties_are_named_wherever_they_are_in_the_ranking() {
    let by_class =
        |classes: [u8; 4]| duels(&["a", "b", "c", "d"], move |x, y| classes[x] >= classes[y]);
    let middle = by_class([2, 1, 1, 0]);
    assert_eq!(middle.headline(), "a is the strongest bot.");
    let told = story(&middle);
    assert!(told.contains("it wins 100.0% of its games (a fair share is 50.0%)"), "{told}");
    assert!(told.contains("d is the weakest. There is no detectable difference between b and c."));

    let top = by_class([1, 1, 0, 0]);
    assert_eq!(top.headline(), "There is no detectable difference between the strongest bots.");
    assert!(story(&top).contains(
        "at the top between a and b. There is no detectable difference between c and d."
    ));
}

#[test]
fn a_circle_of_wins_is_told_though_the_ratings_are_level() {
    let results = duels(&["rock", "scissors", "paper"], |first, second| (first + 1) % 3 == second);
    let told = story(&results);
    for pair in ["rock beats scissors", "scissors beats paper", "paper beats rock"] {
        assert!(told.contains(pair), "{told}");
    }
    assert!(!told.contains("no detectable difference between rock"), "{told}");
}

#[test]
fn a_seat_that_always_wins_is_put_down_to_the_seat() {
    let results = duels(&["a", "b"], |_, _| false);
    let told = story(&results);
    assert!(told.starts_with("There is no detectable difference between a and b."), "{told}");
    assert!(told.contains("seat 2 wins 100.0% of games, and seat 1 wins 0.0%"), "{told}");
}

#[test]
fn of_notable_games_that_tie_the_first_is_shown() {
    let notable = &duels(&["a", "b", "c"], |_, _| true).divisions[0].notable;
    let shown = notable[..2].iter().map(|game| (game.count, game.command.as_str())).collect_vec();
    assert_eq!(shown, [(19, "replay 0 1 19"), (10, "replay 0 1 1")]);
}

#[test]
fn any_names_come_back_from_the_files_to_give_the_same_report() {
    let names = ["=1+1", "'-1", "a, \"b\"; c", " <b>", "<b>", "1,5", "two\nlines", "rules"];
    let mut rng = Pcg64::seed_from_u64(4);
    let results = duels(&names, |_, _| rng.random());
    let files = results.files();
    let open = |name: &str| Ok(files.iter().find(|file| file.0 == name).unwrap().1.clone());
    assert_eq!(TournamentResults::read(results.manifest.clone(), open).unwrap().files(), files);
    // These made-up games have no pops to show.
    let due = TournamentResults::FILES.into_iter().filter(|&name| name != TournamentResults::GAMES);
    assert_eq!(files.iter().map(|file| file.0).collect_vec(), due.collect_vec());
}

#[test]
fn a_metric_that_a_folder_lacks_was_not_measured_but_one_lost_row_is_refused() {
    let results = duels(&["a", "b"], |_, _| true);
    let files = results.files();
    let without = |lost: &str| {
        TournamentResults::read(results.manifest.clone(), |name| {
            let text = &files.iter().find(|file| file.0 == name).unwrap().1;
            Ok(text.lines().filter(|line| !line.contains(lost)).join("\n"))
        })
    };
    let summary = without(",captures_made,").unwrap().document().to_markdown();
    assert!(summary.contains("| a | - | 0.0"), "{summary}");
    assert!(without(",a,captures_made,").unwrap_err().starts_with("metrics.csv: it has"));
}
