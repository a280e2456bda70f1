//! What the cluster holds, trimmed to the fields that rules read.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;

use super::annotations;
use super::json::{field, scalar_text, text_at};
use super::object::{Kind, Unreadable, view};
use super::storage::objects::{Claim, Class, FsGroupPolicy, PersistentVolume};
use super::subject::Origin;

/// Longer annotations are not kept for `inherit`: Che stores whole devfiles in some.
const MAX_INHERITED_BYTES: usize = 4096;

/// How a note says that an object is not among the facts.
pub const NOT_FOUND: &str = "was not found";

#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub enum FactKind {
    Class,
    Driver,
    Claim,
    Volume,
    Namespace,
    ScaleSet,
    Workspace,
}

impl FactKind {
    pub const ALL: [Self; 7] =
        [Self::Class, Self::Driver, Self::Claim, Self::Volume, Self::Namespace, Self::ScaleSet, Self::Workspace];

    /// Its `apiVersion`, kind and plural.
    pub fn names(self) -> (&'static str, &'static str, &'static str) {
        let judged = |kind: Kind| (kind.api_version(), kind.name(), kind.plural());
        match self {
            Self::Class => ("storage.k8s.io/v1", "StorageClass", "storageclasses"),
            Self::Driver => ("storage.k8s.io/v1", "CSIDriver", "csidrivers"),
            Self::Claim => ("v1", "PersistentVolumeClaim", "persistentvolumeclaims"),
            Self::Volume => ("v1", "PersistentVolume", "persistentvolumes"),
            Self::Namespace => ("v1", "Namespace", "namespaces"),
            Self::ScaleSet => judged(Kind::AutoscalingRunnerSet),
            Self::Workspace => judged(Kind::DevWorkspace),
        }
    }

    pub fn of(object: &Value) -> Option<Self> {
        let names = (text_at(object, "/apiVersion"), text_at(object, "/kind"));
        Self::ALL.into_iter().find(|kind| (kind.names().0, kind.names().1) == names)
    }

    pub fn plural(self) -> &'static str {
        self.names().2
    }

    pub fn is_namespaced(self) -> bool {
        matches!(self, Self::Claim | Self::ScaleSet | Self::Workspace)
    }

    /// What cannot be done without it.
    pub fn needed_for(self) -> &'static str {
        match self {
            Self::Class | Self::Claim | Self::Volume => {
                "storage-uid-gid, storage-invalid-options, rwx-unsupported, fsgroup-missing and fsgroup-ignored on claims"
            }
            Self::Driver => "the live fsGroupPolicy in fsgroup-missing and fsgroup-ignored",
            Self::Namespace => "the repair of fsgroup-ignored",
            Self::ScaleSet => "missing-annotations and builtin-mount-override, for what a scale set asks of its pods",
            Self::Workspace => "missing-annotations, for what pods inherit from a workspace",
        }
    }
}

pub type Key = Box<str>;
pub type StringPairs = Box<[(Box<str>, Box<str>)]>;

#[derive(Debug)]
pub struct Namespace {
    /// Pod Security refuses a container that runs as root.
    pub is_restricted: bool,
    /// OpenShift assigns the uid and fsGroup when it admits a pod, and refuses root.
    pub is_openshift: bool,
}

/// A scale set or a workspace.
#[derive(Debug)]
pub struct Owner {
    pub uid: Box<str>,
    pub annotations: StringPairs,
    pub listener_annotations: StringPairs,
    pub has_one_runner: bool,
}

#[derive(Debug, Default)]
pub struct Facts {
    pub classes: HashMap<Key, Class>,
    pub drivers: HashMap<Key, FsGroupPolicy>,
    claims: HashMap<Key, Claim>,
    pub volumes: HashMap<Key, Box<PersistentVolume>>,
    pub namespaces: HashMap<Key, Namespace>,
    scale_sets: HashMap<Key, Owner>,
    workspaces: HashMap<Key, Owner>,
    /// They come from a cluster, so an object that is missing here may exist all the same.
    pub is_live: bool,
}

