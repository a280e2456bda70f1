//! From a container component to a container, with its `container-overrides`.

use std::sync::LazyLock;

use ahash::HashSet;
use serde_json::{Map, Value, json};

use super::resources;
use crate::k8s::json::{append, entries, field, find, name_of, object, scalar_text, set, text_at};
use crate::k8s::merge::merge;
use crate::platforms::devworkspace::devfile::mount_path;
use crate::platforms::devworkspace::flat::{Component, Flat};
use crate::platforms::devworkspace::names::PROJECTS;
use crate::platforms::devworkspace::overrides::Target;
use crate::platforms::devworkspace::settings::Settings;
use crate::text::{quoted, shortened};

const MAX_FOLDER_LENGTH: usize = 1024;
/// A container's map is made with room for these, so that it need not grow.
const USUAL_FIELDS: usize = 14;

static PROJECT_CLONE: LazyLock<Value> = LazyLock::new(|| {
    json!({
        "name": "project-clone",
        "image": "quay.io/devfile/project-clone:next",
        "imagePullPolicy": "Always",
        "env": [variable("PROJECTS_ROOT", "/projects")],
        "resources": {"limits": {"memory": "1Gi", "cpu": "1"}, "requests": {"memory": "128Mi", "cpu": "100m"}},
        "volumeMounts": [mount(PROJECTS, "/projects")],
    })
});

pub struct Container<'a> {
    pub value: Value,
    /// `None` for one of the operator's own.
    pub component: Option<&'a Component<'a>>,
}

#[derive(Default)]
pub struct Containers<'a> {
    pub init: Vec<Container<'a>>,
    pub main: Vec<Container<'a>>,
}

impl<'a> Containers<'a> {
    /// `context` is the security context that each starts with.
    pub fn of(flat: &'a Flat<'a>, settings: &Settings, context: &Value, unknown: &mut Vec<String>) -> Self {
        // Every container repeats it.
        let project = first_project(flat).map(|folder| shortened(&folder, MAX_FOLDER_LENGTH).into_owned());
        let (runs_first, runs_later) = components_by_command(flat);
        let mut containers = Self::default();
        for component in flat.components.iter().filter(|component| component.container.is_object()) {
            let value = overridden(component, || convert(component, settings, context, project.as_deref()), unknown);
            if runs_first.contains(component.name) && runs_later.contains(component.name) {
                containers.main.push(Container { value: value.clone(), component: Some(component) });
            }
            let list = if runs_first.contains(component.name) { &mut containers.init } else { &mut containers.main };
            list.push(Container { value, component: Some(component) });
        }
        if project.is_some() && flat.text_attribute("controller.devfile.io/project-clone") != "disable" {
            containers.init.insert(0, Container { value: PROJECT_CLONE.clone(), component: None });
        }
        containers
    }

    pub fn values(&mut self) -> impl Iterator<Item = &mut Value> {
        self.init.iter_mut().chain(&mut self.main).map(|container| &mut container.value)
    }
}

pub fn variable(name: &str, value: &str) -> Value {
    object([("name", name.into()), ("value", value.into())])
}

pub fn mount(volume: &str, path: &str) -> Value {
    object([("name", volume.into()), ("mountPath", path.into())])
}

/// The folder, below the sources, of the first project that is cloned.
fn first_project(flat: &Flat) -> Option<String> {
    let first_of = |list: &str| {
        let project = flat.first_of(list)?;
        match text_at(&project, "/clonePath") {
            "" => Some(name_of(&project).to_owned()),
            path => Some(path.to_owned()),
        }
    };
    let starter = || match flat.text_attribute("controller.devfile.io/use-starter-project") {
        // Che always takes the first.
        _ if flat.che_metadata.is_some() => first_of("starterProjects"),
        "" => None,
        name => Some(name.to_owned()),
    };
    first_of("projects").or_else(starter).or_else(|| first_of("dependentProjects"))
}

