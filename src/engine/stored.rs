//! Faults that are in the cluster already. Refusing their pods would wedge a controller, and mend nothing.

use std::collections::HashSet;

use serde_json::Value;

use super::{Budget, Engine, Finding, Mandate, Owner, Request, Requester, Verdict};
use crate::config::StoredFaults;
use crate::facts::{FactKind, Fault, Lookup, StoredSource, Topic};
use crate::k8s::json::text_at;
use crate::k8s::object::{Kind, Object, Unreadable};
use crate::k8s::pod::{Pod, Role};
use crate::platforms::arc::runner;
use crate::rules::subject::Subject;
use crate::rules::{Action, Context, Report};

/// What came of judging a stored source.
#[derive(Default)]
pub struct Survey {
    /// All warnings, whatever their rules would do to a new object.
    pub verdict: Verdict,
    /// The facts that they rest on.
    pub topics: Vec<Topic>,
    faults: Vec<Fault>,
}

/// A source that the cluster holds.
#[derive(Clone, Copy)]
pub struct GivenSource<'a> {
    pub kind: FactKind,
    pub key: &'a str,
    pub json: &'a str,
    pub object: &'a Value,
    /// Its namespace is one that podmend judges. Its listener may be in one even if not.
    pub is_covered: bool,
}

impl Engine<'_> {
    /// Judges a source, and keeps it among the facts with what identifies its faults.
    pub fn keep_source(&self, given: GivenSource, budget: Budget) -> Result<Survey, Unreadable> {
        let Some(kind) = given.kind.as_source() else { return Ok(Survey::default()) };
        let mut source = StoredSource::read(kind, given.object, |key| self.config.inherits(key));
        let mut survey = self.survey(kind, given, budget);
        source.faults = survey.as_mut().ok().map(|survey| {
            self.add_former_faults(given.kind, given.key, &mut survey.faults);
            survey.faults.as_slice().into()
        });
        self.facts.set_source(given.kind, given.key, Some(source));
        survey
    }

    fn survey(&self, kind: Kind, given: GivenSource, budget: Budget) -> Result<Survey, Unreadable> {
        let (object, namespace) = (&Object::parse(given.json)?, text_at(given.object, "/metadata/namespace"));
        let request = Request { kind, namespace, object, old: None, requester: Requester::default(), budget };
        let surveyed = request.with_subject(object, |subject| {
            let context = Context::new(self.facts, self.config.policy(), namespace);
            let mut survey = Survey::default();
            for rule in self.rules.iter().filter(|rule| self.mandate(rule, subject).is_some()) {
                budget.has_time()?;
                let mut report = Report::default();
                (rule.check)(subject, &context, &mut report);
                for seen in report.observations {
                    // An exemption by labels may hold for a source and not for its pods.
                    let is_reported =
                        given.is_covered && !self.config.exempts(rule, subject, subject.role_at(&seen.path));
                    let finding = Finding::new(rule, Mandate { action: Action::Warn, is_audited: false }, seen);
                    survey.faults.push(Fault { rule: rule.id, id: finding.fault_id(), is_reported });
                    survey.verdict.findings.extend(is_reported.then_some(finding));
                }
            }
            survey.verdict.owner = Some(Owner::itself(subject));
            Ok(Survey { topics: context.facts.into_topics(), ..survey })
        });
        Ok(surveyed?.unwrap_or_default())
    }

    /// A running workspace keeps the template that it started with, and its next pod has that one's faults.
    fn add_former_faults(&self, kind: FactKind, key: &str, faults: &mut Vec<Fault>) {
        const MAX_FORMER_FAULTS: usize = 100;
        let Some(former) = Lookup::new(self.facts).source_at(kind, key).filter(|_| kind == FactKind::Template) else {
            return;
        };
        let present: HashSet<u64> = faults.iter().map(|fault| fault.id).collect();
        let mended = former.faults.iter().flatten().filter(|fault| !present.contains(&fault.id));
        faults.extend(mended.take(MAX_FORMER_FAULTS).map(|fault| Fault { is_reported: false, ..*fault }));
    }

    /// Whether a pod only gets a warning for a fault that would have a new source refused.
    pub(super) fn is_stored_fault(&self, subject: &Subject, requester: Requester, finding: &Finding) -> bool {
        let Some(pod) = subject.pod() else { return false };
        if self.config.stored_faults() == StoredFaults::Deny {
            return false;
        }
        // Its source is of a kind that podmend does not read.
        if runner::is_legacy(pod) {
            return true;
        }
        // It comes from the hook template, and a refusal fails only its own job.
        if pod.role == Role::Job {
            return false;
        }
        let facts = Lookup::new(self.facts);
        let Some(origin) = subject.origin(&facts) else { return false };
        let Some(sources) = facts.source_with_imports(origin) else { return true };
        if sources.iter().any(|source| source.may_have(finding.fault_id())) {
            return true;
        }
        // All that the pod was made from is stored, so its fault is too: in two objects that are each sound, or in
        // the controller's own copy of a source that has been mended since.
        let is_all_stored = !sources.is_empty() && sources.iter().all(|source| !source.has_remote_imports);
        is_all_stored && is_made_by_controller(pod, requester)
    }
}

/// Anyone can copy a pod's owner, so it takes the requester too.
fn is_made_by_controller(pod: &Pod, requester: Requester) -> bool {
    let is_controller =
        requester.name.starts_with("system:serviceaccount:") || requester.name == "system:kube-controller-manager";
    let owners = [runner::RUNNER_OWNER, runner::LISTENER_OWNER, "ReplicaSet"];
    is_controller && owners.into_iter().any(|kind| pod.metadata.owner(kind).is_some())
}
