//! The container hooks mount the work folder and node, then append whatever the hook template has.

use crate::k8s::mount_path::is_within;
use crate::k8s::pod::{Mount, Pod};
use crate::k8s::spec::{Source, Volume};
use crate::platforms::arc::runner::JOB_WORK;
use crate::rules::Report;

const EXTERNALS: &str = "/__e";
const SCRIPTS: &str = "/__w/_temp";
const REWRITTEN: [&str; 4] = [SCRIPTS, "/__w/_actions", "/github/home", "/github/workflow"];

pub fn check(pod: &Pod, report: &mut Report) {
    let Some(job) = pod.container("job") else { return };
    let work = pod.volume("work").map(Volume::source);
    // Hooks up to 0.7 share the runner's claim. Later ones copy into emptyDirs, and 0.8.0 has no work volume.
    let is_shared = matches!(work, Some(Source::Claim(_)));
    let is_builtin =
        |mount: Mount| mount.name == "work" || (!is_shared && matches!(&*mount.name, "externals" | "github"));
    // A container step needs no node.
    let externals = job.mounts_at(EXTERNALS).last().filter(|_| pod.metadata.name.ends_with("-workflow"));
    for mount in job.mounts() {
        let folder = mount.folder();
        let what = || mount.describe();
        let is_foreign = !is_builtin(mount);
        let replaces_work = folder == JOB_WORK && work.is_some() && (mount.name != "work" || !mount.part().is_empty());
        if replaces_work && is_shared {
            report
                .at(mount.path(), format!("{} hides the job's work folder, so no step finds its script", what()))
                .fix("mount it elsewhere in the hook template, such as /__w/_tool");
        } else if folder == JOB_WORK && !pod.is_writable(mount) {
            report.at(mount.path(), format!("{} is read-only, so every step fails", what())).fix("mount it writable");
        } else if replaces_work {
            // These hooks copy the scripts into whatever is mounted there, so steps can still run.
            report
                .at(mount.path(), format!("{} hides the work folder that the hook's fs-init prepares", what()))
                .fix("mount it elsewhere in the hook template, such as /__w/_tool")
                .doubtful();
        } else if folder == SCRIPTS && is_foreign && is_shared {
            report
                .at(
                    mount.path(),
                    format!("{} hides the scripts that the runner writes, so no step finds its own", what()),
                )
                .fix("mount it elsewhere in the hook template");
        } else if externals == Some(mount) && is_foreign {
            report
                .at(mount.path(), format!("{} hides the runner's node, so JavaScript actions fail", what()))
                .fix("mount it elsewhere in the hook template")
                .sure_if(pod.is_unfilled(mount) || matches!(pod.source(mount), Source::Config));
        } else if externals == Some(mount) && pod.is_unfilled(mount) {
            report
                .at(mount.path(), format!("nothing copies node into {}, so JavaScript actions fail", what()))
                .fix("keep the hook's fs-init when the template sets initContainers")
                .doubtful();
        } else if let Some(owned) = REWRITTEN.iter().find(|owned| is_foreign && is_within(folder, owned)) {
            report
                .at(
                    mount.path(),
                    format!("{} hides files that the hook puts in {owned}, or is overwritten by them", what()),
                )
                .fix(format!("mount it outside {owned}, unless that is intended"))
                .doubtful();
        }
    }
}
