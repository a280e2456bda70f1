//! Overrides are merged as the operator merges them, and the result is compared with what it built.

use std::cell::LazyCell;

use ahash::{HashMap, HashSet};
use serde_json::Value;

use super::mount_checks::{
    CLAIM_EXPOSED, MOUNT_COLLIDES, MOUNT_HIDDEN, MOUNT_READ_ONLY, MOUNT_REDIRECTED, MOUNT_REMOVED, SUB_PATH_OVERWRITTEN,
};
use super::override_volumes;
use crate::finding::report::Report;
use crate::finding::rule::Check;
use crate::k8s::json::{entries, field, name_of, text_at};
use crate::k8s::merge::PATCH;
use crate::k8s::mount_path::resolve;
use crate::k8s::pointer::{Path, path};
use crate::platforms::devworkspace::devfile::Storage;
use crate::platforms::devworkspace::names::{CHE_CLAIM, COMMON_CLAIM, HOME, PROJECTS};
use crate::platforms::devworkspace::overrides::Override;
use crate::platforms::devworkspace::standing::{BuiltinMount, Standing};
use crate::platforms::devworkspace::workspace::Workspace;
use crate::text::{plain, quoted};

pub fn check(workspace: &Workspace, report: &mut Report) {
    override_volumes::check(workspace, report);
    for patch in workspace.container_overrides() {
        if let Ok(merged) = workspace.merge_container(patch) {
            Container::new(workspace, patch, merged).check(report);
        }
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
