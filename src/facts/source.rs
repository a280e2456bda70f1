//! What is kept of a stored scale set, workspace or workspace template.

use serde_json::Value;

use super::StringPairs;
use crate::k8s::annotations;
use crate::k8s::json::{field, scalar_text, text_at};
use crate::k8s::object::Kind;
use crate::platforms::devworkspace::workspace::Workspace;

/// Longer annotations are not kept for `inherit`: Che stores whole devfiles in some.
const MAX_INHERITED_BYTES: usize = 4096;

#[derive(Debug, Default)]
pub struct StoredSource {
    pub uid: Box<str>,
    /// Only those that some pod inherits.
    pub annotations: StringPairs,
    pub listener_annotations: StringPairs,
    pub has_one_runner: bool,
    /// The templates that it imports from the cluster, as `name` or `namespace/name`.
    pub imports: Box<[Box<str>]>,
    /// It imports something by `uri` or `id`, which only the operator sees.
    pub has_remote_imports: bool,
    /// `None` if it could not be judged, so that it may have any.
    pub faults: Option<Box<[Fault]>>,
}

/// What identifies a finding on a stored source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fault {
    pub rule: &'static str,
    /// The same fault has the same id on the source's pods.
    pub id: u64,
    /// One that is exempt or mended is not reported, but pods may still have it.
    pub is_reported: bool,
}

impl StoredSource {
    /// With no faults.
    pub fn read(kind: Kind, object: &Value, is_inherited: impl Fn(&str) -> bool) -> Self {
        let spec = field(object, "spec");
        let listener = field(spec, "listenerTemplate");
        let (mut imports, mut has_remote_imports) = (Vec::new(), false);
        if kind != Kind::AutoscalingRunnerSet {
            for (namespace, name) in Workspace::new(kind, spec).import_names() {
                match (namespace, name) {
                    (_, "") => has_remote_imports = true,
                    ("", _) => imports.push(name.into()),
                    _ => imports.push(super::scoped(namespace, name)),
                }
            }
        }
        Self {
            uid: text_at(object, "/metadata/uid").into(),
            annotations: annotations_of(object, |key, value| {
                is_inherited(key) && value.len() <= MAX_INHERITED_BYTES && !annotations::is_bookkeeping(key)
            }),
            listener_annotations: annotations_of(listener, |_, _| true),
            has_one_runner: matches!(field(spec, "maxRunners").as_u64(), Some(0 | 1)),
            imports: imports.into(),
            has_remote_imports,
            faults: Some(Box::default()),
        }
    }

    /// Nothing is known of it but that it exists.
    pub fn unknown(object: &Value) -> Self {
        Self { uid: text_at(object, "/metadata/uid").into(), ..Self::default() }
    }

    pub fn may_have(&self, fault: u64) -> bool {
        self.faults.as_ref().is_none_or(|faults| faults.iter().any(|known| known.id == fault))
    }

    pub fn reported_faults(&self) -> impl Iterator<Item = &Fault> {
        self.faults.iter().flatten().filter(|fault| fault.is_reported)
    }
}

fn annotations_of(object: &Value, keeps: impl Fn(&str, &str) -> bool) -> StringPairs {
    let mut kept = Vec::new();
    for (key, value) in field(field(object, "metadata"), "annotations").as_object().into_iter().flatten() {
        if let Some(value) = scalar_text(value).filter(|value| keeps(key, value) && annotations::check_key(key).is_ok())
        {
            kept.push((key.as_str().into(), value.into()));
        }
    }
    kept.into()
}
