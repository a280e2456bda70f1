//! A runner's program comes from its image, and it must be able to write its work folder.

use crate::model::mount_path::{below, is_within, resolve};
use crate::model::pod::{Mount, Pod, User};
use crate::model::pointer::path;
use crate::model::runner::{HOME, Runner, START_SCRIPT};
use crate::model::spec::{Env, Source};
use crate::model::text::{plain, quoted};
use crate::rules::{Context, Report};

/// The hook of version 0.7 in the stock image, which hands the runner's claim to the job pod.
const SHARING_HOOK: &str = "/home/runner/k8s/index.js";
/// Below the work folder, the runner or its hook empties these before each job.
const WIPED: [&str; 3] = ["_temp", "_actions", "externals"];

pub fn check(pod: &Pod, context: &Context, report: &mut Report) {
    let Some(runner) = Runner::of(pod) else { return };
    check_program(pod, &runner, report);
    check_work(pod, &runner, context, report);
    check_claim_for_hook(pod, &runner, report);
    check_wiped(&runner, report);
    check_start(pod, &runner, report);
}

fn describe(mount: Mount) -> String {
    format!("volume {} at {}", quoted(&mount.name), plain(mount.folder()))
}

fn check_program(pod: &Pod, runner: &Runner, report: &mut Report) {
    let own = [
        (START_SCRIPT, "run.sh, so the runner cannot start"),
        ("/home/runner/bin", "the runner's program, so it cannot start"),
        ("/home/runner/externals", "the runner's node, so every action fails"),
    ];
    let hook = runner.hook().map(resolve);
    let hook = hook.as_deref().map(|hook| (hook, "the container hook, so container jobs fail"));
    let mut reported = Vec::new();
    for (file, effect) in own.into_iter().filter(|_| runner.has_stock_layout()).chain(hook) {
        let Some(mount) = runner.container.mount_holding(file).filter(|mount| !reported.contains(mount)) else {
            continue;
        };
        let is_hook = hook.is_some_and(|(hook, _)| hook == file);
        let source = pod.source(mount);
        // A ConfigMap may bring a script of the user's own, but not the whole runner.
        let is_own_script = (is_hook && mount.folder() != HOME) || (file == START_SCRIPT && mount.folder() == file);
        let is_empty = pod.is_unfilled(mount) || (matches!(source, Source::Config) && !is_own_script);
        // The legacy image installs itself, hook and all, into its volume.
        if runner.is_legacy && is_within(&runner.home, mount.folder()) || (is_own_script && !is_empty) {
            continue;
        }
        reported.push(mount);
        if is_empty {
            report
                .at(mount.path(), format!("{} hides {effect}", describe(mount)))
                .fix("mount it elsewhere, such as /home/runner/.cache, or fill it in an init container")
                // Another command may fill the folder before it starts the runner.
                .sure_if(
                    runner.starts_with_stock_script()
                        || (runner.has_stock_image() && runner.container.words().next().is_none()),
                );
        } else if source.is_lasting() {
            report
                .at(
                    mount.path(),
                    format!(
                        "{} replaces the image's runner files, and shares credentials with other pods",
                        describe(mount)
                    ),
                )
                .fix("mount only caches, such as /home/runner/.cache")
                .doubtful();
        } else if !is_copy_of_image(pod, runner, mount) {
            report
                .at(
                    mount.path(),
                    format!("{} replaces the image's runner files with unknown contents", describe(mount)),
                )
                .fix("fill it in an init container that copies from the runner's own image")
                .doubtful();
        }
    }
}

/// The usual set-up for a read-only root file system, and the cure that this rule itself gives.
fn is_copy_of_image(pod: &Pod, runner: &Runner, mount: Mount) -> bool {
    pod.containers().any(|container| {
        container.runs_first()
            && container.image == &*runner.container.image
            && container.mounts().any(|other| other.name == &*mount.name && !other.read_only)
            && ["cp", "mv", "rsync", "tar"].into_iter().any(|tool| container.runs(tool))
    })
}

