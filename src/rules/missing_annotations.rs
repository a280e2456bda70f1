//! ARC drops a listener's annotations under a stale CRD, and never tells Prometheus about the metrics port.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use super::subject::Subject;
use super::{Action, Context, Report, Rule};
use crate::facts::{NOT_FOUND, StoredSource};
use crate::k8s::annotations::MAX_TOTAL_BYTES;
use crate::k8s::pod::{Pod, Role};
use crate::k8s::pointer::path;
use crate::text::{counted, plain, quoted};

pub const RULE: Rule = Rule {
    id: "missing-annotations",
    symptom: "A listener is not scraped, or blocks the scale-down of its node",
    default: Action::Repair,
    supports: &[Action::Repair],
    doc: include_str!("../../docs/rules/missing-annotations.md"),
    check,
};

fn check(subject: &Subject, context: &Context, report: &mut Report) {
    let Some(pod) = subject.pod() else { return };
    let own = &pod.metadata.annotations;
    let source = source_of(subject, pod, context, report);
    let mut missing: BTreeMap<&str, &str> = BTreeMap::new();
    for (key, value) in wanted(subject, pod, source.as_deref(), context) {
        missing.entry(key).or_insert(value);
    }
    let mut size = 0;
    for (key, value) in own.iter() {
        missing.remove(key);
        size += key.len() + value.len();
    }
    if missing.is_empty() {
        return;
    }
    let place = path!("metadata", "annotations");
    let keys = missing.keys().map(|key| plain(key)).collect::<Vec<_>>().join(", ");
    let count = counted(missing.len(), "annotation");
    let finding = report.at(place.clone(), ["the pod lacks ", &count, ": ", &keys].concat());
    if size + missing.iter().map(|(key, value)| key.len() + value.len()).sum::<usize>() > MAX_TOTAL_BYTES {
        finding.fix("shorten its annotations: with these they would pass Kubernetes' limit of 256 KiB");
        return;
    }
    let finding = finding.fix(if missing.len() == 1 { "add it" } else { "add them" });
    let finding = finding.done(["added ", &count, " to a pod: ", &keys].concat());
    if own.is_present() {
        missing.into_iter().fold(finding, |finding, (key, value)| finding.set(path!(place => key), value));
    } else {
        finding.set(place, missing.into_iter().collect::<Value>());
    }
}

/// The pod's scale set or workspace, if the pod takes annotations from it.
fn source_of(subject: &Subject, pod: &Pod, context: &Context, report: &mut Report) -> Option<Arc<StoredSource>> {
    let mut policies = context.policy.annotations.iter();
    let inherits = policies.any(|policy| !policy.inherit.is_empty() && policy.applies_to(subject, pod.role));
    if pod.role != Role::Listener && !inherits {
        return None;
    }
    let origin = subject.origin(&context.facts)?;
    let source = context.facts.source(origin);
    if source.is_none() {
        let (kind, name) = (origin.kind.name(), quoted(origin.name));
        report.note(format!("{kind} {name} {NOT_FOUND}, so the annotations that it asks for were not checked"));
    }
    source
}

/// Everything the pod should have; of two values for a key, the first counts.
fn wanted<'a>(
    subject: &Subject,
    pod: &Pod<'a>,
    source: Option<&'a StoredSource>,
    context: &'a Context,
) -> Vec<(&'a str, &'a str)> {
    let policies = || context.policy.annotations.iter().filter(|policy| policy.applies_to(subject, pod.role));
    let mut wanted = Vec::new();
    if let Some(source) = source {
        let from_template = source.listener_annotations.iter().filter(|_| pod.role == Role::Listener);
        let inherited = source.annotations.iter().filter(|(key, _)| policies().any(|policy| policy.inherits(key)));
        wanted.extend(from_template.chain(inherited).map(|(key, value)| (&**key, &**value)));
    }
    wanted.extend(policies().flat_map(|policy| &policy.set).map(|(key, value)| (key.0.as_str(), value.as_str())));
    wanted.extend(scrape_annotations(pod).into_iter().flatten());
    wanted
}

fn scrape_annotations<'a>(pod: &Pod<'a>) -> Option<[(&'a str, &'a str); 3]> {
    let listener = pod.listener()?.get();
    let port = listener.ports.iter().find(|port| port.name == "metrics")?.container_port.non_empty()?;
    // Since ARC 0.7.0 the path is only in a Secret, beside the GitHub credentials.
    let path = listener.env("GITHUB_METRICS_ENDPOINT").value().unwrap_or("/metrics");
    Some([("prometheus.io/scrape", "true"), ("prometheus.io/port", port), ("prometheus.io/path", path)])
}
