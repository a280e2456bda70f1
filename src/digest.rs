//! Stands for a value that is only ever compared.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// It is the same in every replica.
pub fn digest(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