/// Runs the same expression on the table of a kind, whatever its type.
macro_rules! on_table {
    ($facts:ident, $kind:expr, $($call:tt)+) => {
        match $kind {
            FactKind::Class => { $facts.classes.$($call)+; }
            FactKind::Driver => { $facts.drivers.$($call)+; }
            FactKind::Claim => { $facts.claims.$($call)+; }
            FactKind::Volume => { $facts.volumes.$($call)+; }
            FactKind::Namespace => { $facts.namespaces.$($call)+; }
            FactKind::ScaleSet => { $facts.scale_sets.$($call)+; }
            FactKind::Workspace => { $facts.workspaces.$($call)+; }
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

    pub fn insert(&mut self, kind: FactKind, key: Key, object: &Value) -> Result<(), Unreadable> {
        match kind {
            FactKind::Class => drop(self.classes.insert(key, Class::read(object)?)),
            FactKind::Driver => drop(self.drivers.insert(key, FsGroupPolicy::read(object))),
            FactKind::Claim => drop(self.claims.insert(key, Claim::new(&view(object)?))),
            FactKind::Volume => drop(self.volumes.insert(key, Box::new(PersistentVolume::read(object)?))),
            FactKind::Namespace => drop(self.namespaces.insert(key, Namespace::read(object))),
            FactKind::ScaleSet => drop(self.scale_sets.insert(key, Owner::read(object))),
            FactKind::Workspace => drop(self.workspaces.insert(key, Owner::read(object))),
        }
        Ok(())
    }

    pub fn remove(&mut self, kind: FactKind, key: &str) {
        on_table!(self, kind, remove(key));
    }

    /// Ends a relist. Entries are replaced in place while it runs, so two copies of a table never exist.
    pub fn keep_only(&mut self, kind: FactKind, listed: &BTreeSet<Key>) {
        on_table!(self, kind, retain(|key, _| listed.contains(key)));
    }

    pub fn count(&self, kind: FactKind) -> usize {
        match kind {
            FactKind::Class => self.classes.len(),
            FactKind::Driver => self.drivers.len(),
            FactKind::Claim => self.claims.len(),
            FactKind::Volume => self.volumes.len(),
            FactKind::Namespace => self.namespaces.len(),
            FactKind::ScaleSet => self.scale_sets.len(),
            FactKind::Workspace => self.workspaces.len(),
        }
    }

    pub fn claim(&self, namespace: &str, name: &str) -> Option<&Claim> {
        self.claims.get(&scoped(namespace, name))
    }

    pub fn owner(&self, origin: Origin) -> Option<&Owner> {
        let table = if origin.kind == Kind::DevWorkspace { &self.workspaces } else { &self.scale_sets };
        table.get(&scoped(origin.namespace, origin.name))
    }

    /// The newest of those marked default, and of equals the first by name.
    pub fn default_class(&self) -> Option<(&str, &Class)> {
        let defaults = self.classes.iter().filter(|(_, class)| class.is_default);
        // A manifest with no timestamp is yet to be created, and so the newest.
        let age = |class: &Class| (class.created.is_empty(), class.created.clone());
        defaults.max_by(|a, b| age(a.1).cmp(&age(b.1)).then(b.0.cmp(a.0))).map(|(name, class)| (&**name, class))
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

impl Owner {
    fn read(object: &Value) -> Self {
        let pairs = |pointer: &str, keep: fn(&str, &str) -> bool| {
            let all = object.pointer(pointer).and_then(Value::as_object).into_iter().flatten();
            all.filter_map(|(key, value)| Some((key.as_str().into(), scalar_text(value)?.into())))
                .filter(|(key, value): &(Box<str>, Box<str>)| annotations::check_key(key).is_ok() && keep(key, value))
                .collect()
        };
        Self {
            uid: text_at(object, "/metadata/uid").into(),
            annotations: pairs("/metadata/annotations", |key, value| {
                value.len() <= MAX_INHERITED_BYTES && !annotations::is_bookkeeping(key)
            }),
            listener_annotations: pairs("/spec/listenerTemplate/metadata/annotations", |_, _| true),
            has_one_runner: matches!(field(field(object, "spec"), "maxRunners").as_u64(), Some(0 | 1)),
        }
    }
}

fn scoped(namespace: &str, name: &str) -> Key {
    [namespace, "/", name].concat().into()
}
