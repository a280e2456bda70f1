//! A runner's registration works once. A restarted container reuses it, and hides the exit from the controller.

use crate::k8s::pod::Role;
use crate::rules::subject::Subject;
use crate::rules::{Action, Context, Report, Rule};
use crate::text::quoted;

pub const RULE: Rule = Rule {
    id: "runner-restart-policy",
    symptom: "A runner restarts after its job with a registration that is used up",
    default: Action::Repair,
    supports: &[Action::Repair, Action::Deny],
    doc: include_str!("../../../../docs/rules/runner-restart-policy.md"),
    check,
};

fn check(subject: &Subject, _: &Context, report: &mut Report) {
    let Some(pod) = subject.pod_in_role(Role::Runner).filter(|pod| !pod.spec.containers.is_empty()) else { return };
    let consequence = "a finished runner restarts with a registration that works only once";
    let path = || pod.spec_path("restartPolicy");
    match pod.spec.restart_policy.as_str() {
        "Never" => {}
        "" if pod.is_template() => {
            report
                .at(path(), format!("restartPolicy is unset and becomes Always, so {consequence}"))
                .fix("set restartPolicy: Never")
                .set(path(), "Never");
        }
        "" => {}
        policy => {
            let consequence =
                if policy == "OnFailure" { "a failed runner restarts with a used registration" } else { consequence };
            report
                .at(path(), format!("restartPolicy is {}, so {consequence}", quoted(policy)))
                .fix("set restartPolicy: Never")
                .doubtful();
        }
    }
}
