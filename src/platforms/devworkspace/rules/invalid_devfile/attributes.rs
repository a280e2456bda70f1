//! The attributes that steer contributions and set variables in every container.

use ahash::HashMap;
use serde_json::Value;

use super::checks::{CONTRIBUTION_FLAG, WORKSPACE_ENV};
use super::judge::{FAILS, Judge, blamed};
use crate::k8s::json::{field, name_of, text_at};
use crate::platforms::devworkspace::flat::Layer;
use crate::platforms::devworkspace::names::{IS_CONTRIBUTION, TAKES_CONTRIBUTIONS};
use crate::platforms::devworkspace::resolved::Resolved;
use crate::rules::invalid_pod::is_placeholder;
use crate::text::quoted;

const ENV: &str = "workspaceEnv";

pub fn check(resolved: &Resolved, judge: &mut Judge) {
    check_flags(resolved, judge);
    check_env(resolved, judge);
}

fn check_flags(resolved: &Resolved, judge: &mut Judge) {
    let mut first_host: Option<(&str, bool)> = None;
    for (component, entry) in resolved.containers() {
        let (name, is_own) = (component.name, entry.first.is_own() && !component.is_patch_alone);
        for key in [IS_CONTRIBUTION, TAKES_CONTRIBUTIONS] {
            let Some(flag) = component.attribute(key) else { continue };
            let name = quoted(name);
            // The webhook reads a workspace's own hosts. The rest is read with the merge, which may not take place.
            let is_admitted = is_own && key == TAKES_CONTRIBUTIONS;
            let is_merged = !resolved.has_undefined_variable;
            if flag.flag().is_none() && !flag.value.is_null() && !is_placeholder(flag.text()) {
                let message = format!("{key} of {name} is neither true nor false, {FAILS}");
                judge
                    .patchable(CONTRIBUTION_FLAG, &flag, message)
                    .about(&name)
                    .fix("write true or false")
                    .sure_if(is_admitted || is_merged);
            }
            if key != TAKES_CONTRIBUTIONS || flag.flag() != Some(true) || component.is_contribution() {
                continue;
            }
            let Some((first, is_first_own)) = first_host else {
                first_host = Some((component.name, is_own));
                continue;
            };
            let message = format!("both {} and {name} have {key}, {FAILS}", quoted(first));
            judge
                .patchable(CONTRIBUTION_FLAG, &flag, message)
                .about(&name)
                .fix("keep it on the one container that the editor runs in")
                .sure_if((is_admitted && is_first_own) || is_merged);
        }
    }
}

fn check_env(resolved: &Resolved, judge: &mut Judge) {
    let mut seen: HashMap<&str, (&str, Layer)> = HashMap::default();
    // A contribution's list takes the place of its host's.
    let components = || resolved.flat.components.iter();
    let is_replaced = components().any(|component| component.is_contribution() && component.attribute(ENV).is_some());
    let of_components = components().filter(|_| !is_replaced).filter_map(|component| component.attribute(ENV));
    for list in resolved.flat.attribute(ENV).into_iter().chain(of_components).filter(|list| !list.value.is_null()) {
        let Some(variables) = list.value.as_array().filter(|variables| variables.iter().all(is_variable)) else {
            let message = format!("{ENV} is not a list of names and values that are strings, {FAILS}");
            judge
                .patchable(WORKSPACE_ENV, &list, message)
                .fix("write [{name: NAME, value: \"text\"}], with each value in quotes");
            continue;
        };
        for (name, value) in variables.iter().map(|variable| (name_of(variable), text_at(variable, "/value"))) {
            let (first, earlier) = seen.entry(name).or_insert_with(|| (value, list.clone()));
            if *first != value {
                let message = format!("{ENV} gives {} two values, {FAILS}", quoted(name));
                judge
                    .patchable(WORKSPACE_ENV, blamed(earlier, &list), message)
                    .about(name)
                    .fix("set it once; a container's env can differ");
            }
        }
    }
}

fn is_variable(entry: &Value) -> bool {
    let is_text = |key: &&str| matches!(field(entry, key), Value::String(_) | Value::Null);
    entry.is_object() && ["name", "value"].iter().all(is_text)
}
