//! Overrides are merged as the operator merges them, and the result is compared with what it built.

use std::cell::LazyCell;

use ahash::{HashMap, HashSet};
use serde_json::{Value, json};

use super::mount_checks::{
    CLAIM_EXPOSED, MOUNT_COLLIDES, MOUNT_HIDDEN, MOUNT_READ_ONLY, MOUNT_REDIRECTED, MOUNT_REMOVED,
    SUB_PATH_OVERWRITTEN, VOLUME_REPLACED, VOLUME_UNUSED, VOLUMES_DROPPED,
};
use crate::finding::report::Report;
use crate::finding::rule::Check;
use crate::k8s::json::{entries, field, name_of, text_at};
use crate::k8s::merge::{PATCH, merge};
use crate::k8s::mount_path::resolve;
use crate::k8s::pointer::{Path, path};
use crate::platforms::devworkspace::devfile::Storage;
use crate::platforms::devworkspace::names::{CHE_CLAIM, COMMON_CLAIM, HOME, PROJECTS};
use crate::platforms::devworkspace::overrides::Override;
use crate::platforms::devworkspace::standing::{BuiltinMount, Standing};
use crate::platforms::devworkspace::workspace::{Workspace, sources, volumes};
use crate::text::{plain, quoted};

/// The fields of a source that say what the volume holds.
const CONTENT: [&str; 5] = ["name", "secretName", "claimName", "items", "sources"];

/// Sources that no container can write to.
const READ_ONLY_SOURCES: [&str; 5] = ["secret", "configMap", "projected", "downwardAPI", "image"];

pub fn check(workspace: &Workspace, report: &mut Report) {
    check_volumes(workspace, report);
    for patch in workspace.container_overrides() {
        if let Ok(merged) = workspace.merge_container(patch) {
            Container::new(workspace, patch, merged).check(report);
        }
    }
}

fn check_volumes(workspace: &Workspace, report: &mut Report) {
    let Some(pod) = workspace.merged_pod() else { return };
    let merged = LazyCell::new(|| volumes(pod).map(|volume| (name_of(volume), volume)).collect::<HashMap<_, _>>());
    let places = LazyCell::new(|| workspace.volume_places());
    let mut wiped = Vec::new();
    for (builtin, standing) in workspace.builtin_volumes() {
        let name = name_of(builtin);
        let is_sure = *standing == Standing::Required;
        let (fault, place) = match (merged.get(name), places.get(name)) {
            (None, None) => {
                wiped.push(quoted(name));
                continue;
            }
            (None, Some(place)) => (Some("is removed, so its mounts dangle"), place),
            (Some(volume), Some(place)) => (volume_fault(builtin, volume), place),
            (Some(_), None) => continue,
        };
        // The sources are cloned into whatever stands in for their emptyDir, so the workspace may well run.
        let may_work = builtin.get("emptyDir").is_some() && merged.get(name).is_some_and(|volume| is_writable(volume));
        if let Some(fault) = fault {
            report
                .at(VOLUME_REPLACED, place.clone(), format!("built-in volume {} {fault}", quoted(name)))
                .about(name)
                .fix("leave it alone, and give your volume another name")
                .sure_if(is_sure && !may_work);
        }
    }
    if let Some(patch) = workspace.pod_overrides().find(|patch| !wiped.is_empty() && wipes_volumes(patch)) {
        report
            .at(
                VOLUMES_DROPPED,
                path!(patch.path => "spec", "volumes"),
                format!(
                    "{} drops built-in volumes {}, so the Deployment is refused",
                    patch.describe(),
                    wiped.join(", ")
                ),
            )
            .fix("list only your own volumes, with no null, $patch or $retainKeys around them");
    }
    for name in volumes(pod).map(name_of).filter(|name| workspace.is_on_claim(name)) {
        if let Some(place) = places.get(name) {
            report
                .at(
                    VOLUME_UNUSED,
                    place.clone(),
                    format!("volume {} is never used: mounts of that name go to the workspace's claim", quoted(name)),
                )
                .about(name)
                .fix("give your volume another name, and mount it with container-overrides");
        }
    }
}

/// Whether it drops volumes without naming them.
fn wipes_volumes(patch: &Override) -> bool {
    let unnamed = json!({"name": "<any other volume>"});
    let pod = json!({"spec": {"volumes": [unnamed]}});
    merge(pod, patch.value).is_ok_and(|pod| !volumes(&pod).any(|volume| *volume == unnamed))
}

