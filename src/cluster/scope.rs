//! The namespaces that the registrations cover. The watches see the others too, and must say nothing there.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;
use kube::core::{Selector, SelectorExt};
use serde::Deserialize;
use serde_json::Value;

use crate::k8s::json::field;

pub struct Scope {
    selector: Selector,
    left_out: Mutex<HashSet<Box<str>>>,
}

/// A label selector, written as in a registration.
pub fn parse_selector(json: &str) -> Result<Selector, String> {
    let selector: LabelSelector =
        serde_json::from_str(json).map_err(|error| format!("it is no selector in JSON: {error}"))?;
    Selector::try_from(selector).map_err(|error| error.to_string())
}

impl Scope {
    pub fn new(selector: Selector) -> Self {
        Self { selector, left_out: Mutex::default() }
    }

    fn left_out(&self) -> MutexGuard<'_, HashSet<Box<str>>> {
        self.left_out.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// One that has not been seen counts as covered.
    pub fn covers(&self, namespace: &str) -> bool {
        !self.left_out().contains(namespace)
    }

    /// Returns whether that changed what [`Self::covers`] says of it.
    pub fn note(&self, name: &str, namespace: &Value) -> bool {
        let labels = BTreeMap::deserialize(field(field(namespace, "metadata"), "labels")).unwrap_or_default();
        if self.selector.matches(&labels) { self.left_out().remove(name) } else { self.left_out().insert(name.into()) }
    }

    pub fn forget(&self, name: &str) {
        self.left_out().remove(name);
    }
}
