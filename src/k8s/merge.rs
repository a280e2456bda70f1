//! Kubernetes' strategic merge patch, for pod templates and containers. No Rust crate implements it.
//!
//! The order of a merged list is not reproduced, since no rule depends on it.

use ahash::HashSet;
use serde_json::{Map, Value};

use super::json::{find, find_in};
use super::merging::{Merging, Slots, identity};
use crate::text::quoted;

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

/// Whether the list below `keys` surely keeps each entry that the patch does not name.
pub fn keeps_unnamed(patch: &Value, keys: &[&str]) -> bool {
    let mut holder = patch;
    for key in keys {
        let Some(fields) = holder.as_object().filter(|fields| !fields.keys().any(|key| is_directive(key))) else {
            return false;
        };
        let Some(inner) = find_in(fields, key) else { return true };
        holder = inner;
    }
    let is_plain = |entry: &Value| find(entry, PATCH).is_none();
    holder.as_array().is_some_and(|entries| !entries.is_empty() && entries.iter().all(is_plain))
}

pub fn merge(base: Value, patch: &Value) -> Result<Value, MergeError> {
    let mut merging = Merging::Plain(base);
    apply(&mut merging, patch).map(|()| merging.finish())
}

pub fn apply(base: &mut Merging, patch: &Value) -> Result<(), MergeError> {
    match (base.as_map(), patch) {
        (Some(base), Value::Object(patch)) => merge_map(base, patch),
        _ => Err(MergeError("it is not a map".to_owned())),
    }
}

fn merge_map(base: &mut Slots, patch: &Fields) -> Result<(), MergeError> {
    if let Some(directive) = find_in(patch, PATCH) {
        *base = match directive.as_str() {
            Some("replace") => patch.clone().into_iter().filter(|(key, _)| key != PATCH).collect(),
            Some("delete") => Slots::default(),
            _ => return Err(unknown_directive(directive)),
        };
        return Ok(());
    }
    retain_keys(base, patch)?;
    for (key, value) in patch.iter().filter(|(key, _)| *key != RETAIN_KEYS) {
        if let Some(list) = key.strip_prefix(SET_ORDER) {
            check_order(list, value, patch, base.get(list).is_some())?;
            continue;
        }
        let deletion = key.strip_prefix(DELETE_FROM_LIST);
        let key = deletion.unwrap_or(key);
        if value.is_null() {
            base.remove(key);
        } else if !merge_field(base.get(key), key, value)? && deletion.is_none() {
            match as_new(value) {
                Some(value) => base.set(key, value),
                None => base.remove(key),
            }
        }
    }
    Ok(())
}

/// `false` if the base has no map or list of the patch's kind to merge into.
fn merge_field(base: Option<&mut Merging>, key: &str, patch: &Value) -> Result<bool, MergeError> {
    let Some(base) = base else { return Ok(false) };
    match (patch, merge_key(key)) {
        (Value::Object(patch), _) => base.as_map().map(|base| merge_map(base, patch)),
        (Value::Array(patch), Some(by)) => base.as_list(by).map(|base| merge_list(base, patch, key, by)),
        (Value::Array(_), None) if base.is_list() => {
            *base = Merging::Plain(patch.clone());
            Some(Ok(()))
        }
        _ => None,
    }
    .transpose()
    .map(|merged| merged.is_some())
}

fn retain_keys(base: &mut Slots, patch: &Fields) -> Result<(), MergeError> {
    let Some(listed) = find_in(patch, RETAIN_KEYS) else { return Ok(()) };
    let listed = listed.as_array().ok_or_else(|| MergeError(format!("{RETAIN_KEYS} is not a list")))?;
    let listed: HashSet<&str> = listed.iter().filter_map(Value::as_str).collect();
    match patch.iter().find(|(key, value)| !value.is_null() && !is_directive(key) && !listed.contains(key.as_str())) {
        Some((key, _)) => return Err(MergeError(format!("{RETAIN_KEYS} does not list {}", quoted(key)))),
        None => base.retain(|key| listed.contains(key)),
    }
    Ok(())
}

/// The patch's own entries must all be in the order list, and in its order.
fn check_order(list: &str, order: &Value, patch: &Fields, is_in_base: bool) -> Result<(), MergeError> {
    let fault = |cause: &str| MergeError(format!("{} {cause}", quoted(&[SET_ORDER, list].concat())));
    let order = order.as_array().ok_or_else(|| fault("is not a list"))?;
    if patch.get(list).is_some_and(|entries| !entries.is_array()) {
        return Err(fault("orders something that is not a list"));
    }
    let Some(key) = merge_key(list).filter(|_| is_in_base || patch.contains_key(list)) else { return Ok(()) };
    if order.iter().any(|entry| entry.get(key).is_none()) {
        return Err(fault(&format!("has an entry with no {key}")));
    }
    let Some(Value::Array(entries)) = patch.get(list) else { return Ok(()) };
    let mut ordered = order.iter().map(|entry| entry.get(key));
    let mut kept = entries.iter().filter(|entry| entry.get(PATCH).is_none());
    if order.is_empty() || kept.all(|entry| ordered.any(|next| next == entry.get(key))) {
        return Ok(());
    }
    Err(fault("does not match the list's entries"))
}

fn merge_list(base: &mut Slots, patch: &[Value], list: &str, key: &str) -> Result<(), MergeError> {
    let keyless = || MergeError(format!("an entry of {list} has no {key}"));
    let required = |entry: &Value| Some(identity(entry, key)).filter(|id| !id.is_empty()).ok_or_else(keyless);
    let (mut plain, mut is_replaced) = (Vec::new(), false);
    for entry in patch {
        match find(entry, PATCH) {
            None if entry.is_object() => plain.push((required(entry)?, entry)),
            None => return Err(MergeError(format!("an entry of {list} is not a map"))),
            Some(directive) if directive == "delete" => base.remove(&required(entry)?),
            Some(directive) if directive == "replace" => is_replaced = true,
            Some(directive) => return Err(unknown_directive(directive)),
        }
    }
    if is_replaced {
        *base = plain.into_iter().map(|(identity, entry)| (identity, entry.clone())).collect();
        return Ok(());
    }
    for (identity, entry) in plain {
        match base.get(&identity) {
            Some(existing) => apply(existing, entry)?,
            // A new entry is taken as it is, with its nulls and directives.
            None => base.set(&identity, entry.clone()),
        }
    }
    if base.get("").is_some() { Err(keyless()) } else { Ok(()) }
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