fn is_writable(volume: &Value) -> bool {
    let is_open = |source| !READ_ONLY_SOURCES.contains(&source) && *field(field(volume, source), "readOnly") != true;
    sources(volume).count() == 1 && sources(volume).all(is_open)
}

fn volume_fault(builtin: &Value, merged: &Value) -> Option<&'static str> {
    let source = sources(builtin).next()?;
    let (before, after) = (field(builtin, source), field(merged, source));
    if sources(merged).nth(1).is_some() {
        Some("gains a second source, so the Deployment is refused")
    } else if source == "emptyDir" && sources(merged).next().is_none() {
        None
    } else if after.is_null() && source == "emptyDir" && is_writable(merged) {
        Some("is replaced, so its files are kept elsewhere than the storage type says")
    } else if after.is_null() {
        Some("is replaced, so the workspace loses what it holds")
    } else if CONTENT.iter().any(|key| field(before, key) != field(after, key)) {
        Some("is redirected, so the workspace loses what it holds")
    } else if *field(after, "readOnly") == true {
        Some("is made read-only, so the workspace cannot write its files")
    } else {
        None
    }
}

/// What an override does to a built-in mount.
#[derive(Clone, Copy)]
enum Harm {
    Removes,
    Collides,
    Replaces,
    Hides,
    MakesReadOnly,
    Redirects,
}

impl Harm {
    fn check(self) -> Check {
        match self {
            Self::Removes => MOUNT_REMOVED,
            Self::Collides => MOUNT_COLLIDES,
            Self::Replaces | Self::Hides => MOUNT_HIDDEN,
            Self::MakesReadOnly => MOUNT_READ_ONLY,
            Self::Redirects => MOUNT_REDIRECTED,
        }
    }

    fn verb(self) -> &'static str {
        match self {
            Self::Removes => "removes",
            Self::Collides => "collides with",
            Self::Replaces => "replaces",
            Self::Hides => "hides",
            Self::MakesReadOnly => "makes read-only",
            Self::Redirects => "redirects",
        }
    }
}

struct Container<'a> {
    workspace: &'a Workspace<'a>,
    patch: &'a Override<'a>,
    /// The container after the merge.
    merged: &'a Value,
    /// The index of the override's last entry for each path as written.
    indexes: HashMap<&'a str, usize>,
}

fn path_of(mount: &Value) -> &str {
    text_at(mount, "/mountPath")
}

fn has_part(mount: &Value) -> bool {
    !text_at(mount, "/subPath").is_empty() || !text_at(mount, "/subPathExpr").is_empty()
}

impl<'a> Container<'a> {
    fn new(workspace: &'a Workspace<'a>, patch: &'a Override<'a>, merged: &'a Value) -> Self {
        let indexes = patch.entries("volumeMounts").map(|(index, mount)| (path_of(mount), index)).collect();
        Self { workspace, patch, merged, indexes }
    }

    fn name(&self) -> &str {
        self.patch.component.map(name_of).unwrap_or_default()
    }

    fn place(&self, written: &str) -> Path {
        let list = path!(self.patch.path => "volumeMounts");
        self.indexes.get(written).map_or(list.clone(), |index| path!(list => *index))
    }

    fn check(&self, report: &mut Report) {
        let builtins = self.workspace.builtin_mounts(self.patch);
        let mounts = || entries(self.merged, "volumeMounts").map(|(_, mount)| mount);
        if self.patch.may_drop_builtins() {
            self.check_removals(builtins, report);
        }
        // An entry changes the mount whose path it repeats, and is not to blame for others on that folder.
        let by_path = LazyCell::new(|| builtins.iter().map(|own| (own.path.as_str(), own)).collect::<HashMap<_, _>>());
        let by_folder: HashMap<_, _> = builtins.iter().rev().map(|builtin| (resolve(&builtin.path), builtin)).collect();
        for mount in mounts().filter(|mount| self.indexes.contains_key(path_of(mount))) {
            if let Some(first) = by_folder.get(&resolve(path_of(mount))) {
                self.check_mount(by_path.get(path_of(mount)).unwrap_or(first), mount, report);
            }
        }
        for (index, mount) in self.patch.entries("volumeMounts").filter(|_| self.workspace.storage == Storage::Common) {
            if matches!(name_of(mount), COMMON_CLAIM | CHE_CLAIM) && mount.get(PATCH).is_none() && !has_part(mount) {
                report
                    .at(
                        CLAIM_EXPOSED,
                        path!(self.patch.path => "volumeMounts", index),
                        format!(
                            "{} mounts the whole common claim, with every workspace's files",
                            self.patch.describe()
                        ),
                    )
                    .about(self.name())
                    .fix("mount a devfile volume, or set a subPath");
            }
        }
    }

