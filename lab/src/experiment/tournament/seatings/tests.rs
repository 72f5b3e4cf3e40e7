use super::*;

#[test]
fn orders_are_ranked_as_they_are_listed() {
    for players in 2..=4 {
        for (rank, order) in (0..players).permutations(players.into()).enumerate() {
            assert_eq!(dictionary_rank(&order), rank);
        }
    }
}
