//! An update of a source object. Controllers write to these too, and must never be refused or second-guessed.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;

use super::{Engine, Phase, Request, Verdict};
use crate::model::object::Object;
use crate::model::subject::{Spec, Subject};
use crate::model::workspace::{CREATOR_LABEL, RESTRICTED_ACCESS, Workspace};
use crate::rules::Action;

pub struct Update {
    pub may_patch: bool,
    /// How often each fault stood in the stored object; `None` if no fault can count as new.
    old_faults: Option<HashMap<(&'static str, String), usize>>,
}

impl Update {
    pub fn new(engine: &Engine, phase: Phase, subject: &Subject, request: Request, old: &Object) -> Self {
        let spec = Spec::read(request.kind, old).ok();
        let Some(stored) = spec.as_ref().and_then(|spec| Subject::new(request.kind, request.namespace, old, spec))
        else {
            return Self { may_patch: true, old_faults: None };
        };
        let may_patch = match (&subject.workspace, &stored.workspace) {
            (Some(new), Some(old)) => asks_for_patch(new, old) && may_edit(subject, &stored, request.requester_uid),
            // A changed template rolls the runners anyway; a patch at any other time would roll them unasked.
            _ => templates(request.object) != templates(old),
        };
        let old_faults = (phase == Phase::Validate).then(|| {
            let mut verdict = Verdict::default();
            engine.validate(&stored, may_patch, &mut verdict);
            let mut counts = HashMap::new();
            for finding in verdict.findings.into_iter().filter(|finding| finding.action == Action::Deny) {
                *counts.entry((finding.rule, finding.message)).or_default() += 1;
            }
            counts
        });
        Self { may_patch, old_faults }
    }

    /// Only a new fault is refused; an old one is a warning.
    pub fn excuse_old_faults(&mut self, verdict: &mut Verdict) {
        for finding in verdict.findings.iter_mut().filter(|finding| finding.action == Action::Deny) {
            if let Some(counts) = &mut self.old_faults {
                match counts.get_mut(&(finding.rule, finding.message.clone())) {
                    Some(count @ 1..) => *count -= 1,
                    _ => continue,
                }
            }
            finding.action = Action::Warn;
        }
    }
}

/// On a start, or when an override changed. Never on a stop.
fn asks_for_patch(new: &Workspace, old: &Workspace) -> bool {
    match (old.is_started(), new.is_started()) {
        (false, true) => true,
        (true, false) => false,
        _ => !new.overrides.iter().map(|patch| patch.value).eq(old.overrides.iter().map(|patch| patch.value)),
    }
}

/// On a restricted workspace the operator's webhook would blame our patch on the requester, and refuse it.
fn may_edit(new: &Subject, old: &Subject, requester_uid: &str) -> bool {
    let is_restricted =
        [new, old].iter().any(|subject| subject.metadata.annotations.get(RESTRICTED_ACCESS) == Some("true"));
    !is_restricted || old.metadata.labels.get(CREATOR_LABEL) == Some(requester_uid)
}

#[derive(Default, Deserialize, PartialEq)]
#[serde(default, rename_all = "camelCase")]
struct Templates {
    template: Value,
    listener_template: Value,
}

fn templates(scale_set: &Object) -> Option<Templates> {
    scale_set.read_spec().ok()
}
