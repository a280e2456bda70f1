//! ARC hands the registration to the container named `runner`, and waits for ever if there is none.

use super::{Action, Context, Report, Rule};
use crate::model::pod::Role;
use crate::model::pointer::path;
use crate::model::subject::{RUNNER_TEMPLATE, Subject};

pub const RULE: Rule = Rule {
    id: "runner-container-missing",
    symptom: "Runner pods start, but never register or take a job",
    default: Action::Deny,
    supports: &[Action::Deny],
    doc: include_str!("../../docs/rules/runner-container-missing.md"),
    check,
};

fn check(subject: &Subject, _: &Context, report: &mut Report) {
    if subject.scale_set.is_some()
        && subject.pod_in_role(Role::Runner).and_then(|pod| pod.container("runner")).is_none()
    {
        report
            .at(
                path!(RUNNER_TEMPLATE => "spec", "containers"),
                "no container is named \"runner\", so the runner never registers",
            )
            .fix("name the runner's container \"runner\"");
    }
}
