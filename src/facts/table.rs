//! Containers that reviews and one watch share. A lock is held for one entry, never for a review or a list.

use std::collections::{BTreeMap, HashSet};
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

/// A tree, since a hash table would stop every reader while it grows.
#[derive(Debug)]
pub struct Table<K, V>(RwLock<BTreeMap<K, V>>);

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

// Each write is one insert or removal, so a panic cannot leave a table half changed.
impl<K: Ord, V> Table<K, V> {
    pub fn read(&self) -> RwLockReadGuard<'_, BTreeMap<K, V>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, BTreeMap<K, V>> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// `None` removes the entry. Returns the one that was there.
    pub fn set(&self, key: K, value: Option<V>) -> Option<V> {
        match value {
            Some(value) => self.write().insert(key, value),
            None => self.write().remove(&key),
        }
    }
}

/// Keeps one copy of equal values: the volumes of one class differ in nothing that a rule reads.
#[derive(Debug)]
pub struct Pool<T>(Mutex<HashSet<Arc<T>>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Eq + Hash> Pool<T> {
    pub fn share(&self, value: T) -> Arc<T> {
        let mut pool = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(shared) = pool.get(&value) {
            return shared.clone();
        }
        if pool.len() == pool.capacity() {
            pool.retain(|shared| Arc::strong_count(shared) > 1);
            let in_use = pool.len();
            pool.reserve(in_use);
        }
        let shared = Arc::new(value);
        pool.insert(shared.clone());
        shared
    }
}
