//! The engine against the tables in `tests/reference`.

use trouble_engine::{Game, Position};

use crate::text::{game, results, rules};

const OPTIONS: &str = include_str!("../reference/options.tsv");
const PERFT: &str = include_str!("../reference/perft.tsv");

fn rows(table: &str) -> Vec<Vec<&str>> {
    table.lines().map(|line| line.split('\t').collect()).collect()
}

#[test]
fn options_match_the_table() {
    let rows = rows(OPTIONS);
    assert_eq!(rows.len(), 3780);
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
    assert_eq!(rows.len(), 21);
    for row in rows {
        let [players, depth, count] = [1, 2, 3].map(|column| row[column].parse().unwrap());
        let game = game(row[0], players);
        assert_eq!(perft(&game, &game.opening(), depth), count, "{row:?}");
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
