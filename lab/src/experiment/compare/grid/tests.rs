use super::*;

#[test]
fn commas_part_values_except_in_lists_and_beside_bars() {
    let values = |text: &str| text.parse::<Axis>().unwrap().values;
    assert_eq!(values("pegs=2,3"), ["2", "3"]);
    assert_eq!(values("pegs=2,3,"), ["2", "3"]);
    assert_eq!(values("entry-rolls=[6],[1,6]"), ["[6]", "[1,6]"]);
    assert_eq!(values("entry_rolls=6|1,6"), ["6", "1,6"]);
    assert_eq!(values("opening=h,0/h,h"), ["h,0/h,h"]);
}
