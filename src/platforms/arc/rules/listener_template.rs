//! ARC's chart passes templates through unchecked, and two slips in them leave a scale set with no new listener.

use serde_json::json;

use crate::k8s::pod::Role;
use crate::k8s::pointer::path;
use crate::rules::subject::{LISTENER_TEMPLATE, Subject};
use crate::rules::{Action, Context, Report, Rule};
use crate::text::quoted;

pub const RULE: Rule = Rule {
    id: "listener-template",
    symptom: "`must be of type string` from Helm, or no listener pod at all",
    default: Action::Repair,
    supports: &[Action::Repair, Action::Deny],
    doc: include_str!("../../../../docs/rules/listener-template.md"),
    check,
};

fn check(subject: &Subject, _: &Context, report: &mut Report) {
    let Some(scale_set) = subject.scale_set else { return };
    for pod in &subject.pods {
        let template = if pod.role == Role::Listener { "listenerTemplate" } else { "template" };
        for (field, pairs) in [("annotations", &pod.metadata.annotations), ("labels", &pod.metadata.labels)] {
            for (key, value) in pairs.iter().filter(|(_, value)| value.is_unquoted()) {
                let path = path!(pod.base => "metadata", field, key);
                report
                    .at(
                        path.clone(),
                        format!("{} in the {template}'s {field} is no string, so the CRD refuses it", quoted(key)),
                    )
                    .fix(format!("write it as {}", quoted(value)))
                    .set(path, value.as_str())
                    .broken();
            }
        }
    }
    let Some(template) = &scale_set.listener_template else { return };
    let containers = json!([{"name": "listener"}]);
    let (path, value) = match &template.spec {
        None => (path!(LISTENER_TEMPLATE => "spec"), json!({"containers": containers})),
        // An empty list reaches the listener's CRD as one, and passes.
        Some(spec) if !spec.containers.is_present() => (path!(LISTENER_TEMPLATE => "spec", "containers"), containers),
        Some(_) => return,
    };
    report
        .at(path.clone(), "the listenerTemplate has no containers, so the controller cannot create the listener")
        .fix("add spec.containers: [{name: listener}]")
        .set(path, value)
        .broken();
}
