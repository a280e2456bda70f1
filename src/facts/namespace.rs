//! What is kept of a namespace.

use serde_json::Value;

use crate::k8s::json::text_at;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Namespace {
    /// Pod Security refuses a container that runs as root.
    pub is_restricted: bool,
    /// OpenShift assigns the uid and fsGroup when it admits a pod, and refuses root.
    pub is_openshift: bool,
}

impl Namespace {
    pub fn read(object: &Value) -> Self {
        Self {
            is_restricted: text_at(object, "/metadata/labels/pod-security.kubernetes.io~1enforce") == "restricted",
            is_openshift: !text_at(object, "/metadata/annotations/openshift.io~1sa.scc.uid-range").is_empty(),
        }
    }
}
