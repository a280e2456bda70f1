//! What keeps dockerd, or the runner beside it, from starting.

use ahash::HashSet;

use super::checks::{NO_DAEMON, NOT_ROOT, RUN_READ_ONLY, SECOND_DAEMON, UNPRIVILEGED};
use crate::finding::report::Report;
use crate::k8s::pod_view::{Mount, Slot};
use crate::k8s::pointer::{Path, path};
use crate::k8s::volume::VolumeSource;
use crate::platforms::arc::docker::{has_dind_image, is_rootless, through_link};
use crate::platforms::arc::runner::{Runner, is_legacy_image};
use crate::pod::Pod;
use crate::text::{plain, quoted};

pub fn check(pod: &Pod, runner: &Runner, daemon: Slot, report: &mut Report) {
    if !has_dind_image(daemon) || is_rootless(daemon) {
        return;
    }
    let (name, own) = (quoted(&daemon.name), &daemon.security_context);
    if let Some((place, setting)) = non_root_setting(pod, daemon) {
        let wanted = "securityContext: {privileged: true, runAsUser: 0, runAsNonRoot: false}";
        let fix = if runner.is_legacy {
            // Without the first, the controller drops the runner's env and resources.
            format!("under containers, list \"runner\" and then \"docker\" with {wanted}")
        } else if place.starts_with(&daemon.path()) {
            format!("give that container {wanted}")
        } else {
            // The chart's own dind container takes no settings.
            "move runAsUser and runAsNonRoot from the pod's securityContext to the runner's".to_owned()
        };
        report
            .at(NOT_ROOT, place, format!("container {name} gets {setting}, but dockerd starts only as root"))
            .about(&daemon.name)
            .fix(fix);
    } else if !own.adds("SYS_ADMIN") && !pod.spec.is_sandboxed() && own.se_linux_options.is_none() {
        report
            .at(
                UNPRIVILEGED,
                path!(daemon.path() => "securityContext"),
                format!("container {name} is not privileged, so dockerd exits at start"),
            )
            .about(&daemon.name)
            .fix("set its securityContext.privileged: true, with no allowPrivilegeEscalation: false");
    }
}

fn non_root_setting(pod: &Pod, daemon: Slot) -> Option<(Path, String)> {
    let (own, shared) = (&daemon.security_context, pod.security_context());
    let place = |is_own: bool, key: &str| match is_own {
        true => path!(daemon.path() => "securityContext", key),
        false => path!("spec", "securityContext", key),
    };
    if let Some(uid) = own.run_as_user.or(shared.run_as_user).filter(|uid| *uid != 0) {
        return Some((place(own.run_as_user.is_some(), "runAsUser"), format!("runAsUser: {uid}")));
    }
    let shuns_root = own.run_as_non_root.or(shared.run_as_non_root) == Some(true);
    shuns_root.then(|| (place(own.run_as_non_root.is_some(), "runAsNonRoot"), "runAsNonRoot: true".to_owned()))
}

pub fn check_image(runner: &Runner, report: &mut Report) {
    let image = &runner.container.image;
    if !runner.is_legacy || !is_legacy_image(image) {
        return;
    }
    let (has_dockerd, place) = (image.contains("-dind"), path!(runner.container.path() => "image"));
    if runner.has_dockerd_within() && !has_dockerd {
        report
            .at(
                NO_DAEMON,
                place,
                format!("dockerdWithinRunnerContainer makes no sidecar, and image {} has no dockerd", quoted(image)),
            )
            .fix("set image to its -dind variant, such as summerwind/actions-runner-dind");
    } else if !runner.has_dockerd_within() && has_dockerd && !runner.container.security_context.is_privileged() {
        report
            .at(SECOND_DAEMON, place, "this image starts a dockerd of its own, which fails without privileges")
            .fix("set dockerdWithinRunnerContainer: true, or use the image without -dind");
    }
}

/// The runtime makes the token's folder below `/run`, unless a container that started earlier has made it there.
pub fn check_token_folder(pod: &Pod, report: &mut Report) {
    let is_run = |mount: &Mount| through_link(mount.folder()) == "/run";
    if !pod.mounts().any(|mount| mount.read_only && is_run(&mount)) {
        return;
    }
    let in_order =
        pod.containers().filter(|slot| slot.is_init()).chain(pod.containers().filter(|slot| !slot.is_init()));
    let mut prepared = HashSet::default();
    for container in in_order {
        let gets_token = match pod.is_predicted() {
            true => !pod.spec.declines_token(),
            false => container.mounts().any(|mount| through_link(mount.folder()).starts_with("/run/secrets/")),
        };
        let Some(mount) = container.mounts().find(is_run).filter(|_| gets_token) else { continue };
        let folder = (mount.get().name.as_str(), mount.get().part());
        if !mount.read_only {
            prepared.insert(folder);
        } else if matches!(pod.source(mount), VolumeSource::EmptyDir) && !prepared.contains(&folder) {
            let (name, folder) = (quoted(&container.name), plain(mount.folder()));
            report
                .at(
                    RUN_READ_ONLY,
                    path!(mount.path() => "readOnly"),
                    format!(
                        "{folder} is read-only in container {name}, so its token cannot be mounted and it never starts"
                    ),
                )
                .about(&container.name)
                .fix("remove readOnly");
        }
    }
}
