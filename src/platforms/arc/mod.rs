//! Actions Runner Controller: scale sets with their runners, listeners and job pods, and legacy runners.

mod layouts;
mod names;
mod pods;
mod predict;
mod rules;
mod runner;
mod scale_set;
mod source;

use serde_json::Value;

use super::platform::Platform;
use crate::k8s::json::text_at;

pub static PLATFORM: Platform = Platform {
    pods: &[&pods::RUNNER, &pods::LEGACY_RUNNER, &pods::LISTENER, &pods::JOB],
    sources: &[&source::SCALE_SET_TYPE],
    formats: &[],
    passes_over,
    values_for,
};

fn passes_over(object: &Value) -> Option<&'static str> {
    let is_legacy = text_at(object, "/apiVersion").starts_with("actions.summerwind.dev/");
    is_legacy.then_some("legacy runners are judged only as pods; run `podmend scan` on their cluster")
}

fn values_for(document: &Value) -> Option<&'static str> {
    let keys = ["githubConfigUrl", "githubConfigSecret", "containerMode", "listenerTemplate", "template"];
    keys.iter().any(|key| document.get(key).is_some()).then_some("a scale set")
}
