//! The pod that a controller will make of a source.

use serde_json::Value;

use crate::facts::storage::Claim;
use crate::finding::origin::Origins;
use crate::k8s::json::object;

pub struct Prediction {
    /// Before the API server fills in its defaults.
    pub pod: Value,
    pub origins: Origins,
    /// Nothing unseen adds to it, so what it lacks the real pod lacks too.
    pub is_complete: bool,
    /// Its source never has two such pods at once.
    pub is_only_one: bool,
    /// It runs in the namespace of its source, so what it names is looked for there.
    pub is_beside_source: bool,
    /// How many of its first init containers are wholly the controller's, so that no author can make them invalid.
    pub stock_containers: usize,
    /// The pod that makes this one, where no controller does.
    pub maker: Option<Value>,
    pub claims: Claims,
}

/// What a platform knows of a pod's claims beyond the facts.
#[derive(Default)]
pub struct Claims {
    /// One that its controller has yet to make, with its name.
    pub planned: Option<(String, Claim)>,
    pub rivals: Vec<Rival>,
}

/// Another source's pod that mounts one of this pod's claims while both run.
pub struct Rival {
    pub claim: String,
    /// Such as `workspace "blog"`.
    pub user: String,
    pub cure: &'static str,
}

pub fn pod_of(metadata: Value, spec: Value) -> Value {
    object([("apiVersion", "v1".into()), ("kind", "Pod".into()), ("metadata", metadata), ("spec", spec)])
}
