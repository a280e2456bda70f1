//! Tools write beside their configuration. A Secret over the folder is read-only, and a mount inside it makes it root's.

use super::context::Context;
use super::inspection::{PodInspection, Reads};
use crate::finding::report::Report;
use crate::finding::rule::{Action, Check, Rule};
use crate::k8s::mount_path::below;
use crate::k8s::pod_view::{Mount, Slot};
use crate::k8s::volume::Volume;
use crate::pod::{Home, Pod, User};
use crate::text::{plain, quoted};

static RULE: Rule = Rule {
    id: "config-folder-unwritable",
    symptom: "`mkdir /home/runner/.docker/buildx: read-only file system`, or `permission denied` there",
    default: Action::Warn,
    supports: &[Action::Deny],
    doc: include_str!("../../docs/rules/config-folder-unwritable.md"),
    symptom_file: include_str!("config_folder_unwritable.symptoms.yaml"),
};

pub const READ_ONLY: Check = RULE.check("read-only");
const ROOT_OWNED: Check = RULE.warning("root-owned");

pub const INSPECTION: PodInspection = PodInspection { checks: &[READ_ONLY, ROOT_OWNED], reads: Reads::Any, run: check };

/// A folder in the home, who writes to it, and the variables that send them elsewhere. `.ssh`, `.aws` and `.kube` work read-only.
const TOOLS: [(&str, &str, &[&str]); 10] = [
    (".docker", "docker login and buildx", &["DOCKER_CONFIG", "BUILDX_CONFIG"]),
    (".m2", "Maven", &["MAVEN_OPTS", "MAVEN_ARGS"]),
    (".gradle", "Gradle", &["GRADLE_USER_HOME"]),
    (".cargo", "Cargo", &["CARGO_HOME"]),
    (".npm", "npm", &["npm_config_cache", "NPM_CONFIG_CACHE"]),
    (".nuget", "NuGet", &["NUGET_PACKAGES"]),
    (".azure", "the Azure CLI", &["AZURE_CONFIG_DIR"]),
    (".cache", "tools with a cache", &["XDG_CACHE_HOME"]),
    (".config", "tools with settings", &["XDG_CONFIG_HOME"]),
    (".local", "pip and others", &["XDG_DATA_HOME"]),
];

/// Who writes to this folder of a home, such as `.m2`.
pub fn writers_of(folder: &str) -> Option<&'static str> {
    TOOLS.into_iter().find(|(name, ..)| *name == folder).map(|(_, tools, _)| tools)
}

fn check(pod: &Pod, _: &Context, report: &mut Report) {
    let has_dot_folder = |container: &Slot| container.mounts().any(|mount| mount.folder().contains("/."));
    let mut containers = pod.containers().filter(has_dot_folder);
    let with_home = containers.find_map(|container| Some((container, pod.duties(container).home?)));
    let Some((container, home)) = with_home.filter(|(container, _)| container.surely_lacks_env("HOME")) else { return };
    // What follows the home in each mount's path, such as `.m2`.
    let in_home = container.mounts().filter_map(|mount| below(mount.folder(), home.folder)?.split('/').next());
    let mounted: Vec<&str> = in_home.filter(|name| writers_of(name).is_some()).collect();
    for (name, tools, variables) in TOOLS {
        if mounted.contains(&name) && variables.iter().all(|variable| container.surely_lacks_env(variable)) {
            check_folder(pod, container, home, name, tools, report);
        }
    }
}

fn check_folder(pod: &Pod, container: Slot, home: Home, name: &str, tools: &str, report: &mut Report) {
    let folder = &format!("{}/{name}", home.folder);
    if let Some(mount) = container.mounts_at(folder).last() {
        // A person may well want a volume of theirs read-only.
        let is_unmeant = pod.layout.runs_builds() || pod.source(mount).is_read_only();
        if !pod.is_writable(mount) && is_unmeant {
            report
                .at(
                    READ_ONLY,
                    mount.path(),
                    format!("{} is read-only, so {tools} cannot write there", describe(pod, mount)),
                )
                .about(&mount.name)
                .about(folder)
                .fix(home.read_only_fix);
        }
    } else if let Some(mount) = mount_that_makes(pod, container, folder).filter(|_| (home.lacks)(name)) {
        let shown = plain(folder);
        report
            .at(
                ROOT_OWNED,
                mount.path(),
                format!("{} leaves {shown} to root, so {tools} cannot write there", describe(pod, mount)),
            )
            .about(&mount.name)
            .about(folder)
            .fix(format!("mount {} at {shown} too", home.scratch));
    }
}

/// A controller may have moved the volume, or brought it by a label.
fn describe<'a>(pod: &Pod<'a>, mount: Mount<'a>) -> String {
    let name = (pod.layout.authors_volume)(pod, mount);
    let is_brought = !pod.layout.runs_builds() && pod.volume(name).and_then(Volume::object_name) == Some(name);
    format!(
        "{} {} at {}",
        if is_brought { "automounted object" } else { "volume" },
        quoted(name),
        plain(mount.folder())
    )
}

/// The runtime makes a mount's missing parents, as root. `folder` must be one that the image lacks.
pub fn mount_that_makes<'a>(pod: &Pod<'a>, container: Slot<'a>, folder: &str) -> Option<Mount<'a>> {
    let inside = container.mounts().find(|mount| below(mount.folder(), folder).is_some_and(|rest| !rest.is_empty()))?;
    let mends_owner = container.runs("chown") || container.runs("chmod") || container.lifecycle.post_start.is_some();
    // An init container may make it in a volume above it, and a lasting one may have it from before.
    let is_there =
        container.mount_holding(folder).is_some_and(|holder| holder.folder() == folder || !pod.is_unfilled(holder));
    let is_other_user = matches!(pod.user(container), User::Uid(_) | User::NonRoot);
    (is_other_user && !mends_owner && !is_there).then_some(inside)
}
