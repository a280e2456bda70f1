//! ARC drops a listener's annotations under a stale CRD, and never tells Prometheus about the metrics port.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Action, Context, Report, Rule};
use crate::model::annotations::MAX_TOTAL_BYTES;
use crate::model::facts::NOT_FOUND;
use crate::model::pod::{Pod, Role};
use crate::model::pointer::path;
use crate::model::subject::Subject;
use crate::model::text::{counted, plain, quoted};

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
    let mut missing: BTreeMap<&str, &str> = BTreeMap::new();
    for (key, value) in wanted(subject, pod, context, report) {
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
    let finding = report.at(place.clone(), format!("the pod lacks {}: {keys}", counted(missing.len(), "annotation")));
    if size + missing.iter().map(|(key, value)| key.len() + value.len()).sum::<usize>() > MAX_TOTAL_BYTES {
        finding.fix("shorten its annotations: with these they would pass Kubernetes' limit of 256 KiB");
        return;
    }
    let finding = finding.fix(if missing.len() == 1 { "add it" } else { "add them" });
    if own.is_present() {
        missing.into_iter().fold(finding, |finding, (key, value)| finding.set(path!(place => key), value));
    } else {
        finding.set(place, missing.into_iter().collect::<Value>());
    }
}

/// Everything the pod should have; of two values for a key, the first counts.
fn wanted<'a>(subject: &Subject, pod: &Pod<'a>, context: &'a Context, report: &mut Report) -> Vec<(&'a str, &'a str)> {
    let policies = || context.policy.annotations.iter().filter(|policy| policy.applies_to(subject, pod.role));
    let prefixes = || policies().flat_map(|policy| &policy.inherit);
    let mut wanted = Vec::new();
    if let Some(origin) = subject.origin().filter(|_| pod.role == Role::Listener || prefixes().next().is_some()) {
        if let Some(owner) = context.facts.owner(origin) {
            let from_template = owner.listener_annotations.iter().filter(|_| pod.role == Role::Listener);
            let inherited =
                owner.annotations.iter().filter(|(key, _)| prefixes().any(|prefix| key.starts_with(&prefix.0)));
            wanted.extend(from_template.chain(inherited).map(|(key, value)| (&**key, &**value)));
        } else {
            let (kind, name) = (origin.kind.name(), quoted(origin.name));
            report.note(format!("{kind} {name} {NOT_FOUND}, so the annotations that it asks for were not checked"));
        }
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