fn check_work(pod: &Pod, runner: &Runner, context: &Context, report: &mut Report) {
    let holder = runner.container.mount_holding(&runner.work);
    let Some(mount) = holder else { return };
    let is_exact = mount.folder() == runner.work;
    let work = || plain(&runner.work);
    if !pod.is_writable(mount) {
        report
            .at(
                mount.path(),
                format!(
                    "volume {} makes the work folder {} read-only, so every job fails",
                    quoted(&mount.name),
                    work()
                ),
            )
            .fix("mount a writable volume there")
            .sure_if(is_exact || runner.is_legacy || runner.has_stock_layout());
    } else if let Some(hidden) = runner.container.mounts_at(&runner.work).find(|other| other.name != &*mount.name) {
        // The same spelling twice is reported as a duplicate.
        if hidden.mount_path.written() != mount.mount_path.written() {
            report
                .at(
                    mount.path(),
                    format!(
                        "volumes {} and {} are both at {}, and one hides the other",
                        quoted(&hidden.name),
                        quoted(&mount.name),
                        work()
                    ),
                )
                .fix("to replace the work volume, name yours \"work\"")
                .doubtful();
        }
    } else if is_exact
        && context.outlives_pod(&pod.source(mount))
        && !mount.is_per_pod()
        && !is_claim_of_pod(pod, mount)
    {
        report
            .at(
                mount.path(),
                format!(
                    "all runners share {} as their work folder, and each job wipes the others' files",
                    describe(mount)
                ),
            )
            .fix("use an ephemeral volume, or subPathExpr: $(POD_NAME)")
            .doubtful();
    }
}

/// A StatefulSet names each claim after its pod, and so does an ephemeral volume.
fn is_claim_of_pod(pod: &Pod, mount: Mount) -> bool {
    let (Source::Claim(claim), Some(name)) = (pod.source(mount), pod.metadata.name.non_empty()) else { return false };
    !pod.is_template() && (claim.claim_name.ends_with(name) || claim.claim_name.strip_prefix(name) == Some("-work"))
}

fn check_claim_for_hook(pod: &Pod, runner: &Runner, report: &mut Report) {
    let container = runner.container;
    let has_sharing_hook = !runner.is_legacy && runner.hook() == Some(SHARING_HOOK);
    let is_replaced = || container.mount_holding(SHARING_HOOK).is_some_and(|mount| mount.folder().len() > HOME.len());
    if !has_sharing_hook || is_replaced() || container.env("ACTIONS_RUNNER_CLAIM_NAME") != Env::Unset {
        return;
    }
    let mount = container.mount_holding(&runner.work);
    let is_right = |mount: Mount| {
        let is_claim =
            (mount.name == "work" && matches!(pod.source(mount), Source::Ephemeral(_))) || is_claim_of_pod(pod, mount);
        is_claim && mount.folder() == runner.work
    };
    if !mount.is_some_and(is_right) {
        let are_required = container.env("ACTIONS_RUNNER_REQUIRE_JOB_CONTAINER") == Env::Is("true");
        report
            .at(
                mount.map_or_else(|| container.path(), Mount::path),
                format!("{} is not an ephemeral volume named \"work\", so job pods wait for a claim that is not the runner's", plain(&runner.work)),
            )
            .fix("make it one, set ACTIONS_RUNNER_CLAIM_NAME, or use kubernetes-novolume mode")
            .sure_if(runner.has_stock_image() && runner.starts_with_stock_script() && are_required && container.env_from.is_empty());
    }
}

fn check_wiped(runner: &Runner, report: &mut Report) {
    for mount in runner.container.mounts() {
        let first_step = below(mount.folder(), &runner.work).and_then(|rest| rest.split('/').next());
        if let Some(wiped) = first_step.filter(|step| WIPED.contains(step)) {
            report
                .at(
                    mount.path(),
                    format!("{} is inside {wiped}, which is wiped or overwritten for each job", describe(mount)),
                )
                .fix("mount it elsewhere, such as _work/_tool")
                .doubtful();
        } else if runner.is_legacy && mount.folder() == "/runnertmp" {
            report
                .at(
                    mount.path(),
                    format!("{} hides the files that the image installs the runner from", describe(mount)),
                )
                .fix("mount it elsewhere")
                .doubtful();
        }
    }
}

fn check_start(pod: &Pod, runner: &Runner, report: &mut Report) {
    let container = runner.container;
    if !runner.starts_with_stock_script() {
        return;
    }
    let has_writable_home = || container.mount_holding(HOME).is_some_and(|mount| pod.is_writable(mount));
    if container.security_context.read_only_root_filesystem == Some(true) && !has_writable_home() {
        report
            .at(
                path!(container.path() => "securityContext", "readOnlyRootFilesystem"),
                format!("{HOME} is read-only, so run.sh cannot write beside itself"),
            )
            .fix("mount an emptyDir there, and fill it in an init container")
            .doubtful();
    }
    // Another image may set the variable itself.
    if runner.has_stock_image()
        && pod.user(container) == User::Root
        && container.surely_lacks_env("RUNNER_ALLOW_RUNASROOT")
    {
        report
            .at(container.path(), "the runner is uid 0, and run.sh exits with \"Must not run interactively with sudo\"")
            .fix("run it as uid 1001, or set RUNNER_ALLOW_RUNASROOT=1")
            .doubtful();
    }
}