/// The components that a `preStart` command applies, and those that another command uses.
fn components_by_command(flat: &Flat) -> (HashSet<String>, HashSet<String>) {
    let pre_start: HashSet<&str> = flat.events("preStart").collect();
    let (mut first, mut later) = (HashSet::default(), HashSet::default());
    if pre_start.is_empty() {
        return (first, later);
    }
    for command in flat.list("commands", "/id") {
        let component = [text_at(&command, "/apply/component"), text_at(&command, "/exec/component")].concat();
        let components = if pre_start.contains(text_at(&command, "/id")) { &mut first } else { &mut later };
        components.insert(component);
    }
    (first, later)
}

fn convert(component: &Component, settings: &Settings, context: &Value, project: Option<&str>) -> Value {
    let written = &component.container;
    let mut container = Value::Object(Map::with_capacity(USUAL_FIELDS));
    set(&mut container, "name", component.name);
    for key in ["image", "command", "args"].into_iter().filter(|key| !field(written, key).is_null()) {
        set(&mut container, key, field(written, key).clone());
    }
    set(&mut container, "imagePullPolicy", "Always");
    let mut mounts: Vec<Value> =
        entries(written, "volumeMounts").map(|(_, entry)| mount(name_of(entry), &mount_path(entry))).collect();
    if component.mounts_sources() {
        // An explicit mount of `projects` beats `sourceMapping`.
        let explicit = mounts.iter().find(|mount| name_of(mount) == PROJECTS);
        let root = explicit.map_or(text_at(written, "/sourceMapping"), |mount| text_at(mount, "/mountPath")).to_owned();
        if explicit.is_none() {
            mounts.push(mount(PROJECTS, &root));
        }
        let source = project.map_or_else(|| root.clone(), |folder| format!("{}/{folder}", root.trim_end_matches('/')));
        append(&mut container, "env", [variable("PROJECTS_ROOT", &root), variable("PROJECT_SOURCE", &source)]);
    }
    append(&mut container, "env", [variable("DEVWORKSPACE_COMPONENT_NAME", component.name)]);
    let own =
        |(_, entry): (usize, &Value)| variable(name_of(entry), &scalar_text(field(entry, "value")).unwrap_or_default());
    append(&mut container, "env", entries(written, "env").map(own));
    append(&mut container, "ports", ports(written));
    set(&mut container, "resources", resources::of(written, settings));
    set(&mut container, "securityContext", context.clone());
    append(&mut container, "volumeMounts", mounts);
    container
}

fn ports(written: &Value) -> impl Iterator<Item = Value> {
    const LONGEST_NAME: usize = 15;
    let mut seen = HashSet::default();
    entries(written, "endpoints").filter_map(move |(_, endpoint)| {
        let port = field(endpoint, "targetPort").as_i64().filter(|port| seen.insert(*port))?;
        let name = match name_of(endpoint) {
            name if name.len() <= LONGEST_NAME => name.to_owned(),
            _ => format!("{port}-{}", field(endpoint, "protocol").as_str().unwrap_or("http")),
        };
        Some(object([("name", name.into()), ("containerPort", port.into()), ("protocol", "TCP".into())]))
    })
}

fn overridden(component: &Component, built: impl Fn() -> Value, unknown: &mut Vec<String>) -> Value {
    let Some(patch) = component.attribute(Target::Container.attribute()).filter(|patch| !patch.value.is_null()) else {
        return built();
    };
    let is_forbidden = Target::Container.forbidden().iter().any(|key| !field(patch.value, key).is_null());
    match merge(built(), patch.value) {
        Ok(mut merged) if !is_forbidden => {
            for (key, own) in [("name", &component.name.into()), ("image", field(&component.container, "image"))] {
                if find(&merged, key) != Some(own) {
                    set(&mut merged, key, own.clone());
                }
            }
            merged
        }
        _ => {
            unknown.push(format!(
                "the operator fails on the container-overrides of {}, which are left out",
                quoted(component.name)
            ));
            built()
        }
    }
}
