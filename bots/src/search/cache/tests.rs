use super::*;

#[test]
fn an_entry_that_was_found_outlasts_newcomers_to_its_place() {
    let cache = Cache::new().unwrap();
    let [old, new, newer] = [1, 2, 3].map(Slot);
    assert_eq!(cache.get(Slot(0)), None);
    cache.set(old, crate::Values::WIN);
    assert_eq!(cache.get(old), Some(crate::Values::WIN));

    cache.set(new, 5);
    cache.set(newer, 0);
    let found = [old, new, newer].map(|slot| cache.get(slot));
    assert_eq!(found, [Some(crate::Values::WIN), None, Some(0)]);
}
