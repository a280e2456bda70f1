//! In kubernetes mode a job pod mounts the root of one claim, and expects the runner's work folder there.

use crate::k8s::pod::{Mount, Pod};
use crate::k8s::pointer::path;
use crate::k8s::spec::{Env, Source};
use crate::platforms::arc::runner::Runner;
use crate::rules::Report;
use crate::text::{plain, quoted};

const CLAIM_NAME: &str = "ACTIONS_RUNNER_CLAIM_NAME";

pub fn check(pod: &Pod, runner: &Runner, report: &mut Report) {
    if !runner.has_sharing_hook() {
        return;
    }
    let container = runner.container;
    let holder = container.mount_holding(&runner.work);
    let exact = holder.filter(|mount| mount.folder() == runner.work);
    let claim_name = container.env(CLAIM_NAME);
    if let Some(mount) = exact.filter(|mount| may_be_job_claim(pod, *mount, claim_name)) {
        if !mount.part().is_empty() {
            report
                .at(
                    mount.path(),
                    format!(
                        "{} has a subPath, but job pods mount the claim's root and find no script",
                        mount.describe()
                    ),
                )
                .fix("mount the whole volume, or use kubernetes-novolume mode")
                .doubtful();
        }
        return;
    }
    let (work, place) = (plain(&runner.work), holder.map_or_else(|| container.path(), Mount::path));
    let finding = match claim_name {
        _ if runner.strays_from_work_volume() => report
            .at(
                path!(container.path() => "workingDir"),
                format!("workingDir moves the work folder to {work}, off the claim that job pods mount, so they find no script"),
            )
            .fix("remove workingDir"),
        Env::Unset => report
            .at(
                place,
                format!("{work} is not an ephemeral volume named \"work\", so job pods wait for a claim that is not the runner's"),
            )
            .fix(match exact.map(|mount| pod.source(mount)) {
                Some(Source::Claim(_)) => format!("make it one, set {CLAIM_NAME} to its claim, or use kubernetes-novolume mode"),
                _ => "make it one, or use kubernetes-novolume mode".to_owned(),
            }),
        Env::Is(name) => report
            .at(place, format!("{work} is not claim {}, which job pods mount, so they find no script", quoted(name)))
            .fix(format!("mount that claim there, or drop {CLAIM_NAME} and use an ephemeral volume named \"work\"")),
        Env::Unknown => return,
    };
    let are_required = container.env("ACTIONS_RUNNER_REQUIRE_JOB_CONTAINER") == Env::Is("true");
    let is_stock = runner.has_stock_image() && runner.starts_with_stock_script();
    finding.sure_if(are_required && is_stock && container.surely_lacks_env(CLAIM_NAME));
}

fn may_be_job_claim(pod: &Pod, mount: Mount, claim_name: Env) -> bool {
    match (claim_name, pod.source(mount)) {
        (Env::Unknown, _) => true,
        (Env::Unset, Source::Ephemeral(_)) => mount.name == "work",
        (Env::Unset, Source::Claim(_)) if !mount.container.env_from.is_empty() => true,
        (Env::Unset, _) => pod.has_own_claim_at(mount),
        (Env::Is(name), Source::Ephemeral(_)) => name == [&*pod.metadata.name, "-", &*mount.name].concat(),
        // Job pods in another namespace have a claim of their own on the same share.
        (Env::Is(name), Source::Claim(claim)) => {
            claim.claim_name == name || mount.container.env("ACTIONS_RUNNER_KUBERNETES_NAMESPACE") != Env::Unset
        }
        (Env::Is(_), Source::EmptyDir) => false,
        // A hostPath or an inline share may be what the claim is bound to.
        (Env::Is(_), _) => true,
    }
}
