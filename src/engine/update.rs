//! An update of a source. Controllers write to these too, and must never be refused or second-guessed.

use std::cell::OnceCell;
use std::collections::HashMap;

use json_patch::PatchOperation;
use serde_json::Value;

use super::{Finding, Request, Verdict};
use crate::k8s::json::{field, scalar_text};
use crate::k8s::object::{Kind, Metadata, Object};
use crate::k8s::pointer::Pointer;
use crate::k8s::quantity::approximate;
use crate::platforms::devworkspace::workspace::{CREATOR_LABEL, RESTRICTED_ACCESS};
use crate::rules::{Action, Observation};

/// The annotations that ARC and the DevWorkspace Operator write on a source.
const OPERATORS_ANNOTATIONS: [&str; 3] = ["actions.github.com/", "runner-scale-set-id", "controller.devfile.io/"];

/// Decides which repairs an update gets.
pub struct Update<'a> {
    request: Request<'a>,
    old: &'a Object<'a>,
    /// Most updates need no repair, and so no comparison.
    comparison: OnceCell<Comparison>,
}

struct Comparison {
    old_spec: Value,
    /// The keys of the spec whose values the request changes.
    changed: Vec<String>,
    is_stop: bool,
}

impl<'a> Update<'a> {
    pub fn new(request: Request<'a>, old: &'a Object<'a>) -> Self {
        Self { request, old, comparison: OnceCell::new() }
    }

    pub fn allows(&self, repair: &Observation) -> bool {
        let Comparison { old_spec, changed, is_stop } = self.comparison.get_or_init(|| self.compare());
        // A manifest that is applied again lacks the repairs that it got before. With them, nothing changes.
        if is_stored_in(old_spec, &repair.patch) {
            return true;
        }
        if *is_stop || self.is_locked_to_requester() || (changed.is_empty() && self.is_bookkeeping()) {
            return false;
        }
        // Any change to a template replaces its pods, so one that works is mended only when it changes anyway.
        let part = repair.path.tokens().nth(1);
        repair.is_broken || part.is_some_and(|part| changed.iter().any(|key| *key == part.decoded()))
    }

    fn compare(&self) -> Comparison {
        let read = |object: &Object| match self.request.budget.allows_spec(object) {
            Ok(()) => object.read_spec::<Value>().unwrap_or_default(),
            Err(_) => Value::Null,
        };
        let (old_spec, new_spec) = (read(self.old), read(self.request.object));
        let keys = [&old_spec, &new_spec].into_iter().filter_map(Value::as_object).flat_map(|spec| spec.keys());
        Comparison {
            changed: keys.filter(|key| !is_alike(field(&old_spec, key), field(&new_spec, key))).cloned().collect(),
            is_stop: *field(&old_spec, "started") == true && *field(&new_spec, "started") != true,
            old_spec,
        }
    }

    /// The operator lets only its creator change a restricted workspace, and would blame our patch on the requester.
    fn is_locked_to_requester(&self) -> bool {
        let Some(old) = self.old.metadata.as_ref().filter(|_| self.request.kind == Kind::DevWorkspace) else {
            return false;
        };
        old.annotations.get(RESTRICTED_ACCESS) == Some("true")
            && old.labels.get(CREATOR_LABEL) != Some(self.request.requester.uid)
    }

    /// It changes finalizers, or an operator's own annotations.
    fn is_bookkeeping(&self) -> bool {
        self.old.metadata.as_ref().map(bookkeeping) != self.request.object.metadata.as_ref().map(bookkeeping)
    }
}

fn bookkeeping<'a>(metadata: &'a Metadata) -> Vec<(&'a str, &'a str)> {
    let mut marks: Vec<_> = metadata.finalizers.iter().map(|finalizer| ("", finalizer.as_str())).collect();
    for (key, value) in metadata.annotations.iter() {
        if OPERATORS_ANNOTATIONS.iter().any(|prefix| key.starts_with(prefix)) {
            marks.push((key, value));
        }
    }
    marks.sort_unstable();
    marks
}

/// Whether the stored spec is already as each operation would leave it.
fn is_stored_in(spec: &Value, patch: &[PatchOperation]) -> bool {
    let stored = |path: &Pointer| spec.pointer(path.strip_prefix(Pointer::from_static("/spec"))?.as_str());
    let holds = |operation: &PatchOperation| {
        let Some(parent) = operation.path().parent().and_then(stored) else { return false };
        match (operation, parent) {
            (PatchOperation::Add(add), Value::Array(entries)) => entries.contains(&add.value),
            (PatchOperation::Add(add), _) => stored(&add.path) == Some(&add.value),
            _ => stored(operation.path()).is_none(),
        }
    };
    !patch.is_empty() && patch.iter().all(holds)
}

/// Equal once a controller has decoded both: clients differ in quotes, units and the empty fields that they send.
/// Where it errs it says alike, which costs at most a repair that can wait.
fn is_alike(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Object(left_fields), Value::Object(right_fields)) => {
            left_fields.iter().all(|(key, value)| is_alike(value, field(right, key)))
                && right_fields.iter().all(|(key, value)| left_fields.contains_key(key) || is_blank(value))
        }
        (Value::Array(left), Value::Array(right)) => {
            left.len() == right.len() && left.iter().zip(right).all(|(left, right)| is_alike(left, right))
        }
        _ => match (scalar_text(left), scalar_text(right)) {
            (Some(left), Some(right)) => {
                left == right || approximate(&left).is_some_and(|size| approximate(&right) == Some(size))
            }
            _ => is_blank(left) && is_blank(right),
        },
    }
}

fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.is_empty(),
        Value::Array(entries) => entries.is_empty(),
        Value::Object(fields) => fields.values().all(is_blank),
        Value::Bool(true) | Value::Number(_) => false,
    }
}

/// Only a new fault is refused; an old one is a warning. If the stored object cannot be judged, none counts as new.
pub fn excuse_old_faults(verdict: &mut Verdict, stored: Option<&Verdict>) {
    let identity = |finding: &Finding| [finding.rule, &finding.message].concat();
    let mut old_faults: HashMap<String, usize> = HashMap::new();
    for finding in stored.iter().flat_map(|stored| &stored.findings).filter(|finding| finding.action == Action::Deny) {
        *old_faults.entry(identity(finding)).or_default() += 1;
    }
    for finding in verdict.findings.iter_mut().filter(|finding| finding.action == Action::Deny) {
        match old_faults.get_mut(&identity(finding)) {
            Some(count @ 1..) => *count -= 1,
            _ if stored.is_some() => continue,
            _ => {}
        }
        finding.action = Action::Warn;
    }
}
