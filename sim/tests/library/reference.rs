//! Random play against samples from other programs.

use crate::support::{matchup, play};

const GAMES: u64 = 200_000;
/// The 21 figures all fall within this many standard errors for over 99.8% of seeds.
const TOLERANCE: f64 = 4.0;

struct Sample<'a> {
    rules: &'a str,
    games: f64,
    win_shares: &'a [f64],
    mean_pops: f64,
    sd_pops: f64,
}

impl Sample<'_> {
    fn check(&self) {
        let players = self.win_shares.len();
        let result =
            play(&matchup(self.rules, &vec!["random"; players], 1).with_fixed_seats(true), GAMES);
        let agree = |what: &str, ours: f64, theirs: f64, sd: f64| {
            let errors = (ours - theirs) / (sd * (1.0 / self.games + 1.0 / GAMES as f64).sqrt());
            let context = format!("{}, {players} players, {what}", self.rules);
            assert!(errors.abs() < TOLERANCE, "{context}: {ours} is not {theirs}");
        };
        assert_eq!(result.unfinished, 0, "{}", self.rules);
        let mean_pops = result.pops.amount() as f64 / GAMES as f64;
        agree("mean pops", mean_pops, self.mean_pops, self.sd_pops);
        for (seat, &share) in self.win_shares.iter().enumerate() {
            let wins = result.entrants[seat].wins.amount();
            let sd = (share * (1.0 - share)).sqrt();
            agree(&format!("seat {}", seat + 1), wins as f64 / GAMES as f64, share, sd);
        }
    }
}

/// The engine checks the whole table. This checks that a match counts a team's wins as it does.
#[test]
fn random_play_in_teams_matches_the_peg_by_peg_model() {
    let table = include_str!("../../../engine/tests/reference/random-play.tsv");
    let in_teams = table.lines().filter(|line| line.contains("teams=true"));
    let lines: Vec<Vec<&str>> = in_teams.map(|line| line.split('\t').collect()).collect();
    assert_eq!(lines.len(), 2);
    for line in lines {
        let [rules, _, games, shares, mean, sd, "0"] = line[..] else { panic!("{line:?}") };
        let number = |text: &str| text.parse::<f64>().unwrap();
        let win_shares = &shares.split(' ').map(number).collect::<Vec<_>>();
        let (games, mean_pops, sd_pops) = (number(games), number(mean), number(sd));
        Sample { rules, games, win_shares, mean_pops, sd_pops }.check();
    }
}

/// paavohuhtala/struggle at 61f6cd9.
#[test]
fn random_play_matches_struggle() {
    let win_shares = &[0.50951, 0.49049];
    Sample { rules: "classic", games: 3e6, win_shares, mean_pops: 110.848, sd_pops: 21.826 }
        .check();
}

/// OpenSpiel 2.0.2.
#[test]
fn random_play_matches_openspiel() {
    let win_shares = &[0.50806, 0.49194];
    Sample { rules: "maedn", games: 1e6, win_shares, mean_pops: 152.262, sd_pops: 30.029 }.check();
    let win_shares = &[0.25353, 0.25098, 0.24880, 0.24669];
    Sample { rules: "maedn", games: 1e6, win_shares, mean_pops: 436.370, sd_pops: 106.613 }.check();
}
