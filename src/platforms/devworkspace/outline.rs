//! What depends on all of a workspace's components. It is read once, since every override asks for it.

use serde_json::Value;

use super::builtins::{HOME_PATH, PROJECTS, Standing};
use super::workspace::Workspace;
use crate::k8s::json::{entries, field, name_of, text_at};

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

impl Workspace<'_> {
    pub fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| {
            let mounts_sources = self.containers().any(|c| *field(field(c, "container"), "mountSources") != false);
            let has_lasting_projects = mounts_sources && !self.declares_volume(PROJECTS);
            Outline {
                has_imports: self.imports().next().is_some(),
                mounts_sources,
                has_lasting_volume: has_lasting_projects || self.devfile_volumes.values().any(|ephemeral| !ephemeral),
                has_own_home: self.devfile_mounts().any(|(_, folder, _)| folder == HOME_PATH),
                editor: self.find_editor(),
                editor_host: self.find_editor_host(),
            }
        })
    }

    fn containers(&self) -> impl Iterator<Item = &Value> {
        let components = entries(self.body, "components").map(|(_, component)| component);
        components.filter(|component| field(component, "container").is_object())
    }

    fn find_editor(&self) -> Option<Standing> {
        let names_editor = |import: &Value| {
            let reference = import.get("plugin").unwrap_or(import);
            ["/uri", "/id", "/kubernetes/name"].iter().any(|place| text_at(reference, place).contains("che-code"))
        };
        if self.imports().any(names_editor) {
            return Some(Standing::Required);
        }
        // Che adds an editor to every devfile.
        let is_devfile = self.body.get("schemaVersion").is_some();
        (is_devfile || entries(self.spec, "contributions").next().is_some()).then_some(Standing::Possible)
    }

    /// The container that is marked for it, else the first. A parent's containers come before the workspace's own.
    fn find_editor_host(&self) -> Option<(String, Standing)> {
        let mark = |c: &Value| field(field(c, "attributes"), "controller.devfile.io/merge-contribution").as_bool();
        let with_mark = |wanted| self.containers().find(|c| mark(c) == wanted).map(|c| name_of(c).to_owned());
        let first = || Some((with_mark(None)?, Standing::required_if(!self.has_parent())));
        with_mark(Some(true)).map(|name| (name, Standing::Required)).or_else(first)
    }
}
