//! The kinds of object that are kept as facts.

use serde_json::Value;

use crate::k8s::json::text_at;
use crate::k8s::object::Kind;

#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub enum FactKind {
    Class,
    Driver,
    Claim,
    Volume,
    Namespace,
    ScaleSet,
    Workspace,
    Template,
}

impl FactKind {
    /// Sources come last, since they are judged by the others.
    pub const ALL: [Self; 8] = [
        Self::Class,
        Self::Driver,
        Self::Claim,
        Self::Volume,
        Self::Namespace,
        Self::ScaleSet,
        Self::Workspace,
        Self::Template,
    ];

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
            Self::Template => judged(Kind::DevWorkspaceTemplate),
        }
    }

    pub fn of(object: &Value) -> Option<Self> {
        let names = (text_at(object, "/apiVersion"), text_at(object, "/kind"));
        Self::ALL.into_iter().find(|kind| (kind.names().0, kind.names().1) == names)
    }

    /// The kind under which it is judged, if pods are made from it.
    pub fn as_source(self) -> Option<Kind> {
        match self {
            Self::ScaleSet => Some(Kind::AutoscalingRunnerSet),
            Self::Workspace => Some(Kind::DevWorkspace),
            Self::Template => Some(Kind::DevWorkspaceTemplate),
            Self::Class | Self::Driver | Self::Claim | Self::Volume | Self::Namespace => None,
        }
    }

    pub fn plural(self) -> &'static str {
        self.names().2
    }

    pub fn is_namespaced(self) -> bool {
        self == Self::Claim || self.as_source().is_some()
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
            Self::Workspace => "missing-annotations and builtin-mount-override, for what a workspace asks of its pod",
            Self::Template => "builtin-mount-override, for what a workspace imports",
        }
    }
}
