//! What the cluster holds, trimmed to the fields that rules read.

mod kind;
mod lookup;
mod source;
pub mod storage;
mod table;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use serde_json::Value;

pub use self::kind::FactKind;
pub use self::lookup::Lookup;
pub use self::source::{Fault, StoredSource};
use self::storage::{Claim, Class, FsGroupPolicy, PersistentVolume, Reservation};
use self::table::{Pool, Table};
use crate::k8s::json::text_at;
use crate::k8s::object::{Unreadable, view};

/// How a note says that an object is not among the facts.
pub const NOT_FOUND: &str = "was not found";

/// `name`, or `namespace/name`.
pub type Key = Box<str>;
pub type StringPairs = Box<[(Box<str>, Box<str>)]>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Namespace {
    /// Pod Security refuses a container that runs as root.
    pub is_restricted: bool,
    /// OpenShift assigns the uid and fsGroup when it admits a pod, and refuses root.
    pub is_openshift: bool,
}

/// The digest of something that a [`Lookup`] can be asked for, so that a change to it can be traced to who asked.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct Topic(u64);

/// Rules read it through a [`Lookup`]. Each kind has one writer.
#[derive(Debug, Default)]
pub struct Facts {
    classes: Table<Key, Arc<Class>>,
    drivers: Table<Key, FsGroupPolicy>,
    claims: Table<Key, Claim>,
    volumes: Table<Key, (Arc<PersistentVolume>, Option<Reservation>)>,
    distinct_volumes: Pool<PersistentVolume>,
    /// Each claim that a volume names in its `claimRef`, with that volume.
    reserved: Table<(Topic, Key), ()>,
    namespaces: Table<Key, Namespace>,
    scale_sets: Table<Key, Arc<StoredSource>>,
    workspaces: Table<Key, Arc<StoredSource>>,
    templates: Table<Key, Arc<StoredSource>>,
    /// The reported faults of stored sources, by kind and rule.
    fault_counts: Table<(FactKind, &'static str), usize>,
    /// The kinds whose watch is failing, or has paused for a list.
    pub stale: KindSet,
    /// The kinds of source that were judged under a configuration or by facts that have changed since.
    pub misjudged: KindSet,
    /// They come from a cluster, so an object that is missing here may exist all the same.
    is_live: bool,
}

#[derive(Debug, Default)]
pub struct KindSet(AtomicU16);

impl KindSet {
    pub fn set(&self, kind: FactKind, is_member: bool) {
        let bit = 1 << kind as u16;
        if is_member {
            self.0.fetch_or(bit, Relaxed)
        } else {
            self.0.fetch_and(!bit, Relaxed)
        };
    }

    pub fn has(&self, kind: FactKind) -> bool {
        self.0.load(Relaxed) & (1 << kind as u16) != 0
    }
}

/// Runs the same expression on the table of a kind, whatever its type.
macro_rules! on_table {
    ($facts:ident, $kind:expr, $($call:tt)+) => {
        match $kind {
            FactKind::Class => $facts.classes.$($call)+,
            FactKind::Driver => $facts.drivers.$($call)+,
            FactKind::Claim => $facts.claims.$($call)+,
            FactKind::Volume => $facts.volumes.$($call)+,
            FactKind::Namespace => $facts.namespaces.$($call)+,
            FactKind::ScaleSet => $facts.scale_sets.$($call)+,
            FactKind::Workspace => $facts.workspaces.$($call)+,
            FactKind::Template => $facts.templates.$($call)+,
        }
    };
}

impl Facts {
    pub fn live() -> Self {
        Self { is_live: true, ..Self::default() }
    }

    /// `namespace` is for a manifest that names none.
    pub fn key(kind: FactKind, object: &Value, namespace: &str) -> Key {
        let name = text_at(object, "/metadata/name");
        match text_at(object, "/metadata/namespace") {
            _ if !kind.is_namespaced() => name.into(),
            "" => scoped(namespace, name),
            own => scoped(own, name),
        }
    }

    /// Returns what a look-up now answers differently. A source is kept as if it had no faults.
    pub fn insert(&self, kind: FactKind, key: &str, object: &Value) -> Result<Vec<Topic>, Unreadable> {
        self.set(kind, key, Some(object))
    }

    /// Returns what a look-up now answers differently.
    pub fn remove(&self, kind: FactKind, key: &str) -> Vec<Topic> {
        self.set(kind, key, None).unwrap_or_default()
    }

