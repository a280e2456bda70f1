//! The engine's answer.

use json_patch::PatchOperation;

use super::Mandate;
use crate::facts::{Lookup, digest};
use crate::k8s::object::Kind;
use crate::k8s::pointer::Path;
use crate::rules::subject::Subject;
use crate::rules::{Action, Observation, Rule};

#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: &'static str,
    pub action: Action,
    /// The action is only reported, not taken.
    pub is_audited: bool,
    pub path: Path,
    pub message: String,
    pub fix: String,
    pub about: Option<String>,
    pub done: String,
    pub patch: Vec<PatchOperation>,
}

impl Finding {
    pub(super) fn new(rule: &Rule, Mandate { action, is_audited }: Mandate, seen: Observation) -> Self {
        let Observation { path, message, fix, about, done, patch, .. } = seen;
        let patch = if action == Action::Repair { patch } else { Vec::new() };
        Self { rule: rule.id, action, is_audited, path, message, fix, about, done, patch }
    }

    /// The same for one fault on a source and on its pods.
    pub(super) fn fault_id(&self) -> u64 {
        digest((self.rule, self.about.as_ref().unwrap_or(&self.message)))
    }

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

/// The source that a pod comes from, or that was itself judged.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Owner {
    pub kind: Kind,
    pub namespace: String,
    pub name: String,
    /// Known only if it is among the facts.
    pub uid: Option<String>,
}

impl Owner {
    pub(super) fn of(subject: &Subject, facts: &Lookup) -> Option<Self> {
        let origin = subject.origin(facts)?;
        let uid = facts.source(origin).map(|source| source.uid.to_string());
        Some(Self { kind: origin.kind, namespace: origin.namespace.to_owned(), name: origin.name.to_owned(), uid })
    }

    pub(super) fn itself(source: &Subject) -> Self {
        let (name, uid) = (source.metadata.name.to_string(), Some(source.metadata.uid.to_string()));
        Self { kind: source.kind, namespace: source.namespace.to_owned(), name, uid }
    }
}

#[derive(Debug, Default)]
pub struct Verdict {
    pub findings: Vec<Finding>,
    /// Checks that could not be made.
    pub notes: Vec<String>,
    /// Set for a pod with findings or notes.
    pub owner: Option<Owner>,
    /// Set when a pod is repaired, if validation is going to refuse it all the same.
    pub will_be_refused: bool,
}

impl Verdict {
    /// The findings for metrics and Events. A repair to a pod that never comes to be is none.
    pub fn counted(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| !(self.will_be_refused && finding.taken() == Action::Repair))
    }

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
