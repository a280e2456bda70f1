//! What an editor, or any other contribution, does to the container that it is merged into.
//!
//! Its template tells that exactly. Where the template is not known, the name of one of Che's editors does.

use serde_json::Value;

use super::devfile::{Devfile, imported_template, mount_path};
use super::flat::Flat;
use super::flatten::flatten;
use super::names::TAKES_CONTRIBUTIONS;
use super::standing::Standing;
use super::templates::Templates;
use super::variables;
use crate::k8s::json::{entries, name_of, text_at};

/// A name, and the volume and folder that the editor lives in.
type Known = (&'static str, &'static str, &'static str);

const DEFAULT_EDITOR: Known = ("che-code", "checode", "/checode");

/// From che-operator's `editors-definitions`. A name stands before any that it starts with.
#[rustfmt::skip]
const EDITORS: [Known; 13] = [
    ("che-code-server",     "che-code-server", "/che-code-server"),
    ("che-code-sshd",       "sshd-folder",     "/sshd"),
    DEFAULT_EDITOR,
    ("jetbrains-sshd",      "sshd-folder",     "/sshd"),
    ("che-idea-server",     "idea-server",     "/idea-server"),
    ("che-clion-server",    "idea-server",     "/idea-server"),
    ("che-goland-server",   "idea-server",     "/idea-server"),
    ("che-phpstorm-server", "idea-server",     "/idea-server"),
    ("che-pycharm-server",  "idea-server",     "/idea-server"),
    ("che-rider-server",    "idea-server",     "/idea-server"),
    ("che-rubymine-server", "idea-server",     "/idea-server"),
    ("che-webstorm-server", "idea-server",     "/idea-server"),
    ("che-web-terminal",    "ttyd-volume",     "/ttyd-vol"),
];

/// The containers of those editors, which a devfile's commands may name.
const CONTAINERS: [&str; 5] =
    ["che-code-runtime-description", "che-code-sshd", "editor-runtime", "jetbrains-sshd", "ttyd-runtime"];

// Each override gets a copy of these. A real editor has one to three mounts.
const MAX_MOUNTS: usize = 16;
const MAX_TEXT_BYTES: usize = 256;

#[derive(Default)]
pub struct Editor {
    /// Volume and folder.
    pub mounts: Vec<(String, String, Standing)>,
    /// It beats that of its host.
    pub source_mapping: Option<(String, Standing)>,
}

impl Editor {
    pub fn of(devfile: &Devfile, templates: &Templates, workspace_name: &str) -> Self {
        let mut editor = Self::default();
        if devfile.is_for_che {
            // The user chooses the editor later, and all of them keep the sources there.
            editor.add(DEFAULT_EDITOR, Standing::Possible, "/projects", Standing::Required);
        }
        if !templates.is_empty() {
            let mut flat = flatten(devfile, templates);
            variables::fill(&mut flat);
            editor.add_known(&flat);
        }
        let plugins = entries(devfile.body, "components").filter_map(|(_, component)| component.get("plugin"));
        let contributions = entries(devfile.spec, "contributions").map(|(_, import)| (import, true));
        for (import, is_contribution) in contributions.chain(plugins.map(|import| (import, false))) {
            if templates.imported_by(import).is_none() {
                editor.add_unseen(import, is_contribution, workspace_name);
            }
        }
        editor.mounts.retain(|(volume, folder, _)| volume.len() + folder.len() <= MAX_TEXT_BYTES);
        editor.mounts.truncate(MAX_MOUNTS);
        editor.source_mapping.take_if(|(mapping, _)| mapping.len() > MAX_TEXT_BYTES);
        editor
    }

    pub fn has_volume(&self, name: &str) -> bool {
        self.mounts.iter().any(|(volume, ..)| volume == name)
    }

    fn add(&mut self, (_, volume, folder): Known, standing: Standing, mapping: &str, mapping_standing: Standing) {
        self.mounts.push((volume.to_owned(), folder.to_owned(), standing));
        // A guess does not displace what is known.
        if mapping_standing == Standing::Required || self.source_mapping.is_none() {
            self.source_mapping = Some((mapping.to_owned(), mapping_standing));
        }
    }

    fn add_known(&mut self, flat: &Flat) {
        for contribution in flat.components.iter().filter(|component| component.is_contribution()) {
            for (_, mount) in entries(&contribution.container, "volumeMounts") {
                self.mounts.push((name_of(mount).to_owned(), mount_path(mount), Standing::Required));
            }
            self.source_mapping =
                Some((text_at(&contribution.container, "/sourceMapping").to_owned(), Standing::Required));
        }
    }

    fn add_unseen(&mut self, import: &Value, is_contribution: bool, workspace_name: &str) {
        let mut patched = entries(import, "components").map(|(_, patch)| text_at(patch, "/container/sourceMapping"));
        let patched = patched.find(|mapping| !mapping.is_empty());
        let template = imported_template(import, "");
        let known = by_reference(import, workspace_name);
        // The template's CRD fills in `/projects`. A file that is fetched has no such default.
        let is_mapping_sure = known.is_some() && template.is_some() && patched.is_none();
        if known.is_some() || is_contribution {
            let (standing, mapping) = (Standing::required_if(known.is_some()), patched.unwrap_or("/projects"));
            self.add(known.unwrap_or(DEFAULT_EDITOR), standing, mapping, Standing::required_if(is_mapping_sure));
        }
    }
}

/// The container that the editor is merged into, and how sure that is.
pub fn host(devfile: &Devfile, templates: &Templates) -> Option<(String, Standing)> {
    let mut flat = flatten(devfile, templates);
    let is_merged = variables::fill(&mut flat).is_none();
    // Only an import that is not known could still give the variable a value.
    if !is_merged && !flat.is_partial {
        return None;
    }
    let is_marked = flat.components.iter().any(|component| component.flag(TAKES_CONTRIBUTIONS) == Some(true));
    let is_sure = is_merged && (is_marked || !templates.lack_parent_of(devfile));
    flat.host().map(|name| (name.to_owned(), Standing::required_if(is_sure)))
}

pub fn is_ches_editor(import: &Value, workspace_name: &str) -> bool {
    by_reference(import, workspace_name).is_some()
}

/// One of Che's editors has a component of this name.
pub fn is_editors_component(name: &str) -> bool {
    CONTAINERS.contains(&name) || EDITORS.iter().any(|(_, volume, _)| *volume == name)
}

fn by_reference(import: &Value, workspace_name: &str) -> Option<Known> {
    match imported_template(import, "") {
        Some(template) => by_template_name(template.name, workspace_name),
        None => by_address(text_at(import, "/uri")).or_else(|| by_address(text_at(import, "/id"))),
    }
}

/// Che names it `<editor>-<workspace>`.
fn by_template_name(name: &str, workspace_name: &str) -> Option<Known> {
    let editor = name.strip_suffix(workspace_name).and_then(|rest| rest.strip_suffix('-'));
    EDITORS.into_iter().find(|(known, ..)| match editor {
        Some(editor) => editor == *known,
        None => name.strip_prefix(known).is_some_and(|rest| rest.is_empty() || rest.starts_with('-')),
    })
}

/// Such as `che-incubator/che-code/latest`, or `https://example.com/che-code-latest.yaml`.
fn by_address(address: &str) -> Option<Known> {
    let is_named = |known: &str, step: &str| {
        let rest = step.strip_prefix(known).map(|rest| rest.trim_end_matches(".yaml"));
        matches!(rest, Some("" | "-latest" | "-next" | "-insiders"))
    };
    address.rsplit(['/', '=']).find_map(|step| EDITORS.into_iter().find(|(known, ..)| is_named(known, step)))
}
