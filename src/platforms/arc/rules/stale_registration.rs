//! The legacy image takes an existing `.runner` file as proof that registration worked, and stops retrying.

use crate::rules::subject::Subject;
use crate::rules::{Action, Context, Report, Rule};
use crate::text::{plain, quoted};

pub const RULE: Rule = Rule {
    id: "stale-registration",
    symptom: "A legacy runner stays offline after one failed registration",
    default: Action::Warn,
    supports: &[Action::Deny],
    doc: include_str!("../../../../docs/rules/stale-registration.md"),
    check,
};

fn check(subject: &Subject, context: &Context, report: &mut Report) {
    let Some((pod, runner)) = subject.runner().filter(|(_, runner)| runner.is_legacy) else { return };
    let Some(mount) = runner.container.mount_holding(&runner.home) else { return };
    let is_cleared = || {
        pod.containers().any(|container| container.runs("rm") && container.words().any(|word| word.contains(".runner")))
    };
    if context.outlives_pod(&pod.source(mount)) && !mount.is_per_pod() && !is_cleared() {
        let (volume, home) = (quoted(&mount.name), plain(&runner.home));
        report
            .at(
                mount.path(),
                format!("volume {volume} keeps {home}/.runner, so a failed registration is never tried again"),
            )
            .fix("use an emptyDir there, or remove .runner in an init container");
    }
}
