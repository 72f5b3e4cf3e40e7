//! `casual` lies between careful and random play.

use trouble_bots::Registry;

use crate::support::{bot, choices, game};

#[test]
fn it_leaves_careful_play_for_random_play_in_the_stated_share_of_its_choices() {
    let game = game("classic", 2);
    let decisions = choices(&game, 300);
    let answers = |spec: &str| -> Vec<usize> {
        let mut bot = bot(spec, &game);
        decisions.iter().map(|decision| bot.choose(decision).unwrap()).collect()
    };
    let (careful, random) = (answers("expectimax:depth=0"), answers("random"));
    assert!(answers("casual:slips=0") == careful && answers("casual:slips=100%") == random);

    let lapses = |answers: &[usize]| answers.iter().zip(&careful).filter(|(a, b)| a != b).count();
    let (found, possible) = (lapses(&answers("casual:slips=0.3")) as f64, lapses(&random) as f64);
    let error = (0.3 * 0.7 / possible).sqrt();
    assert!((found / possible - 0.3).abs() < 4.0 * error, "{found} of {possible}");
}

#[test]
fn slips_are_a_fraction_or_a_percentage() {
    let spelled = |slips| Registry::standard().parse(&format!("casual:slips={slips}"));
    assert_eq!(spelled("33.3%").unwrap().to_string(), "casual:slips=0.333");
    for slips in ["1.5", "30", "101%", "-0.1", "NaN", "%", "often"] {
        assert!(spelled(slips).unwrap_err().to_string().contains("0 to 1, or 0% to 100%"));
    }
}
