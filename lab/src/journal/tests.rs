use itertools::{Itertools, iproduct};

use super::*;

#[test]
fn the_parts_are_even_whole_blocks_that_cover_the_games_once() {
    let lengths = [0, 1, 23, 24, 1001, 1_000_000_000_000];
    for (length, count, size, job) in iproduct!(lengths, [1, 2, 7, 100], [1, 6, 24], 0..3) {
        let games = 48..48 + length;
        let parts =
            (1..=count).map(|number| Shard::new(number, count).unwrap().part(job, &games, size));
        let mut next = games.start;
        for part in parts.filter(|part| !part.is_empty()).sorted_by_key(|part| part.start) {
            assert_eq!((part.start, part.start % size), (next, 0));
            assert!(part.end - part.start <= length / u64::from(count) + 2 * size);
            next = part.end;
        }
        assert_eq!(next, games.end);
    }
}
