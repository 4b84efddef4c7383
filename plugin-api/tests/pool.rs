//! Pools against a simple model, and through snapshots.

use jamjack_api::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::BTreeMap;

fn restored(pool: &Pool<u32>) -> Pool<u32> {
    postcard::from_bytes(&postcard::to_allocvec(pool).unwrap()).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_pool_acts_like_a_map_whose_keys_are_never_reused(
        steps in prop::collection::vec((0..20, any::<u32>()), 0..150),
    ) {
        let mut pool = Pool::new();
        let mut model = BTreeMap::new();
        let mut issued = vec![Handle::default()];
        for (action, value) in steps {
            match action {
                0..10 => {
                    let mut twin = restored(&pool);
                    let handle = pool.spawn(value);
                    prop_assert_eq!((twin.spawn(value), &twin), (handle, &pool));
                    prop_assert!(!issued.contains(&handle));
                    issued.push(handle);
                    model.insert(handle, value);
                }
                10..16 => {
                    let handle = issued[value as usize % issued.len()];
                    prop_assert_eq!(pool.despawn(handle), model.remove(&handle));
                }
                16 => {
                    let gone = model.extract_if(.., |_, item| *item % 3 == 0).count();
                    prop_assert_eq!(pool.despawn_if(|item| *item % 3 == 0), gone);
                }
                17 => {
                    pool.retain(|handle, _| handle.slot() != value % 4);
                    model.retain(|handle, _| handle.slot() != value % 4);
                }
                18 => {
                    pool.sort_by_key(|&item| item);
                    prop_assert!(pool.is_sorted());
                }
                _ => {
                    pool.clear();
                    model.clear();
                }
            }
            prop_assert!(issued.iter().all(|handle| pool.get(*handle) == model.get(handle)));
            prop_assert_eq!(&pool.entries().map(|(handle, &item)| (handle, item)).collect::<BTreeMap<_, _>>(), &model);
        }
    }
}

#[test]
fn two_objects_can_change_at_once_but_not_one_twice() {
    let mut pool = Pool::new();
    let a = pool.spawn(1);
    let b = pool.spawn(2);
    assert_eq!(pool.get_two(b, a), Some((&mut 2, &mut 1)));
    assert_eq!(pool.get_two(a, a), None);
}

#[test]
fn items_outlive_bookkeeping_that_no_longer_fits_them() {
    let pool: Pool<u32> = (1..=3).collect();
    let text = ron::to_string(&pool).unwrap();
    assert_eq!(ron::from_str::<Pool<u32>>(&text).unwrap(), pool);
    for damaged in [
        &text.replace("[1,2,3]", "[1,3]"),
        "(items: [1, 3])",
        r#"(items: [1, 3], handles: b"?")"#,
    ] {
        let mut loaded: Pool<u32> = ron::from_str(damaged).unwrap();
        loaded.extend([4, 5]);
        assert!(
            loaded
                .handles()
                .map(|handle| loaded.get(handle).copied())
                .eq([1, 3, 4, 5].map(Some))
        );
        assert!(pool.handles().all(|old| !loaded.contains(old)));
    }
}
