//! A kind, as the client addresses it.

use kube::api::{ApiResource, GroupVersionKind};

use crate::k8s::kind::Kind;

pub fn resource(kind: &Kind) -> ApiResource {
    let (group, version) = kind.group_and_version();
    ApiResource::from_gvk_with_plural(&GroupVersionKind::gvk(group, version, kind.name), kind.plural)
}
