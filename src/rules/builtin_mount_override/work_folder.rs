//! A runner must be able to write its work folder and have it to itself, and job pods must find the same files.

use crate::model::mount_path::below;
use crate::model::pod::{Mount, Pod};
use crate::model::runner::{HOME, Runner};
use crate::model::spec::{Env, Source};
use crate::model::subject::Subject;
use crate::model::text::{plain, quoted};
use crate::rules::{Context, Report};

/// The hook of version 0.7 in the stock image, which hands the runner's claim to the job pod.
const SHARING_HOOK: &str = "/home/runner/k8s/index.js";
/// Below the work folder, the runner or its hook empties these before each job.
const WIPED: [&str; 3] = ["_temp", "_actions", "externals"];

pub fn check(subject: &Subject, context: &Context, report: &mut Report) {
    let Some((pod, runner)) = subject.runner() else { return };
    let holder = runner.container.mount_holding(&runner.work);
    if let Some(mount) = holder {
        let is_common = || {
            context.outlives_pod(&pod.source(mount))
                && !mount.is_per_pod()
                && !is_claim_of_pod(pod, mount)
                && !context.has_one_runner(subject)
        };
        check_volume(pod, &runner, mount, is_common, report);
    }
    if has_sharing_hook(&runner) {
        check_claim_for_hook(pod, &runner, holder, report);
    }
    check_wiped(&runner, report);
}

fn check_volume(pod: &Pod, runner: &Runner, mount: Mount, is_common: impl Fn() -> bool, report: &mut Report) {
    let is_exact = mount.folder() == runner.work;
    let (volume, work) = (|| quoted(&mount.name), || plain(&runner.work));
    if !pod.is_writable(mount) {
        report
            .at(
                mount.path(),
                format!("volume {} makes the work folder {} read-only, so every job fails", volume(), work()),
            )
            .fix("mount a writable volume there")
            .sure_if(is_exact || runner.is_legacy || runner.has_stock_layout());
    } else if let Some(hidden) = runner.container.mounts_at(&runner.work).find(|other| other.name != &*mount.name) {
        // The same spelling twice is reported as a duplicate.
        if hidden.mount_path.written() != mount.mount_path.written() {
            let hidden = quoted(&hidden.name);
            report
                .at(
                    mount.path(),
                    format!("volumes {hidden} and {} are both at {}, and one hides the other", volume(), work()),
                )
                .fix("to replace the work volume, name yours \"work\"")
                .doubtful();
        }
    } else if is_exact && is_common() {
        report
            .at(
                mount.path(),
                format!(
                    "all runners share {} as their work folder, and each job wipes the others' files",
                    mount.describe()
                ),
            )
            // Job pods would not follow a subPath.
            .fix(match has_sharing_hook(runner) {
                true => "use an ephemeral volume named \"work\"",
                false => "use an ephemeral volume, or subPathExpr: $(POD_NAME)",
            })
            .doubtful();
    }
}

/// A StatefulSet names each claim after its pod, and so does an ephemeral volume.
fn is_claim_of_pod(pod: &Pod, mount: Mount) -> bool {
    let (Source::Claim(claim), Some(name)) = (pod.source(mount), pod.metadata.name.non_empty()) else { return false };
    !pod.is_template() && (claim.claim_name.ends_with(name) || claim.claim_name.strip_prefix(name) == Some("-work"))
}

fn has_sharing_hook(runner: &Runner) -> bool {
    let is_replaced =
        || runner.container.mount_holding(SHARING_HOOK).is_some_and(|mount| mount.folder().len() > HOME.len());
    !runner.is_legacy && runner.hook() == Some(SHARING_HOOK) && !is_replaced()
}

fn check_claim_for_hook(pod: &Pod, runner: &Runner, holder: Option<Mount>, report: &mut Report) {
    let container = runner.container;
    let exact = holder.filter(|mount| mount.folder() == runner.work);
    let is_own_claim = |mount: Mount| {
        (mount.name == "work" && matches!(pod.source(mount), Source::Ephemeral(_))) || is_claim_of_pod(pod, mount)
    };
    if container.env("ACTIONS_RUNNER_CLAIM_NAME") == Env::Unset && !exact.is_some_and(is_own_claim) {
        let are_required = container.env("ACTIONS_RUNNER_REQUIRE_JOB_CONTAINER") == Env::Is("true");
        let is_stock = runner.has_stock_image() && runner.starts_with_stock_script() && container.env_from.is_empty();
        let (work, effect) = (plain(&runner.work), "job pods wait for a claim that is not the runner's");
        report
            .at(
                holder.map_or_else(|| container.path(), Mount::path),
                format!("{work} is not an ephemeral volume named \"work\", so {effect}"),
            )
            .fix("make it one, set ACTIONS_RUNNER_CLAIM_NAME, or use kubernetes-novolume mode")
            .sure_if(is_stock && are_required);
    } else if let Some(mount) = exact.filter(|mount| !mount.part().is_empty()) {
        report
            .at(
                mount.path(),
                format!("{} has a subPath, but job pods mount the claim's root and find no script", mount.describe()),
            )
            .fix("mount the whole volume, or use kubernetes-novolume mode")
            .doubtful();
    }
}

fn check_wiped(runner: &Runner, report: &mut Report) {
    for mount in runner.container.mounts() {
        let first_step = below(mount.folder(), &runner.work).and_then(|rest| rest.split('/').next());
        if let Some(wiped) = first_step.filter(|step| WIPED.contains(step)) {
            report
                .at(
                    mount.path(),
                    format!("{} is inside {wiped}, which is wiped or overwritten for each job", mount.describe()),
                )
                .fix("mount it elsewhere, such as _work/_tool")
                .doubtful();
        }
    }
}