    fn set(&self, kind: FactKind, key: &str, object: Option<&Value>) -> Result<Vec<Topic>, Unreadable> {
        let mut changed = vec![Topic::of(kind, key)];
        let has_changed = match kind {
            FactKind::Class => {
                changed.push(Topic::default_class());
                replace(&self.classes, key, object.map(Class::read).transpose()?.map(Arc::new))
            }
            FactKind::Driver => replace(&self.drivers, key, object.map(FsGroupPolicy::read)),
            FactKind::Claim => replace(&self.claims, key, object.map(view).transpose()?.as_ref().map(Claim::new)),
            FactKind::Volume => self.set_volume(key, object, &mut changed)?,
            FactKind::Namespace => replace(&self.namespaces, key, object.map(Namespace::read)),
            FactKind::ScaleSet | FactKind::Workspace | FactKind::Template => {
                let source = kind.as_source().zip(object);
                self.set_source(kind, key, source.map(|(kind, object)| StoredSource::read(kind, object, |_| true)));
                // No source is judged by another.
                false
            }
        };
        Ok(if has_changed { changed } else { Vec::new() })
    }

    /// Adds to `changed` the claims that the volume was and is reserved for.
    fn set_volume(&self, key: &str, object: Option<&Value>, changed: &mut Vec<Topic>) -> Result<bool, Unreadable> {
        let volume = object.map(PersistentVolume::read).transpose()?.map(|volume| self.distinct_volumes.share(volume));
        let reservation = object.and_then(Reservation::read);
        let new = volume.map(|volume| (volume, reservation));
        let old = self.volumes.set(key.into(), new.clone());
        let old_claim = old.as_ref().and_then(|(_, reservation)| *reservation).map(|reservation| reservation.claim);
        let new_claim = reservation.map(|reservation| reservation.claim);
        if let Some(claim) = new_claim {
            self.reserved.set((claim, key.into()), Some(()));
        }
        if let Some(claim) = old_claim.filter(|_| old_claim != new_claim) {
            self.reserved.set((claim, key.into()), None);
        }
        changed.extend(old_claim.into_iter().chain(new_claim));
        Ok(old != new)
    }

    /// `None` removes it.
    pub fn set_source(&self, kind: FactKind, key: &str, source: Option<StoredSource>) {
        let Some(table) = self.sources(kind) else { return };
        let new = source.map(Arc::new);
        let old = table.set(key.into(), new.clone());
        for (source, step) in [(new, 1), (old, -1)] {
            for fault in source.iter().flat_map(|source| source.reported_faults()) {
                let count = self.fault_counts.read().get(&(kind, fault.rule)).copied().unwrap_or_default();
                self.fault_counts.set((kind, fault.rule), Some(count.saturating_add_signed(step)));
            }
        }
    }

    fn sources(&self, kind: FactKind) -> Option<&Table<Key, Arc<StoredSource>>> {
        match kind {
            FactKind::ScaleSet => Some(&self.scale_sets),
            FactKind::Workspace => Some(&self.workspaces),
            FactKind::Template => Some(&self.templates),
            FactKind::Class | FactKind::Driver | FactKind::Claim | FactKind::Volume | FactKind::Namespace => None,
        }
    }

    /// The keys of a kind that `is_wanted` picks. Only that kind's own writer would have to wait for this.
    pub fn keys(&self, kind: FactKind, is_wanted: impl Fn(&str) -> bool) -> Vec<Key> {
        on_table!(self, kind, read().keys().filter(|key| is_wanted(key)).cloned().collect())
    }

    pub fn count(&self, kind: FactKind) -> usize {
        on_table!(self, kind, read().len())
    }

    /// The reported faults of all stored sources, by rule.
    pub fn fault_counts(&self) -> BTreeMap<&'static str, usize> {
        let mut counts = BTreeMap::new();
        for ((_, rule), count) in self.fault_counts.read().iter() {
            *counts.entry(*rule).or_default() += count;
        }
        counts
    }
}

/// Returns whether the entry changed.
fn replace<V: Clone + PartialEq>(table: &Table<Key, V>, key: &str, value: Option<V>) -> bool {
    table.set(key.into(), value.clone()) != value
}

impl Topic {
    pub fn of(kind: FactKind, key: &str) -> Self {
        Self(digest((kind, key)))
    }

    fn default_class() -> Self {
        Self::of(FactKind::Class, "")
    }
}

impl Namespace {
    fn read(object: &Value) -> Self {
        Self {
            is_restricted: text_at(object, "/metadata/labels/pod-security.kubernetes.io~1enforce") == "restricted",
            is_openshift: !text_at(object, "/metadata/annotations/openshift.io~1sa.scc.uid-range").is_empty(),
        }
    }
}

pub fn scoped(namespace: &str, name: &str) -> Key {
    [namespace, "/", name].concat().into()
}

/// Stands for a value that is only ever compared. It is the same in every replica.
pub fn digest(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
