//! An update of a source object. Controllers write to these too, and must never be refused or second-guessed.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde::Deserialize;
use serde_json::Value;

use super::{Finding, Request, Verdict};
use crate::model::object::{Kind, Object};
use crate::model::subject::Subject;
use crate::model::workspace::{CREATOR_LABEL, RESTRICTED_ACCESS};
use crate::rules::Action;

/// What decides whether an update may be patched. It is small, so that two large specs are never read at once.
pub struct Revision {
    is_started: bool,
    /// Of a workspace's overrides, or a scale set's templates.
    fingerprint: u64,
}

#[derive(Default, Deserialize, Hash)]
#[serde(default, rename_all = "camelCase")]
struct Templates {
    template: Value,
    listener_template: Value,
}

impl Revision {
    pub fn of(subject: &Subject, object: &Object) -> Self {
        let mut hasher = DefaultHasher::new();
        match &subject.workspace {
            Some(workspace) => workspace.overrides.iter().for_each(|patch| patch.value.hash(&mut hasher)),
            None => object.read_spec::<Templates>().ok().hash(&mut hasher),
        }
        Self {
            is_started: subject.workspace.as_ref().is_some_and(|workspace| workspace.is_started()),
            fingerprint: hasher.finish(),
        }
    }

    /// On a start, or when what we repair has changed anyway; never on a stop. Any other patch would roll pods unasked.
    pub fn invites_patch(&self, old: &Self) -> bool {
        if self.is_started == old.is_started { self.fingerprint != old.fingerprint } else { self.is_started }
    }
}

/// On a restricted workspace the operator's webhook would blame our patch on the requester, and refuse it.
pub fn may_edit(request: Request, old: &Object) -> bool {
    let is_restricted = [request.object, old]
        .into_iter()
        .filter_map(|object| object.metadata.as_ref())
        .any(|metadata| metadata.annotations.get(RESTRICTED_ACCESS) == Some("true"));
    let creator = old.metadata.as_ref().and_then(|metadata| metadata.labels.get(CREATOR_LABEL));
    request.kind != Kind::DevWorkspace || !is_restricted || creator == Some(request.requester_uid)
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
