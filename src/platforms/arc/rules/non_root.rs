//! Under `runAsNonRoot` the kubelet starts only a user whose uid it can see, and the runner images give a name.

use ahash::HashSet;

use crate::finding::report::Report;
use crate::finding::rule::Check;
use crate::k8s::pointer::path;
use crate::platforms::arc::docker::has_dind_image;
use crate::platforms::arc::runner::{STOCK_UID, image_user};
use crate::pod::{Pod, User};
use crate::rules::context::Context;
use crate::rules::inspection::{PodInspection, Reads};
use crate::rules::invalid_pod::RULE;
use crate::text::quoted;

const NON_ROOT: Check = RULE.warning("non-root");

pub const INSPECTION: PodInspection = PodInspection { checks: &[NON_ROOT], reads: Reads::Predicted, run: check };

fn check(pod: &Pod, context: &Context, report: &mut Report) {
    let shared = pod.security_context();
    let mut reported = HashSet::default();
    // dind-misconfigured has the cure for dockerd.
    for container in pod.containers().filter(|container| !has_dind_image(*container)) {
        let own = &container.security_context;
        if own.run_as_non_root.or(shared.run_as_non_root) != Some(true) {
            continue;
        }
        let gets_uid = || context.facts.namespace(pod.namespace).is_some_and(|namespace| namespace.is_openshift);
        let (cause, fix) = match (own.run_as_user.or(shared.run_as_user), image_user(&container.image)) {
            (Some(0), _) => ("runAsUser: 0", "give that container runAsNonRoot: false".to_owned()),
            (None, user) if user != User::Unknown && !gets_uid() => (
                "an image with a non-numeric user",
                format!("set runAsUser: {} beside it", user.uid().unwrap_or(STOCK_UID)),
            ),
            _ => continue,
        };
        let holder = if own.run_as_non_root.is_some() { container.path() } else { path!("spec") };
        if !reported.insert((holder.clone(), fix.clone())) {
            continue;
        }
        let name = quoted(&container.name);
        report
            .at(
                NON_ROOT,
                path!(holder => "securityContext", "runAsNonRoot"),
                format!("container {name} has runAsNonRoot and {cause}, so it never starts"),
            )
            .about(&container.name)
            .fix(fix);
    }
}
