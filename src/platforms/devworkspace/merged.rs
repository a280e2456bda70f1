//! Overrides, merged into what the operator builds.

use serde_json::Value;

use super::overrides::Override;
use super::workspace::Workspace;
use crate::k8s::merge::{MergeError, apply, merge};
use crate::k8s::merging::Merging;

impl<'a> Workspace<'a> {
    /// The built-in pod template with every override applied; `None` if there is none, or one does not merge.
    pub fn merged_pod(&self) -> Option<&Value> {
        let merged = || self.pod_overrides().next().and_then(|_| self.merge_pod().ok());
        self.merged_pod.get_or_init(merged).as_ref()
    }

    pub fn merge_pod(&self) -> Result<Value, (&Override<'a>, MergeError)> {
        let mut pod = Merging::Plain(self.builtin_pod());
        for patch in self.pod_overrides() {
            apply(&mut pod, patch.value).map_err(|error| (patch, error))?;
        }
        Ok(pod.finish())
    }

    pub fn merge_container<'p>(&self, patch: &'p Override) -> &'p Result<Value, MergeError> {
        patch.merged_container.get_or_init(|| merge(self.builtin_container(patch), patch.value))
    }
}
