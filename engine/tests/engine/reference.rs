//! The engine against the tables in `tests/reference`.

use trouble_engine::{Batch, BySeat, Dice, Game, Position};

use crate::text::{game, results, rules};

const OPTIONS: &str = include_str!("../reference/options.tsv");
const PERFT: &str = include_str!("../reference/perft.tsv");

const RANDOM_PLAY: &str = include_str!("../reference/random-play.tsv");

fn rows(table: &str) -> Vec<Vec<&str>> {
    table.lines().map(|line| line.split('\t').collect()).collect()
}

#[test]
fn options_match_the_table() {
    let rows = rows(OPTIONS);
    assert_eq!(rows.len(), 5980);
    for row in rows {
        let mut found = results(row[0], row[1], row[2]);
        found.sort();
        assert_eq!(found, row[3..], "{:?}", &row[..3]);
    }
}

#[test]
fn positions_of_the_table_are_written_as_they_were_read() {
    for row in rows(OPTIONS) {
        let rules = rules(row[0]);
        for &text in [&row[1]].into_iter().chain(&row[3..]) {
            assert_eq!(Position::parse(text, &rules).unwrap().to_string(), text);
        }
    }
}

#[test]
fn perft_matches_the_table() {
    let rows = &rows(PERFT)[1..];
    assert_eq!(rows.len(), 32);
    for row in rows {
        let [players, depth, count] = [1, 2, 3].map(|column| row[column].parse().unwrap());
        let game = game(row[0], players);
        assert_eq!(perft(&game, &game.opening(), depth), count, "{row:?}");
    }
}

#[test]
fn random_play_matches_the_table_within_its_sampling_error() {
    const GAMES: u64 = 50_000;
    let rows = &rows(RANDOM_PLAY)[1..];
    assert_eq!(rows.len(), 32);
    for row in rows {
        let game = game(row[0], row[1].parse().unwrap());
        let (mut wins, mut pops, mut squares): (BySeat<f64>, _, _) = ([0.0; 4], 0.0, 0.0);
        let (mut batch, mut blocks) = (Batch::new(&game, 20_000), 0..GAMES);
        let mut lanes = batch.free_lanes();
        while batch.refill(lanes, |_, outcome| {
            if let Some(outcome) = outcome {
                assert!(!outcome.winners.is_empty(), "{row:?}");
                outcome.winners.iter().for_each(|seat| wins[seat] += 1.0);
                pops += f64::from(outcome.pops);
                squares += f64::from(outcome.pops).powi(2);
            }
            Some((Dice::new(1, blocks.next()?), [0; 4]))
        }) {
            lanes = batch.play_at_random();
        }

        let [theirs, mean, sd] = [2, 4, 5].map(|column| row[column].parse::<f64>().unwrap());
        let (ours, share_of_sd) = (GAMES as f64, (1.0 / GAMES as f64 + 1.0 / theirs).sqrt());
        let assert_near = |found: f64, expected: f64, sd: f64| {
            assert!((found - expected).abs() < 4.0 * sd * share_of_sd, "{found} in {row:?}");
        };
        assert_near(pops / ours, mean, sd);
        // Lengths have a long tail, which makes their spread about as uncertain as their mean.
        assert_near((squares / ours - (pops / ours).powi(2)).sqrt(), sd, 1.5 * sd);
        for (wins, share) in wins.iter().zip(row[3].split(' ')) {
            let share: f64 = share.parse().unwrap();
            assert_near(wins / ours, share, (share * (1.0 - share)).sqrt());
        }
    }
}

/// The number of ways to play `depth` more pops.
fn perft(game: &Game, position: &Position, depth: usize) -> usize {
    if depth == 0 {
        return 1;
    }
    let after = |pop| -> usize {
        let options = game.options(position, pop);
        options.iter().map(|option| perft(game, &option.result(), depth - 1)).sum()
    };
    game.pops().iter().map(|&(pop, _)| after(pop)).sum()
}
