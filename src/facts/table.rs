//! Containers that reviews and one watch share. A lock is held for one entry, never for a review or a list.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use serde_json::Value;

use crate::k8s::json::Size;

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

/// The bodies of imported sources. Equal ones are kept once, and all together within a bound.
#[derive(Debug, Default)]
pub struct Bodies(Mutex<Shelf>);

#[derive(Debug, Default)]
struct Shelf {
    bytes_of: HashMap<Arc<Value>, usize>,
    bytes: usize,
}

impl Bodies {
    const MAX_BYTES_OF_ONE: usize = 256 << 10;
    const MAX_BYTES: usize = 8 << 20;

    /// `None` if there is no room for it.
    pub fn share(&self, body: Arc<Value>) -> Option<Arc<Value>> {
        let bytes = Some(Size::of(&body).bytes()).filter(|bytes| *bytes <= Self::MAX_BYTES_OF_ONE)?;
        let mut shelf = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((shared, _)) = shelf.bytes_of.get_key_value(&body) {
            return Some(shared.clone());
        }
        if shelf.bytes + bytes > Self::MAX_BYTES {
            shelf.bytes_of.retain(|shared, _| Arc::strong_count(shared) > 1);
            shelf.bytes = shelf.bytes_of.values().sum();
        }
        if shelf.bytes + bytes > Self::MAX_BYTES {
            return None;
        }
        shelf.bytes += bytes;
        shelf.bytes_of.insert(body.clone(), bytes);
        Some(body)
    }
}
