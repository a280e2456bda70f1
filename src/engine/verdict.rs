//! The engine's answer.

use json_patch::PatchOperation;

use crate::model::facts::Facts;
use crate::model::object::Kind;
use crate::model::pointer::Path;
use crate::model::subject::Subject;
use crate::rules::Action;

#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: &'static str,
    pub action: Action,
    /// The action is only reported, not taken.
    pub is_audited: bool,
    pub path: Path,
    pub message: String,
    pub fix: String,
    pub patch: Vec<PatchOperation>,
}

impl Finding {
    /// What happens to the object.
    pub fn taken(&self) -> Action {
        if self.is_audited { Action::Warn } else { self.action }
    }

    pub fn mode(&self) -> &'static str {
        if self.is_audited { "audit" } else { "enforce" }
    }

    /// What a reader must know before the message, where the finding is shown as a mere warning.
    pub fn preface(&self) -> &'static str {
        match (self.action, self.is_audited) {
            (Action::Deny, true) => "audit, would refuse: ",
            (Action::Repair, true) => "audit, would repair: ",
            (Action::Repair, false) => "repaired: ",
            (Action::Deny | Action::Warn, _) => "",
        }
    }
}

impl std::fmt::Display for Finding {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}: {}{}; {}", self.rule, self.preface(), self.message, self.fix)
    }
}

/// The scale set or workspace that a pod comes from.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Owner {
    pub kind: Kind,
    pub namespace: String,
    pub name: String,
    /// Known only if it is among the facts.
    pub uid: Option<String>,
}

impl Owner {
    pub(super) fn of(subject: &Subject, facts: &Facts) -> Option<Self> {
        let origin = subject.origin()?;
        let uid = facts.owner(origin).map(|owner| owner.uid.to_string());
        Some(Self { kind: origin.kind, namespace: origin.namespace.to_owned(), name: origin.name.to_owned(), uid })
    }
}

#[derive(Debug, Default)]
pub struct Verdict {
    pub findings: Vec<Finding>,
    /// Checks that could not be made.
    pub notes: Vec<String>,
    /// Set for a pod with findings or notes.
    pub owner: Option<Owner>,
}

impl Verdict {
    pub fn refusals(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.taken() == Action::Deny)
    }

    pub fn patch(&self) -> impl Iterator<Item = &PatchOperation> {
        self.findings.iter().filter(|finding| !finding.is_audited).flat_map(|finding| &finding.patch)
    }

    pub(super) fn extend(&mut self, other: Self) {
        self.findings.extend(other.findings);
        self.notes.extend(other.notes);
        self.owner = self.owner.take().or(other.owner);
    }
}
