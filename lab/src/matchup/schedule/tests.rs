use super::*;

/// The bots, the number who compete, and the games of a block.
const FIELDS: [(&str, usize, usize); 15] = [
    ("aa", 2, 1),
    ("ab", 2, 2),
    ("aba", 3, 3),
    ("abc", 3, 6),
    ("aaaa", 4, 1),
    ("abab", 4, 6),
    ("abbb", 4, 4),
    ("abcd", 4, 24),
    ("aaaa", 2, 1),
    ("abab", 2, 2),
    ("aabb", 2, 4),
    ("abbb", 2, 4),
    ("abcb", 2, 4),
    ("abcc", 2, 8),
    ("abcd", 2, 8),
];

#[test]
fn a_block_has_each_distinct_seating_once() {
    for (bots, teams, seatings) in FIELDS {
        let schedule = Schedule::new(bots.as_bytes(), teams, 5);
        assert_eq!(schedule.block_size(), seatings);
        for block in schedule.blocks_from(3).take(30) {
            assert!((0..seatings).map(|i| schedule.kinds(schedule.seating(block, i))).all_unique());
        }
    }
}

#[test]
fn every_entrant_gets_every_seat_equally_often_and_keeps_its_partner() {
    for (bots, teams, _) in FIELDS {
        let schedule = Schedule::new(bots.as_bytes(), teams, 0);
        let games = schedule.phases.iter().flatten();
        for (entrants, kinds) in games.clone().zip(schedule.seatings.iter().cycle()) {
            let team_in = |seat: usize| usize::from(entrants[seat]) % teams;
            for seat in 0..bots.len() {
                assert_eq!(schedule.kinds[usize::from(entrants[seat])], kinds[seat], "{bots}");
                assert_eq!(team_in(seat), team_in(seat % teams), "{bots}");
            }
        }
        let sittings =
            games.flat_map(|entrants| entrants[..bots.len()].iter().enumerate()).counts();
        assert_eq!(sittings.len(), bots.len() * bots.len(), "{bots}");
        assert!(sittings.values().all_equal(), "{bots}");
    }
}

#[test]
fn blocks_are_the_same_wherever_the_count_begins() {
    let schedule = Schedule::new(b"abac", 4, u64::MAX);
    let far = (1 << 40) + 7;
    let counted = schedule.blocks_from(far).nth(29).unwrap();
    let direct = schedule.blocks_from(far + 29).next().unwrap();
    assert_eq!(format!("{counted:?}"), format!("{direct:?}"));
}
