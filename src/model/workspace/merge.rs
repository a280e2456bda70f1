//! Kubernetes' strategic merge patch, for pod templates and containers. No Rust crate implements it.
//!
//! The order of a merged list is not reproduced, since no rule depends on it.

use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value};

use crate::model::text::quoted;

pub const PATCH: &str = "$patch";
pub const RETAIN_KEYS: &str = "$retainKeys";
pub const DELETE_FROM_LIST: &str = "$deleteFromPrimitiveList/";
const SET_ORDER: &str = "$setElementOrder/";

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct MergeError(String);

type Fields = Map<String, Value>;

/// The field by which a list's entries are matched. Any other list is replaced whole.
pub fn merge_key(list: &str) -> Option<&'static str> {
    Some(match list {
        "volumes"
        | "containers"
        | "initContainers"
        | "ephemeralContainers"
        | "env"
        | "imagePullSecrets"
        | "resourceClaims"
        | "schedulingGates" => "name",
        "volumeMounts" => "mountPath",
        "volumeDevices" => "devicePath",
        "ports" => "containerPort",
        "hostAliases" => "ip",
        "topologySpreadConstraints" => "topologyKey",
        "ownerReferences" => "uid",
        _ => return None,
    })
}

pub fn is_directive(key: &str) -> bool {
    key == PATCH || key == RETAIN_KEYS || key.starts_with(SET_ORDER) || key.starts_with(DELETE_FROM_LIST)
}

pub fn merge(base: &mut Value, patch: &Value) -> Result<(), MergeError> {
    match (base, patch) {
        (Value::Object(base), Value::Object(patch)) => merge_map(base, patch),
        _ => Err(MergeError("it is not a map".to_owned())),
    }
}

fn merge_map(base: &mut Fields, patch: &Fields) -> Result<(), MergeError> {
    if let Some(directive) = patch.get(PATCH) {
        *base = match directive.as_str() {
            Some("replace") => {
                patch.iter().filter(|(key, _)| *key != PATCH).map(|(k, v)| (k.clone(), v.clone())).collect()
            }
            Some("delete") => Fields::new(),
            _ => return Err(unknown_directive(directive)),
        };
        return Ok(());
    }
    retain_keys(base, patch)?;
    for (key, value) in patch.iter().filter(|(key, _)| *key != RETAIN_KEYS) {
        if let Some(list) = key.strip_prefix(SET_ORDER) {
            check_order(list, value, patch)?;
            continue;
        }
        let deletion = key.strip_prefix(DELETE_FROM_LIST);
        let key = deletion.unwrap_or(key);
        match (base.get_mut(key), value) {
            (_, Value::Null) => drop(base.swap_remove(key)),
            (Some(Value::Object(base)), Value::Object(patch)) => merge_map(base, patch)?,
            (Some(Value::Array(base)), Value::Array(patch)) => match merge_key(key) {
                Some(merge_key) => merge_list(base, patch, key, merge_key)?,
                None => base.clone_from(patch),
            },
            _ if deletion.is_some() => {}
            _ => match as_new(value) {
                Some(value) => drop(base.insert(key.to_owned(), value)),
                None => drop(base.swap_remove(key)),
            },
        }
    }
    Ok(())
}

fn retain_keys(base: &mut Fields, patch: &Fields) -> Result<(), MergeError> {
    let Some(listed) = patch.get(RETAIN_KEYS) else { return Ok(()) };
    let listed = listed.as_array().ok_or_else(|| MergeError(format!("{RETAIN_KEYS} is not a list")))?;
    let listed: HashSet<&str> = listed.iter().filter_map(Value::as_str).collect();
    match patch.iter().find(|(key, value)| !value.is_null() && !is_directive(key) && !listed.contains(key.as_str())) {
        Some((key, _)) => return Err(MergeError(format!("{RETAIN_KEYS} does not list {}", quoted(key)))),
        None => base.retain(|key, _| listed.contains(key.as_str())),
    }
    Ok(())
}

/// The patch's own entries must all be in the order list, and in its order.
fn check_order(list: &str, order: &Value, patch: &Fields) -> Result<(), MergeError> {
    let fault = |cause: &str| MergeError(format!("{} {cause}", quoted(&[SET_ORDER, list].concat())));
    let order = order.as_array().ok_or_else(|| fault("is not a list"))?;
    let (Some(key), Some(Value::Array(entries))) = (merge_key(list), patch.get(list)) else { return Ok(()) };
    let mut ordered = order.iter().map(|entry| entry.get(key));
    let mut kept = entries.iter().filter(|entry| entry.get(PATCH).is_none());
    if order.is_empty() || kept.all(|entry| ordered.any(|next| next == entry.get(key))) {
        return Ok(());
    }
    Err(fault("does not match the list's entries"))
}

fn merge_list(base: &mut Vec<Value>, patch: &[Value], list: &str, key: &str) -> Result<(), MergeError> {
    let identity = |entry: &Value| entry.get(key).map(Value::to_string);
    let required =
        |entry: &Value| identity(entry).ok_or_else(|| MergeError(format!("an entry of {list} has no {key}")));
    let (mut plain, mut deleted, mut is_replaced) = (Vec::new(), HashSet::new(), false);
    for entry in patch {
        match entry.get(PATCH) {
            None if entry.is_object() => plain.push(entry),
            None => return Err(MergeError(format!("an entry of {list} is not a map"))),
            Some(directive) if directive == "delete" => drop(deleted.insert(required(entry)?)),
            Some(directive) if directive == "replace" => is_replaced = true,
            Some(directive) => return Err(unknown_directive(directive)),
        }
    }
    if is_replaced {
        *base = plain.into_iter().cloned().collect();
        return Ok(());
    }
    base.retain(|entry| identity(entry).is_none_or(|identity| !deleted.contains(&identity)));
    let mut indexes: HashMap<String, usize> =
        base.iter().enumerate().rev().filter_map(|(index, entry)| Some((identity(entry)?, index))).collect();
    for entry in plain {
        let index = *indexes.entry(required(entry)?).or_insert(base.len());
        match base.get_mut(index) {
            Some(existing) => merge(existing, entry)?,
            // A new entry is taken as it is, with its nulls and directives.
            None => base.push(entry.clone()),
        }
    }
    Ok(())
}

/// A value for a key that the base lacks loses its nulls, and every map that holds `$patch`.
fn as_new(value: &Value) -> Option<Value> {
    Some(match value {
        Value::Object(fields) if fields.contains_key(PATCH) => return None,
        Value::Object(fields) => {
            let kept = fields.iter().filter(|(_, value)| !value.is_null());
            kept.filter_map(|(key, value)| Some((key.clone(), as_new(value)?))).collect()
        }
        Value::Array(entries) => entries.iter().filter_map(as_new).collect(),
        scalar => scalar.clone(),
    })
}

fn unknown_directive(directive: &Value) -> MergeError {
    MergeError(format!(
        "{PATCH} is {}, but must be delete or replace",
        quoted(directive.as_str().unwrap_or("no string"))
    ))
}
