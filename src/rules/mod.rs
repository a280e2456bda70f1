//! One file a rule. A rule reports what it sees; the engine alone applies modes, actions and exemptions.

mod builtin_mount_override;
mod fsgroup_ignored;
mod fsgroup_missing;
mod missing_annotations;
pub mod policy;
mod protected_mounts;
mod rwx_unsupported;
mod storage_invalid_options;
mod storage_uid_gid;
pub mod subject;

use std::cell::OnceCell;

use serde::Serialize;

use self::policy::Policy;
use self::subject::Subject;
use crate::facts::{Facts, Lookup};
pub use crate::finding::report::{MAX_OBSERVATIONS, Observation, Report};
use crate::k8s::spec::Source;
use crate::platforms::arc::rules::{
    dind_not_shared, listener_template, runner_container_missing, runner_restart_policy, stale_registration,
};
use crate::platforms::devworkspace::rules::{invalid_override, override_defaults};
use crate::storage::backend::Resolver;
use crate::storage::usage::{Usage, Usages};
use crate::text::{nearest, quoted};

/// Repairs apply in this order.
pub const RULES: &[Rule] = &[
    missing_annotations::RULE,
    listener_template::RULE,
    override_defaults::RULE,
    runner_restart_policy::RULE,
    builtin_mount_override::RULE,
    invalid_override::RULE,
    runner_container_missing::RULE,
    dind_not_shared::RULE,
    storage_uid_gid::RULE,
    storage_invalid_options::RULE,
    rwx_unsupported::RULE,
    fsgroup_missing::RULE,
    fsgroup_ignored::RULE,
    stale_registration::RULE,
];

#[derive(Debug)]
pub struct Rule {
    pub id: &'static str,
    /// The symptom that it prevents, in a few words.
    pub symptom: &'static str,
    pub default: Action,
    /// What it can be set to, besides `warn`, `audit` and `ignore`.
    pub supports: &'static [Action],
    pub doc: &'static str,
    pub check: fn(&Subject, &Context, &mut Report),
}

#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Deny,
    Warn,
    Repair,
}

impl Action {
    pub fn name(self) -> &'static str {
        match self {
            Self::Deny => "deny",
            Self::Warn => "warn",
            Self::Repair => "repair",
        }
    }
}

pub fn find(id: &str) -> Option<&'static Rule> {
    RULES.iter().find(|rule| rule.id == id)
}

/// The message for an id that is no rule's.
pub fn unknown(id: &str) -> String {
    let given = quoted(id);
    let mut meant = nearest(id, RULES.iter().map(|rule| rule.id));
    if meant.is_empty() && id.len() > 3 {
        // People paste the error that they saw.
        let mentions = |rule: &&Rule| rule.doc.to_lowercase().contains(&id.to_lowercase());
        meant.extend(RULES.iter().filter(mentions).map(|rule| rule.id).take(3));
    }
    match meant.as_slice() {
        [] => format!("there is no rule {given}; `podmend explain` lists the rules"),
        nearest => format!("there is no rule {given}; did you mean {}?", nearest.join(" or ")),
    }
}

/// What a rule may know beyond its subject.
pub struct Context<'a> {
    pub facts: Lookup<'a>,
    pub policy: Policy<'a>,
    namespace: &'a str,
    /// With whether they rest on stale facts.
    usages: OnceCell<(Usages, bool)>,
}

impl<'a> Context<'a> {
    pub fn new(facts: &'a Facts, policy: Policy<'a>, namespace: &'a str) -> Self {
        Self { facts: Lookup::new(facts), policy, namespace, usages: OnceCell::new() }
    }

    /// The volume keeps its files for the next pod. A claim that a pod owns goes with that pod.
    pub fn outlives_pod(&self, source: &Source) -> bool {
        match source {
            Source::Claim(claim) => {
                !self.facts.claim(self.namespace, &claim.claim_name).is_some_and(|claim| claim.is_pod_owned)
            }
            source => source.is_lasting(),
        }
    }

    /// The subject is, or belongs to, a scale set that never has two runners.
    pub fn has_one_runner(&self, subject: &Subject) -> bool {
        match subject.scale_set {
            Some(scale_set) => matches!(&*scale_set.max_runners, "0" | "1"),
            None => {
                let source = subject.origin(&self.facts).and_then(|origin| self.facts.source(origin));
                source.is_some_and(|source| source.has_one_runner)
            }
        }
    }

    /// The subject's volumes with their storage, resolved once for all rules. Those that cannot be are noted.
    fn storage(&self, subject: &Subject, report: &mut Report) -> &[Usage] {
        let (usages, are_stale) = self.usages.get_or_init(|| {
            let resolver = Resolver { facts: &self.facts, policy: self.policy.storage, namespace: self.namespace };
            let usages = Usages::of(subject, &resolver);
            for reason in &usages.unknown {
                report.note(format!(
                    "{reason}, so its ownership, mount options, access mode and fsGroup were not checked"
                ));
            }
            (usages, self.facts.saw_stale.get())
        });
        self.facts.saw_stale.set(self.facts.saw_stale.get() || *are_stale);
        &usages.known
    }
}
