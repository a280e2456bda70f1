//! How a fact is named.

use std::hash::Hash;
use std::sync::LazyLock;

use ahash::RandomState;

use super::kind::FactKind;

/// `name`, or `namespace/name`.
pub type Key = Box<str>;

pub fn scoped(namespace: &str, name: &str) -> Key {
    [namespace, "/", name].concat().into()
}

/// The digest of something that can be looked up, so that a change to it can be traced to who asked.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct Topic(u64);

impl Topic {
    /// A topic never leaves the process, so it need not be the same in another.
    fn new(question: impl Hash) -> Self {
        static KEYS: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        Self(KEYS.hash_one(question))
    }

    pub fn of(kind: FactKind, key: &str) -> Self {
        Self::new((kind, key))
    }

    /// All objects of a kind in a namespace.
    pub fn in_namespace(kind: FactKind, namespace: &str) -> Self {
        Self::of(kind, namespace)
    }

    /// All objects of a kind.
    pub fn everywhere(kind: FactKind) -> Self {
        Self::of(kind, "/")
    }

    /// Whether a kind has been listed at all.
    pub fn first_list(kind: FactKind) -> Self {
        Self::new(kind)
    }

    pub fn default_class() -> Self {
        Self::of(FactKind::Class, "")
    }
}

/// The namespace and the name in a key that [`scoped`] made.
pub fn unscoped(key: &str) -> (&str, &str) {
    key.split_once('/').unwrap_or_default()
}
