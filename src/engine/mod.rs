//! From an object to a verdict and a patch. `serve`, `check` and `scan` all come through here.

mod budget;
mod stored;
mod update;
mod verdict;

use json_patch::PatchOperation;
use serde_json::{Value, json};

pub use self::budget::Budget;
pub use self::stored::{GivenSource, Survey};
use self::update::Update;
pub use self::verdict::{Finding, Owner, Verdict};
use crate::config::{Config, Setting};
use crate::facts::{Facts, Lookup};
use crate::k8s::object::{Kind, Object, Unreadable};
use crate::k8s::pointer::Pointer;
use crate::rules::subject::{Spec, Subject};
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
    pub requester: Requester<'a>,
    pub budget: Budget,
}

/// Empty where there is no request.
#[derive(Clone, Copy, Default)]
pub struct Requester<'a> {
    pub name: &'a str,
    pub uid: &'a str,
}

impl Request<'_> {
    /// Reads one of its objects for as long as `work` takes. `None` if it is none of our business.
    fn with_subject<T>(
        self,
        object: &Object,
        work: impl FnOnce(&Subject) -> Result<T, Unreadable>,
    ) -> Result<Option<T>, Unreadable> {
        self.budget.allows_spec(object)?;
        let spec = Spec::read(self.kind, object)?;
        let Some(subject) = Subject::new(self.kind, self.namespace, object, &spec) else { return Ok(None) };
        self.budget.allows_overrides(&subject)?;
        work(&subject).map(Some)
    }
}

/// What a saved AdmissionReview tells beyond its object.
#[derive(Debug, Default)]
pub struct SavedReview {
    /// As JSON.
    pub old_object: Option<String>,
    pub requester_name: String,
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

/// A request that is being judged.
struct Review<'a> {
    request: Request<'a>,
    update: Option<Update<'a>>,
}

impl Review<'_> {
    fn allows_repair(&self, seen: &Observation) -> bool {
        seen.is_repairable && self.update.as_ref().is_none_or(|update| update.allows(seen))
    }
}

impl Engine<'_> {
    /// `None` for an object that is none of our business.
    pub fn review(&self, phase: Phase, request: Request) -> Result<Option<Verdict>, Unreadable> {
        let is_terminating = request.object.metadata.as_ref().is_some_and(|meta| !meta.deletion_timestamp.is_empty());
        // A running pod cannot be mended, and refusing its update would block the removal of finalizers.
        if request.old.is_some() && (request.kind == Kind::Pod || is_terminating) {
            return Ok(None);
        }
        let review = Review { request, update: request.old.map(|old| Update::new(request, old)) };
        let judged = request.with_subject(request.object, |subject| {
            let mut verdict = match phase {
                Phase::Mutate => self.repair(self.rules, subject, &review, Verdict::default())?,
                Phase::Validate => self.validate(self.rules.iter(), subject, &review)?,
            };
            if !verdict.findings.is_empty() || !verdict.notes.is_empty() {
                verdict.owner = Owner::of(subject, &Lookup::new(self.facts));
            }
            Ok(verdict)
        });
        let Some(mut verdict) = judged? else { return Ok(None) };
        if let Some(old) = request.old.filter(|_| verdict.findings.iter().any(|found| found.action == Action::Deny)) {
            let stored = request.with_subject(old, |subject| self.validate(self.refusing_rules(), subject, &review));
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
        saved: &SavedReview,
    ) -> Result<Option<(Verdict, Value)>, Unreadable> {
        let old = saved.old_object.as_deref().map(Object::parse).transpose()?;
        let requester = Requester { name: &saved.requester_name, uid: &saved.requester_uid };
        let review = |phase: Phase, object: &Value| {
            let json = object.to_string();
            let object = &Object::parse(&json)?;
            self.review(
                phase,
                Request { kind, namespace, object, old: old.as_ref(), requester, budget: Budget::Unlimited },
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

    /// Those that refuse, or would if they were not audited.
    fn refusing_rules(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(|rule| match self.config.setting(rule) {
            Setting::Audit => rule.default == Action::Deny,
            setting => setting == Setting::Deny,
        })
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
        review: &Review,
        mut verdict: Verdict,
    ) -> Result<Verdict, Unreadable> {
        let request = review.request;
        let context = Context::new(self.facts, self.config.policy(), subject.namespace);
        let mut rules = rules.iter();
        while let Some(rule) = rules.next() {
            let Some(mandate) = self.mandate(rule, subject).filter(|mandate| mandate.action == Action::Repair) else {
                continue;
            };
            request.budget.has_time()?;
            let mut observations = self.observe(rule, subject, &context).observations;
            observations.retain(|seen| review.allows_repair(seen));
            let is_far_reaching = observations.iter().any(|seen| seen.is_far_reaching);
            verdict.findings.extend(observations.into_iter().map(|seen| Finding::new(rule, mandate, seen)));
            if is_far_reaching {
                // The other rules see the repaired spec, or they would find more on a second pass.
                let patch = verdict.findings.iter().flat_map(|finding| &finding.patch);
                let of_spec = patch.filter(|operation| operation.path().starts_with(Pointer::from_static("/spec")));
                let json = patched(json!({"spec": request.object.read_spec::<Value>()?}), of_spec)?.to_string();
                let spec = Spec::read(request.kind, &Object::parse(&json)?)?;
                let subject = Subject::new(request.kind, request.namespace, request.object, &spec);
                let Some(subject) = subject else { break };
                return self.repair(rules.as_slice(), &subject, review, verdict);
            }
        }
        // Validation is a call of its own, perhaps to another replica, and cannot take a count back.
        if subject.pod().is_some() && verdict.patch().next().is_some() {
            verdict.will_be_refused =
                self.validate(self.refusing_rules(), subject, review)?.refusals().next().is_some();
        }
        Ok(verdict)
    }

    fn validate<'r>(
        &self,
        rules: impl Iterator<Item = &'r Rule>,
        subject: &Subject,
        review: &Review,
    ) -> Result<Verdict, Unreadable> {
        let mut verdict = Verdict::default();
        let context = Context::new(self.facts, self.config.policy(), subject.namespace);
        for rule in rules {
            let Some(mandate) = self.mandate(rule, subject) else { continue };
            review.request.budget.has_time()?;
            let report = self.observe(rule, subject, &context);
            let rests_on_stale_facts = context.facts.saw_stale.take();
            verdict.notes.extend(report.notes);
            for seen in report.observations {
                let action = match mandate.action {
                    // Mutation has already said what it would have done.
                    Action::Repair if mandate.is_audited && review.allows_repair(&seen) => continue,
                    Action::Deny if !seen.is_doubtful && !rests_on_stale_facts => Action::Deny,
                    // A repair that is still due was not allowed, or its webhook was not reached.
                    _ => Action::Warn,
                };
                let mut finding = Finding::new(rule, Mandate { action, ..mandate }, seen);
                if action == Action::Deny && self.is_stored_fault(subject, review.request.requester, &finding) {
                    finding.action = Action::Warn;
                }
                verdict.findings.push(finding);
            }
        }
        Ok(verdict)
    }
}

pub fn patched<'a>(mut object: Value, patch: impl Iterator<Item = &'a PatchOperation>) -> Result<Value, Unreadable> {
    for operation in patch {
        json_patch::patch_unsafe(&mut object, std::slice::from_ref(operation))?;
    }
    Ok(object)
}
