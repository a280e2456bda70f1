//! From an object to a verdict and a patch. `serve`, `check` and `scan` all come through here.

pub mod config;
mod update;
mod verdict;
pub mod yaml;

use json_patch::PatchOperation;
use serde_json::{Value, json};

use self::config::{Config, Setting};
use self::update::Revision;
pub use self::verdict::{Finding, Owner, Verdict};
use crate::model::facts::Facts;
use crate::model::object::{Kind, Object, Unreadable};
use crate::model::pointer::Pointer;
use crate::model::subject::{Spec, Subject};
use crate::rules::{Action, Context, Observation, Report, Rule};

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Phase {
    /// Repairs.
    Mutate,
    /// Refusals and warnings.
    Validate,
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub kind: Kind,
    pub namespace: &'a str,
    pub object: &'a Object<'a>,
    /// The stored object, on an update.
    pub old: Option<&'a Object<'a>>,
    pub requester_uid: &'a str,
}

impl Request<'_> {
    /// Reads one of its objects for as long as `work` takes. `None` if it is none of our business.
    fn with_subject<T>(self, object: &Object, work: impl FnOnce(&Subject) -> T) -> Result<Option<T>, Unreadable> {
        let spec = Spec::read(self.kind, object)?;
        Ok(Subject::new(self.kind, self.namespace, object, &spec).as_ref().map(work))
    }
}

/// What makes a checked object an update.
#[derive(Debug)]
pub struct Stored {
    pub object: Value,
    pub requester_uid: String,
}

#[derive(Clone, Copy)]
pub struct Engine<'a> {
    pub rules: &'a [Rule],
    pub config: &'a Config,
    pub facts: &'a Facts,
}

/// What a rule may do to one subject.
#[derive(Clone, Copy)]
struct Mandate {
    action: Action,
    is_audited: bool,
}

