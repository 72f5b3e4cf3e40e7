use super::*;

#[test]
fn a_pupil_passes_only_on_evidence() {
    let verdict = |mean, standard_error, most_games_ended| {
        let lead = Lead { mean, standard_error, most_games_ended };
        (lead.passes(), lead.is_behind())
    };
    assert_eq!(verdict(0.1, 0.02, true), (true, false));
    assert_eq!(verdict(0.0, 0.004, true), (true, false));
    assert_eq!(verdict(0.02, 0.02, true), (false, false));
    assert_eq!(verdict(-0.001, 0.004, true), (false, false));
    assert_eq!(verdict(-0.1, 0.02, true), (false, true));
    // Games that never end are all level.
    assert_eq!(verdict(0.0, 0.0, false), (false, false));
}