    fn check_removals(&self, builtins: &[BuiltinMount], report: &mut Report) {
        let folders: HashSet<_> =
            entries(self.merged, "volumeMounts").map(|(_, mount)| resolve(path_of(mount))).collect();
        for builtin in builtins.iter().filter(|builtin| builtin.is_mergeable) {
            // A mount that only some set-ups have is missed only where the override names it.
            let is_expected =
                builtin.standing == Standing::Required || self.indexes.contains_key(builtin.path.as_str());
            if is_expected && !folders.contains(&resolve(&builtin.path)) {
                let fix = "list only your own mounts, with no null or $patch";
                self.report(builtin, &builtin.path, Harm::Removes, fix, report);
            }
        }
    }

    fn check_mount(&self, builtin: &BuiltinMount, mount: &Value, report: &mut Report) {
        let (name, written) = (name_of(mount), path_of(mount));
        let elsewhere = || format!("mount volume {} elsewhere, or in a folder below", quoted(name));
        // A devfile has no other way to mount a part of its own volume, or to mount it read-only.
        let must_be_writable = name == PROJECTS || self.workspace.editor().has_volume(name);
        let is_own = !must_be_writable && self.workspace.declares_volume(name);
        if !builtin.is_mergeable && written == builtin.path {
            self.report(builtin, written, Harm::Collides, &elsewhere(), report);
        } else if name != builtin.volume {
            self.report(
                builtin,
                written,
                if written == builtin.path { Harm::Replaces } else { Harm::Hides },
                &elsewhere(),
                report,
            );
        } else if *field(mount, "readOnly") == true && builtin.is_mergeable && !is_own {
            let fix = "remove readOnly, or mount the volume a second time elsewhere";
            // Any other volume may be an import's own.
            let is_sure = builtin.standing == Standing::Required && must_be_writable;
            let builtin = BuiltinMount { standing: Standing::required_if(is_sure), ..builtin.clone() };
            self.report(&builtin, written, Harm::MakesReadOnly, fix, report);
        } else if has_part(mount) && self.workspace.is_on_claim(name) {
            report
                .at(
                    SUB_PATH_OVERWRITTEN,
                    self.place(written),
                    format!(
                        "{} sets a subPath at {}, which the operator overwrites",
                        self.patch.describe(),
                        plain(written)
                    ),
                )
                .about(self.name())
                .about(name)
                .fix("remove the subPath");
        } else if has_part(mount) && !is_own {
            let standing = if name == PROJECTS && self.workspace.storage != Storage::Unknown {
                builtin.standing
            } else {
                Standing::Possible
            };
            self.report(
                &BuiltinMount { standing, ..builtin.clone() },
                written,
                Harm::Redirects,
                "remove the subPath",
                report,
            );
        }
    }

    fn report(&self, builtin: &BuiltinMount, written: &str, harm: Harm, fix: &str, report: &mut Report) {
        let effect = match (builtin.volume.as_str(), harm) {
            (_, Harm::Collides) if builtin.standing == Standing::Required => ", so the Deployment is refused",
            (PROJECTS, Harm::MakesReadOnly) => ", so the sources cannot be edited",
            (_, Harm::MakesReadOnly) => "",
            (PROJECTS, _) if builtin.standing == Standing::Required => ", so the cloned sources seem to vanish",
            (HOME, _) => " where persistUserHome is on",
            _ if builtin.standing == Standing::Possible => " where the workspace has it",
            _ => ", so its files seem to vanish",
        };
        let (verb, folder, volume) = (harm.verb(), plain(&resolve(&builtin.path)), quoted(&builtin.volume));
        report
            .at(
                harm.check(),
                self.place(written),
                format!("{} {verb} the built-in mount {folder} (volume {volume}){effect}", self.patch.describe()),
            )
            .about(self.name())
            .about(&builtin.volume)
            .fix(fix)
            .sure_if(builtin.standing == Standing::Required);
    }
}
