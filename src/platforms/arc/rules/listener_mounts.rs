//! The controller mounts the listener's generated configuration, then appends whatever the template has.

use crate::k8s::mount_path::is_within;
use crate::k8s::pod::Pod;
use crate::k8s::spec::Env;
use crate::rules::Report;

pub const VOLUME: &str = "listener-config";
const FOLDER: &str = "/etc/gha-listener";
const FILE: &str = "/etc/gha-listener/config.json";

pub fn check(pod: &Pod, report: &mut Report) {
    if pod.is_template() && pod.volume(VOLUME).is_some() {
        report
            .at(
                pod.volume_path(VOLUME),
                format!("the controller adds its own volume \"{VOLUME}\", so every listener pod is refused"),
            )
            .fix("give the volume another name");
    }
    // Up to ARC 0.6 the listener has no such mount.
    let Some(listener) = pod.listener().filter(|_| pod.is_template() || pod.volume(VOLUME).is_some()) else { return };
    let reads_file = matches!(listener.env("LISTENER_CONFIG_PATH"), Env::Unset | Env::Is(FILE));
    for mount in listener.mounts().filter(|mount| is_within(FILE, mount.folder()) && is_within(mount.folder(), FOLDER))
    {
        let is_duplicate = pod.is_template() && mount.mount_path.written() == FOLDER;
        if is_duplicate || (reads_file && mount.name != VOLUME) {
            report
                .at(
                    mount.path(),
                    format!("{} hides the listener's configuration, so it never comes up", mount.describe()),
                )
                .fix(format!("mount it outside {FOLDER}"));
        }
    }
}
