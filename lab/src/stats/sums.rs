//! Counts that can be added up in any order.

use std::collections::BTreeMap;

/// Counts that can be added up in any order. The default is nothing counted.
pub trait Sums: Clone + Default {
    fn merge(&mut self, other: &Self);
}

/// Defines structs of [`Sums`], which merge field by field.
macro_rules! sums {
    ($(
        $(#[$meta:meta])*
        $struct_vis:vis struct $name:ident $(<$of:ident>)? { $($(#[$field_meta:meta])* $vis:vis $field:ident: $kind:ty,)+ }
    )+) => {$(
        #[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        $(#[$meta])*
        $struct_vis struct $name $(<$of>)? { $($(#[$field_meta])* $vis $field: $kind,)+ }

        impl $(<$of: $crate::stats::Sums>)? $crate::stats::Sums for $name $(<$of>)? {
            #[inline]
            fn merge(&mut self, other: &Self) {
                $($crate::stats::Sums::merge(&mut self.$field, &other.$field);)+
            }
        }
    )+};
}
pub(crate) use sums;

macro_rules! integers {
    ($($integer:ty),+) => {$(
        impl Sums for $integer {
            #[inline]
            fn merge(&mut self, other: &Self) {
                *self += other;
            }
        }
    )+};
}
integers!(u64, i64, u128, i128);

impl<T: Sums, const N: usize> Sums for [T; N]
where
    Self: Default,
{
    fn merge(&mut self, other: &Self) {
        self.iter_mut().zip(other).for_each(|(mine, theirs)| mine.merge(theirs));
    }
}

/// The shorter list is padded with empty sums.
impl<T: Sums> Sums for Vec<T> {
    fn merge(&mut self, other: &Self) {
        self.resize(self.len().max(other.len()), T::default());
        self.iter_mut().zip(other).for_each(|(mine, theirs)| mine.merge(theirs));
    }
}

/// Of two records, such as the longest game so far, the greater is kept.
impl<T: Copy + Ord> Sums for Option<T> {
    fn merge(&mut self, other: &Self) {
        *self = (*other).max(*self);
    }
}

impl<T: Sums> Sums for BTreeMap<usize, T> {
    fn merge(&mut self, other: &Self) {
        other.iter().for_each(|(&key, theirs)| self.entry(key).or_default().merge(theirs));
    }
}

/// For `#[serde(with)]` on a list of counts: `-n` stands for `n` more of the count before it.
pub(crate) mod repeats {
    use itertools::Itertools;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    /// More than the bins of any histogram.
    const LONGEST: usize = 1 << 16;

    pub(crate) fn serialize<S: Serializer>(counts: &[u64], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(counts.iter().dedup_with_count().flat_map(|(times, count)| {
            [count.cast_signed(), 1 - times as i64].into_iter().take(times)
        }))
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<u64>, D::Error> {
        let mut counts = Vec::new();
        for number in Vec::<i64>::deserialize(from)? {
            let length = counts.len().saturating_add(number.unsigned_abs() as usize);
            match (number, counts.last()) {
                (0.., _) => counts.push(number.unsigned_abs()),
                (_, Some(&last)) if length <= LONGEST => counts.resize(length, last),
                _ => return Err(Error::custom("a repeat of nothing, or of too much")),
            }
        }
        Ok(counts)
    }
}
