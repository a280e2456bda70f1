//! ARC hands the registration to the container named `runner`, and waits for ever if there is none.

use crate::k8s::pod::Role;
use crate::platforms::arc::runner::{START_SCRIPT, is_stock_image};
use crate::rules::subject::{RUNNER_TEMPLATE, Subject};
use crate::rules::{Action, Context, Report, Rule};

pub const RULE: Rule = Rule {
    id: "runner-container-missing",
    symptom: "Runner pods start, but never register or take a job",
    default: Action::Deny,
    supports: &[Action::Deny],
    doc: include_str!("../../../../docs/rules/runner-container-missing.md"),
    check,
};

fn check(subject: &Subject, _: &Context, report: &mut Report) {
    if subject.scale_set.is_none() {
        return;
    }
    let Some(template) = subject.pod_in_role(Role::Runner) else {
        report
            .at(RUNNER_TEMPLATE.to_buf(), "there is no spec.template, so no runner is ever made")
            .fix("add one, with a container named \"runner\"");
        return;
    };
    match template.container("runner") {
        None => {
            report
                .at(template.spec_path("containers"), "no container is named \"runner\", so the runner never registers")
                .fix("name the runner's container \"runner\"");
        }
        Some(runner) if is_stock_image(&runner.image) && runner.words().next().is_none() => {
            report
                .at(runner.path(), "the stock image has no command of its own, so the runner never starts")
                .fix(format!("add command: [{START_SCRIPT}]"))
                .doubtful();
        }
        Some(_) => {}
    }
}
