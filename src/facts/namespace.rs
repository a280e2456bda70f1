//! What is kept of a namespace.

use serde_json::Value;

use crate::k8s::json::text_at;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Namespace {
    /// Pod Security refuses a container that runs as root.
    pub is_restricted: bool,
    /// OpenShift assigns the uid and fsGroup when it admits a pod, and refuses root.
    pub is_openshift: bool,
    /// The start of its range on OpenShift, which is what a pod is given.
    pub first_uid: Option<i64>,
}

impl Namespace {
    pub fn read(object: &Value) -> Self {
        let range = text_at(object, "/metadata/annotations/openshift.io~1sa.scc.uid-range");
        Self {
            is_restricted: text_at(object, "/metadata/labels/pod-security.kubernetes.io~1enforce") == "restricted",
            is_openshift: !range.is_empty(),
            first_uid: range.split(['/', '-']).next().and_then(|uid| uid.parse().ok()),
        }
    }
}
