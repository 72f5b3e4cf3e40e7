//! Numbers as people type them.

use trouble_engine::typed::{share, whole};

#[test]
fn every_spelling_of_a_count_is_that_count() {
    let plain = ["1500000", "+1_500_000", "1,500,000", "0x16_E360", "0o5561540"];
    let scaled = ["15e5", "1.5E+6", "1.5M", "1,5M", "1.500M", "1500k", "1,500.0k", "0,0015b"];
    for text in plain.into_iter().chain(scaled) {
        assert_eq!(whole(text), Some(1_500_000), "{text}");
    }
    assert_eq!(["0,500M", "500,000"].map(whole), [Some(500_000); 2]);
}

#[test]
fn a_count_that_is_a_fraction_or_a_guess_is_refused() {
    let guesses = ["1.000", "1,500M", "0,500", "1234,567", "1,50,000"];
    let others = ["", "1.5", "1,5", "1.2345k", "-3", "1e-3", "M", "many", "1e", "0x"];
    for text in guesses.into_iter().chain(others) {
        assert_eq!(whole::<u64>(text), None, "{text}");
    }
    assert_eq!(whole::<u8>("256"), None);
}

#[test]
fn every_spelling_of_a_share_is_that_share() {
    for text in ["0.007", ".007", "0,007", "7e-3", "0.7%", "0,7 %", "±0.7%"] {
        assert_eq!(share(text), Some(0.007), "{text}");
    }
    assert_eq!(["", "%", "half"].map(share), [None; 3]);
}
