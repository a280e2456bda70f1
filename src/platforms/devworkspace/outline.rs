//! What depends on all of a workspace's components. It is read once, since every override asks for it.

use serde_json::Value;

use crate::k8s::json::{entries, field, name_of, text_at};
use crate::platforms::devworkspace::devfile::Devfile;
use crate::platforms::devworkspace::names::{HOME_PATH, PROJECTS, TAKES_CONTRIBUTIONS};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    /// Every such workspace has it, and needs it as it is.
    Required,
    /// Only some set-ups have it, or it is the devfile's own.
    Possible,
}

impl Standing {
    pub fn required_if(is_sure: bool) -> Self {
        if is_sure { Self::Required } else { Self::Possible }
    }
}

pub struct Outline {
    pub has_imports: bool,
    /// A container of its own has the sources.
    pub mounts_sources: bool,
    /// A volume of its own outlasts the pod, so on a storage type with a claim the pod gets one.
    pub has_lasting_volume: bool,
    /// The devfile mounts the home folder, so the operator does not.
    pub has_own_home: bool,
    /// How sure it is that Che's editor, which lives in `/checode`, is part of the workspace.
    pub editor: Option<Standing>,
    /// The container that the editor is merged into, and how sure that is.
    pub editor_host: Option<(String, Standing)>,
}

impl Outline {
    pub fn of(devfile: &Devfile) -> Self {
        let mounts_sources = devfile.containers().any(|c| *field(field(c, "container"), "mountSources") != false);
        let has_lasting_projects = mounts_sources && !devfile.declares_volume(PROJECTS);
        Self {
            has_imports: devfile.imports().next().is_some(),
            mounts_sources,
            has_lasting_volume: has_lasting_projects || devfile.volumes.values().any(|ephemeral| !ephemeral),
            has_own_home: devfile.mount_paths().any(|folder| folder == HOME_PATH),
            editor: find_editor(devfile),
            editor_host: find_editor_host(devfile),
        }
    }
}

fn find_editor(devfile: &Devfile) -> Option<Standing> {
    let names_editor = |import: &Value| {
        let reference = import.get("plugin").unwrap_or(import);
        ["/uri", "/id", "/kubernetes/name"].iter().any(|place| text_at(reference, place).contains("che-code"))
    };
    if devfile.imports().any(names_editor) {
        return Some(Standing::Required);
    }
    // Che adds an editor to every devfile.
    let is_devfile = devfile.body.get("schemaVersion").is_some();
    (is_devfile || entries(devfile.spec, "contributions").next().is_some()).then_some(Standing::Possible)
}

/// The container that is marked for it, else the first. A parent's containers come before the workspace's own.
fn find_editor_host(devfile: &Devfile) -> Option<(String, Standing)> {
    let mark = |c: &Value| field(field(c, "attributes"), TAKES_CONTRIBUTIONS).as_bool();
    let with_mark = |wanted| devfile.containers().find(|c| mark(c) == wanted).map(|c| name_of(c).to_owned());
    let first = || Some((with_mark(None)?, Standing::required_if(!devfile.has_parent())));
    with_mark(Some(true)).map(|name| (name, Standing::Required)).or_else(first)
}
