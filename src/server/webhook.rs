//! One review, from bytes to bytes. Whatever goes wrong after the uid is known, the object is allowed.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

use arc_swap::ArcSwap;
use serde::Serialize;

use super::admission::{self, Request};
use super::metrics::Metrics;
use super::response::Response;
use crate::cluster::events::Recorder;
use crate::config::Config;
use crate::engine::{Budget, Engine, Finding, Phase, Requester, Submission, Verdict};
use crate::facts::Facts;
use crate::finding::rule::{Action, Check};
use crate::k8s::object::Object;
use crate::k8s::unreadable::Unreadable;
use crate::rules::inspection::PodInspection;
use crate::text::shortened;

/// Findings in one log line.
const MAX_LOGGED_FINDINGS: usize = 100;

pub struct Webhook {
    pub inspections: &'static [PodInspection],
    pub config: Arc<ArcSwap<Config>>,
    pub facts: Arc<Facts>,
    pub metrics: Arc<Metrics>,
    pub events: Option<Arc<Recorder>>,
}

impl Webhook {
    /// The error is the reason why the body is no review.
    pub fn answer(&self, phase: Phase, body: &[u8], budget: Budget) -> Result<Vec<u8>, String> {
        let started = Instant::now();
        let (request, unreadable) = admission::parse(body, budget)?;
        let (route, kind) = (route(phase), request.judged_kind().map_or("other", |judged| judged.kind().name));
        let uid = request.uid.as_str();
        let judged = match unreadable {
            Some(cause) => Ok(Err(cause)),
            None => catch_unwind(AssertUnwindSafe(|| self.judge(phase, &request, budget))),
        };
        let (response, outcome) = match judged {
            Ok(Ok(verdict)) => {
                let response = verdict
                    .as_ref()
                    .map_or_else(|| Response::allow(uid), |verdict| Response::of(uid, verdict, request.dry_run));
                let outcome = response.outcome();
                self.record(&request, route, kind, outcome, &verdict.unwrap_or_default());
                (response, outcome)
            }
            Ok(Err(cause)) if cause.is_over_budget => {
                tracing::warn!(uid, route, kind, %cause, "allowed an object that is too much work");
                (Response::unchecked(uid, &format!("{cause}; try `podmend check`")), "over_budget")
            }
            Ok(Err(cause)) => {
                tracing::warn!(uid, route, kind, %cause, "allowed an object that could not be read");
                (Response::unchecked(uid, &format!("the object could not be read: {cause}")), "unreadable")
            }
            Err(_) => {
                self.metrics.panics.inc();
                tracing::error!(uid, route, kind, "allowed an object that podmend failed on");
                (Response::unchecked(uid, "podmend failed on this object, which is a bug"), "panicked")
            }
        };
        let json = response.to_json();
        self.metrics.review(route, kind, outcome, started.elapsed());
        Ok(json)
    }

    fn judge(&self, phase: Phase, request: &Request, budget: Budget) -> Result<Option<Verdict>, Unreadable> {
        if !request.is_complete() {
            return Err(Unreadable::new("the request names no kind or no operation"));
        }
        let no_object = Object::default();
        let old = match request.operation.as_str() {
            "CREATE" => None,
            "UPDATE" => Some(request.old_object.as_ref().unwrap_or(&no_object)),
            _ => return Ok(None),
        };
        let Some(kind) = request.judged_kind().filter(|_| request.sub_resource.is_empty()) else { return Ok(None) };
        let object = request.object.as_ref().ok_or_else(|| Unreadable::new("the request holds no object"))?;
        let namespace = request.namespace.non_empty().unwrap_or(&object.metadata().namespace);
        let engine = Engine { inspections: self.inspections, config: &self.config.load(), facts: &self.facts };
        let requester = Requester { name: &request.user_info.username, uid: &request.user_info.uid };
        engine.review(phase, Submission { kind, namespace, object, old, requester, budget })
    }

    fn record(&self, request: &Request, route: &str, kind: &str, outcome: &str, verdict: &Verdict) {
        let name = shortened(request.object.as_ref().map_or("", |object| object.metadata().display_name()), 253);
        let (uid, namespace, name) = (request.uid.as_str(), &*shortened(&request.namespace, 63), &*name);
        if verdict.findings.is_empty() {
            tracing::debug!(uid, route, kind, namespace, name, "nothing found");
            return;
        }
        verdict.counted().for_each(|finding| self.metrics.finding(finding));
        if let Some(events) = self.events.as_ref().filter(|_| !request.dry_run) {
            events.record(verdict);
        }
        let logged = || verdict.findings.iter().take(MAX_LOGGED_FINDINGS);
        tracing::info!(
            uid,
            route,
            kind,
            namespace,
            name,
            operation = request.operation.as_str(),
            dry_run = request.dry_run,
            outcome,
            findings = %json(logged().map(Logged::from)),
            patch = %json(logged().flat_map(|finding| &finding.patch)),
            omitted_findings = verdict.findings.len().checked_sub(MAX_LOGGED_FINDINGS).filter(|count| *count > 0),
            "decision"
        );
    }
}

fn route(phase: Phase) -> &'static str {
    match phase {
        Phase::Mutate => "mutate",
        Phase::Validate => "validate",
    }
}

#[derive(Serialize)]
struct Logged<'a> {
    rule: &'a str,
    check: Check,
    action: Action,
    mode: &'a str,
    path: &'a str,
    message: &'a str,
    fix: &'a str,
}

impl<'a> From<&'a Finding> for Logged<'a> {
    fn from(finding: &'a Finding) -> Self {
        let Finding { check, action, path, message, fix, .. } = finding;
        Self {
            rule: check.rule.id,
            check: *check,
            action: *action,
            mode: finding.mode(),
            path: path.as_str(),
            message,
            fix,
        }
    }
}

fn json<T: Serialize>(items: impl Iterator<Item = T>) -> String {
    let mut json = Vec::with_capacity(512);
    let written = serde::Serializer::collect_seq(&mut serde_json::Serializer::new(&mut json), items);
    written.ok().and_then(|()| String::from_utf8(json).ok()).unwrap_or_else(|| "null".to_owned())
}
