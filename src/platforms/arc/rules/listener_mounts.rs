//! The controller mounts the listener's generated configuration, then appends whatever the template has.

use crate::finding::report::Report;
use crate::finding::rule::Check;
use crate::k8s::mount_path::is_within;
use crate::k8s::pointer::path;
use crate::k8s::spec::Env;
use crate::platforms::arc::layouts::listener_container;
use crate::platforms::arc::names::{
    LISTENER_CONFIG_FILE as FILE, LISTENER_CONFIG_FOLDER as FOLDER, LISTENER_CONFIG_VOLUME as VOLUME,
};
use crate::pod::Pod;
use crate::rules::builtin_mount_override::RULE;
use crate::rules::context::Context;
use crate::rules::inspection::{PodInspection, Reads};
const LISTENER_VOLUME_TWICE: Check = RULE.check("listener-volume-twice");
const LISTENER_CONFIG_HIDDEN: Check = RULE.check("listener-config-hidden");

pub const INSPECTION: PodInspection =
    PodInspection { checks: &[LISTENER_VOLUME_TWICE, LISTENER_CONFIG_HIDDEN], reads: Reads::Any, run: check };

fn check(pod: &Pod, _: &Context, report: &mut Report) {
    let mut volumes = pod.spec.volumes.iter().enumerate().filter(|(_, volume)| volume.name == VOLUME);
    // Up to ARC 0.6 the listener has no such volume.
    if volumes.next().is_none() {
        return;
    }
    if let Some((index, _)) = volumes.next().filter(|_| pod.is_predicted()) {
        let message = format!("the controller adds its own volume \"{VOLUME}\", so every listener pod is refused");
        report.at(LISTENER_VOLUME_TWICE, path!("spec", "volumes", index), message).fix("give the volume another name");
    }
    let Some(listener) = listener_container(pod) else { return };
    let reads_file = matches!(listener.env("LISTENER_CONFIG_PATH"), Env::Unset | Env::Is(FILE));
    for mount in listener.mounts().filter(|mount| is_within(FILE, mount.folder()) && is_within(mount.folder(), FOLDER))
    {
        let is_duplicate =
            pod.is_predicted() && mount.mount_path.written() == FOLDER && !pod.is_controllers(&mount.path());
        if is_duplicate || (reads_file && mount.name != VOLUME) {
            let message = format!("{} hides the listener's configuration, so it never comes up", mount.describe());
            report
                .at(LISTENER_CONFIG_HIDDEN, mount.path(), message)
                .about(&mount.name)
                .fix(format!("mount it outside {FOLDER}"));
        }
    }
}
