//! A runner's program comes from its image, and must be able to start.

use crate::k8s::mount_path::{is_within, resolve};
use crate::k8s::pod::{Mount, Pod, User};
use crate::k8s::pointer::path;
use crate::k8s::spec::Source;
use crate::platforms::arc::runner::{HOME, Runner, START_SCRIPT};
use crate::rules::Report;

pub fn check(pod: &Pod, runner: &Runner, report: &mut Report) {
    check_program(pod, runner, report);
    check_installer(runner, report);
    check_start(pod, runner, report);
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
                .at(mount.path(), format!("{} hides {effect}", mount.describe()))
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
                        mount.describe()
                    ),
                )
                .fix("mount only caches, such as /home/runner/.cache")
                .doubtful();
        } else if !is_copy_of_image(pod, runner, mount) {
            report
                .at(
                    mount.path(),
                    format!("{} replaces the image's runner files with unknown contents", mount.describe()),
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

fn check_installer(runner: &Runner, report: &mut Report) {
    for mount in runner.container.mounts_at("/runnertmp").filter(|_| runner.is_legacy) {
        report
            .at(mount.path(), format!("{} hides the files that the image installs the runner from", mount.describe()))
            .fix("mount it elsewhere")
            .doubtful();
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
