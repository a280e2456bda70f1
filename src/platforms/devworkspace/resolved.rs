//! A devfile as the operator validates it: imports resolved, variables filled in, and each container's part known.

use ahash::{HashMap, HashSet};

use super::devfile::Devfile;
use super::editor::is_ches_editor;
use super::entry::Entry;
use super::flat::{Component, Flat, Layer};
use super::flatten::flatten;
use super::variables;
use super::workspace::Workspace;
use crate::k8s::json::entries;

/// Of a component, a command, an endpoint or a project.
pub const LONGEST_NAME: usize = 63;

/// How much of the final devfile is known.
#[derive(Clone, Copy, PartialEq)]
pub enum Sight {
    Whole,
    /// All but one of Che's editors, of which the usual components are known.
    AllButEditor,
    Part,
}

pub struct Resolved<'a> {
    pub devfile: &'a Devfile<'a>,
    pub flat: Flat<'a>,
    pub sight: Sight,
    /// A template or an editor's definition: whoever imports it may add to it and patch it.
    pub is_for_import: bool,
    /// One with no value keeps the operator from merging contributions.
    pub has_undefined_variable: bool,
    pub commands: Vec<Entry<'a>>,
    /// The components that a `preStart` command applies.
    pub init_containers: HashSet<&'a str>,
    command_indexes: HashMap<&'a str, usize>,
}

impl<'a> Resolved<'a> {
    pub fn of(workspace: &'a Workspace) -> Self {
        let mut flat = flatten(workspace, &workspace.templates);
        let has_undefined_variable = variables::fill(&mut flat).is_some();
        let is_editor = workspace.is_for_che && flat.components.iter().any(Component::is_contribution);
        let is_for_import = workspace.is_template || is_editor;
        let sight = if is_for_import { Sight::Part } else { sight(workspace, &flat) };
        let commands = flat.entries("commands");
        let command_indexes = commands.iter().enumerate().rev().map(|(index, command)| (command.name, index)).collect();
        let pre_start: HashSet<&str> = flat.events("preStart").collect();
        let applied = commands.iter().filter(|command| pre_start.contains(command.name));
        let applied = applied.map(|command| command.field(&["apply", "component"]).text());
        let init_containers = applied.filter(|name| !name.is_empty()).collect();
        Self {
            devfile: workspace,
            flat,
            sight,
            is_for_import,
            has_undefined_variable,
            commands,
            init_containers,
            command_indexes,
        }
    }

    /// The devfile as its author wrote it.
    pub fn own(&self) -> Option<&Layer<'a>> {
        self.flat.bodies.last()
    }

    pub fn command(&self, id: &str) -> Option<&Entry<'a>> {
        self.commands.get(*self.command_indexes.get(id)?)
    }

    /// Each with the places of its fields.
    pub fn components(&self) -> impl Iterator<Item = (&Component<'a>, Entry<'a>)> {
        // Checks compare a name for each entry below it, and the schema refuses a longer one.
        let components = self.flat.components.iter().filter(|component| component.name.len() <= LONGEST_NAME);
        components.filter_map(|component| Some((component, Entry::of_component(component)?)))
    }

    pub fn containers(&self) -> impl Iterator<Item = (&Component<'a>, Entry<'a>)> {
        self.components().filter(|(component, _)| component.container.is_object())
    }

    /// Whether it is known what becomes of the contributions.
    pub fn knows_host(&self) -> bool {
        self.sight != Sight::Part
    }

    /// The container that contributions are sure to be merged into.
    pub fn host(&self) -> Option<&'a str> {
        self.flat.host().filter(|_| self.knows_host() && !self.has_undefined_variable)
    }

    /// An editor is still to come.
    pub fn lacks_editor(&self) -> bool {
        self.devfile.is_for_che || self.sight == Sight::AllButEditor
    }
}

fn sight(workspace: &Workspace, flat: &Flat) -> Sight {
    // Che and the operator's configuration have components for a devfile that has none.
    if !workspace.has_parent() && entries(workspace.body, "components").next().is_none() {
        return Sight::Part;
    }
    if !flat.is_partial {
        return Sight::Whole;
    }
    let name = workspace.written.metadata.display_name();
    let mut unseen = flat.imports.iter().filter(|import| workspace.templates.imported_by(import.value).is_none());
    match (unseen.next(), unseen.next()) {
        (Some(import), None) if is_ches_editor(import.value, name) && !workspace.has_unseen_parent() => {
            Sight::AllButEditor
        }
        _ => Sight::Part,
    }
}