impl Engine<'_> {
    /// `None` for an object that is none of our business.
    pub fn review(&self, phase: Phase, request: Request) -> Result<Option<Verdict>, Unreadable> {
        let is_terminating = request.object.metadata.as_ref().is_some_and(|meta| !meta.deletion_timestamp.is_empty());
        // A running pod cannot be mended, and refusing its update would block the removal of finalizers.
        if request.old.is_some() && (request.kind == Kind::Pod || is_terminating) {
            return Ok(None);
        }
        let stored = request.old.map(|old| (old, request.with_subject(old, |subject| Revision::of(subject, old))));
        let judged = request.with_subject(request.object, |subject| {
            let may_patch = stored.as_ref().is_none_or(|(old, revision)| {
                let is_invited = |stored: &Revision| Revision::of(subject, request.object).invites_patch(stored);
                update::may_edit(request, old) && revision.as_ref().ok().and_then(Option::as_ref).is_none_or(is_invited)
            });
            let mut verdict = match phase {
                Phase::Mutate if may_patch => self.repair(self.rules, subject, request, Verdict::default())?,
                Phase::Mutate => Verdict::default(),
                Phase::Validate => self.validate(subject, may_patch),
            };
            if !verdict.findings.is_empty() || !verdict.notes.is_empty() {
                verdict.owner = Owner::of(subject, self.facts);
            }
            Ok::<_, Unreadable>(verdict)
        });
        let Some(mut verdict) = judged?.transpose()? else { return Ok(None) };
        if let Some(old) = request.old.filter(|_| verdict.findings.iter().any(|found| found.action == Action::Deny)) {
            let stored = request.with_subject(old, |subject| self.validate(subject, false));
            update::excuse_old_faults(&mut verdict, stored.ok().flatten().as_ref());
        }
        Ok(Some(verdict))
    }

    /// Both phases, as the API server runs them: repairs, then validation of the repaired object, which it returns.
    pub fn check(
        &self,
        kind: Kind,
        namespace: &str,
        object: &Value,
        stored: Option<&Stored>,
    ) -> Result<Option<(Verdict, Value)>, Unreadable> {
        let old = stored.map(|stored| stored.object.to_string());
        let old = old.as_deref().map(Object::parse).transpose()?;
        let requester_uid = stored.map_or("", |stored| &stored.requester_uid);
        let review = |phase: Phase, object: &Value| {
            let json = object.to_string();
            self.review(
                phase,
                Request { kind, namespace, object: &Object::parse(&json)?, old: old.as_ref(), requester_uid },
            )
        };
        let Some(mut verdict) = review(Phase::Mutate, object)? else { return Ok(None) };
        let repaired = patched(object.clone(), verdict.patch())?;
        if let Some(validation) = review(Phase::Validate, &repaired)? {
            verdict.extend(validation);
        }
        Ok(Some((verdict, repaired)))
    }

    fn mandate(&self, rule: &Rule, subject: &Subject) -> Option<Mandate> {
        let is_audited = self.config.audits(subject);
        match self.config.setting(rule) {
            Setting::Ignore => None,
            Setting::Audit => Some(Mandate { action: rule.default, is_audited: true }),
            Setting::Deny => Some(Mandate { action: Action::Deny, is_audited }),
            Setting::Warn => Some(Mandate { action: Action::Warn, is_audited }),
            Setting::Repair => Some(Mandate { action: Action::Repair, is_audited }),
        }
    }

    fn observe(&self, rule: &Rule, subject: &Subject, context: &Context) -> Report {
        let mut report = Report::default();
        // An exemption from a whole pod spares the notes too. A scale set's templates have two roles.
        if subject.roles().all(|role| self.config.exempts(rule, subject, role)) {
            return report;
        }
        (rule.check)(subject, context, &mut report);
        report.observations.retain(|seen| !self.config.exempts(rule, subject, subject.role_at(&seen.path)));
        report
    }

    fn repair(
        &self,
        rules: &[Rule],
        subject: &Subject,
        request: Request,
        mut verdict: Verdict,
    ) -> Result<Verdict, Unreadable> {
        let context = Context::new(self.facts, self.config.policy(), subject.namespace);
        let mut rules = rules.iter();
        while let Some(rule) = rules.next() {
            let Some(mandate) = self.mandate(rule, subject).filter(|mandate| mandate.action == Action::Repair) else {
                continue;
            };
            let mut observations = self.observe(rule, subject, &context).observations;
            observations.retain(|seen| seen.is_repairable);
            let is_far_reaching = observations.iter().any(|seen| seen.is_far_reaching);
            verdict.findings.extend(observations.into_iter().map(|seen| finding(rule, mandate, seen)));
            if is_far_reaching {
                // The other rules see the repaired spec, or they would find more on a second pass.
                let patch = verdict.findings.iter().flat_map(|finding| &finding.patch);
                let of_spec = patch.filter(|operation| operation.path().starts_with(Pointer::from_static("/spec")));
                let json = patched(json!({"spec": request.object.read_spec::<Value>()?}), of_spec)?.to_string();
                let spec = Spec::read(request.kind, &Object::parse(&json)?)?;
                let subject = Subject::new(request.kind, request.namespace, request.object, &spec);
                let Some(subject) = subject else { break };
                return self.repair(rules.as_slice(), &subject, request, verdict);
            }
        }
        Ok(verdict)
    }

    fn validate(&self, subject: &Subject, may_patch: bool) -> Verdict {
        let mut verdict = Verdict::default();
        let context = Context::new(self.facts, self.config.policy(), subject.namespace);
        for rule in self.rules {
            let Some(mandate) = self.mandate(rule, subject) else { continue };
            let report = self.observe(rule, subject, &context);
            verdict.notes.extend(report.notes);
            for seen in report.observations {
                let action = match mandate.action {
                    // Mutation has already said what it would have done.
                    Action::Repair if seen.is_repairable && mandate.is_audited && may_patch => continue,
                    Action::Deny if !seen.is_doubtful => Action::Deny,
                    // A repair that is still due was not allowed, or its webhook was not reached.
                    _ => Action::Warn,
                };
                verdict.findings.push(finding(rule, Mandate { action, ..mandate }, seen));
            }
        }
        verdict
    }
}

fn finding(rule: &Rule, Mandate { action, is_audited }: Mandate, seen: Observation) -> Finding {
    let Observation { path, message, fix, patch, .. } = seen;
    let patch = if action == Action::Repair { patch } else { Vec::new() };
    Finding { rule: rule.id, action, is_audited, path, message, fix, patch }
}

pub fn patched<'a>(mut object: Value, patch: impl Iterator<Item = &'a PatchOperation>) -> Result<Value, Unreadable> {
    for operation in patch {
        json_patch::patch_unsafe(&mut object, std::slice::from_ref(operation))?;
    }
    Ok(object)
}
