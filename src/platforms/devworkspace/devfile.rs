//! The devfile in a DevWorkspace or a DevWorkspaceTemplate, as it is written.

use ahash::HashMap;
use serde_json::Value;

use super::names::{STORAGE_TYPE, TEMPLATE};
use crate::facts::SourceName;
use crate::k8s::json::{entries, field, find, name_of, text_at};
use crate::k8s::pointer::{Path, path};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Storage {
    Common,
    PerWorkspace,
    Ephemeral,
    Async,
    /// The workspace that imports this template, or its parent, decides.
    Unknown,
}

impl Storage {
    pub fn named(name: &str) -> Self {
        match name {
            "" | "common" | "per-user" => Self::Common,
            "per-workspace" => Self::PerWorkspace,
            "ephemeral" => Self::Ephemeral,
            "async" => Self::Async,
            _ => Self::Unknown,
        }
    }
}

pub struct Devfile<'a> {
    pub is_template: bool,
    pub storage: Storage,
    pub spec: &'a Value,
    /// `spec.template` of a workspace, `spec` of a template.
    pub body: &'a Value,
    pub body_path: Path,
    /// It is a file, of which Che has yet to make a workspace.
    pub is_for_che: bool,
    /// Each volume component, and whether it is marked ephemeral.
    pub volumes: HashMap<&'a str, bool>,
}

impl<'a> Devfile<'a> {
    pub fn new(spec: &'a Value, is_template: bool) -> Self {
        let (body, body_path) =
            if is_template { (spec, path!("spec")) } else { (field(spec, "template"), path!("spec", "template")) };
        // A real workspace must say whether it is started.
        let is_for_che = !is_template && find(body, "schemaVersion").is_some() && spec.get("started").is_none();
        let storage_type = |holder: &'a Value| field(field(holder, "attributes"), STORAGE_TYPE).as_str();
        let of_metadata = storage_type(field(body, "metadata")).filter(|_| is_for_che);
        let storage = match of_metadata.or(storage_type(body)).unwrap_or_default() {
            "" if is_template || field(body, "parent").is_object() => Storage::Unknown,
            name => Storage::named(name),
        };
        let volume = |(_, component): (usize, &'a Value)| {
            Some((name_of(component), *field(find(component, "volume")?, "ephemeral") == true))
        };
        let volumes = entries(body, "components").filter_map(volume).collect();
        Self { is_template, storage, spec, body, body_path, is_for_che, volumes }
    }

    /// Che merges the attributes of a devfile's `metadata` over its own.
    pub fn che_metadata(&self) -> Option<(&'a Value, Path)> {
        self.is_for_che.then(|| (field(self.body, "metadata"), path!(self.body_path => "metadata")))
    }

    pub fn has_parent(&self) -> bool {
        field(self.body, "parent").is_object()
    }

    pub fn declares_volume(&self, name: &str) -> bool {
        self.volumes.contains_key(name)
    }

    pub fn containers(&self) -> impl Iterator<Item = &'a Value> + use<'a> {
        let components = entries(self.body, "components").map(|(_, component)| component);
        components.filter(|component| field(component, "container").is_object())
    }

    /// The parent, the plugins and the contributions.
    pub fn imports(&self) -> impl Iterator<Item = &'a Value> + use<'a> {
        let plugins = entries(self.body, "components").filter_map(|(_, component)| find(component, "plugin"));
        let contributions = entries(self.spec, "contributions").map(|(_, contribution)| contribution);
        find(self.body, "parent").filter(|parent| parent.is_object()).into_iter().chain(plugins).chain(contributions)
    }

    /// The folder of each mount that the devfile itself declares.
    pub fn mount_paths(&self) -> impl Iterator<Item = String> {
        let mounts = self.containers().flat_map(|component| entries(field(component, "container"), "volumeMounts"));
        mounts.filter_map(|(_, mount)| self.mount_path(mount))
    }

    pub fn mount_path(&self, mount: &Value) -> Option<String> {
        self.substitute(&mount_path(mount))
    }

    /// `None` if a variable is defined elsewhere.
    pub fn substitute(&self, text: &str) -> Option<String> {
        substitute(text, |name| field(field(self.body, "variables"), name).as_str())
    }
}

/// Where a devfile's mount puts its volume.
pub fn mount_path(mount: &Value) -> String {
    match text_at(mount, "/path") {
        "" => format!("/{}", name_of(mount)),
        path => path.to_owned(),
    }
}

/// Fills in each `{{variable}}`. `None` if one has no value, or they come to more than a path can hold.
pub fn substitute<'v>(text: &str, value_of: impl Fn(&str) -> Option<&'v str>) -> Option<String> {
    const MAX_BYTES: usize = 4096;
    if !text.contains('{') {
        return Some(text.to_owned());
    }
    let (mut result, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once("{{") {
        let (name, after) = after.split_once("}}")?;
        let value = value_of(name.trim())?;
        rest = Some(after).filter(|_| result.len() + value.len() <= MAX_BYTES)?;
        result.extend([before, value]);
    }
    Some(result + rest)
}

/// The template that an import names; `None` for one by `uri` or `id`. `namespace` is the importing workspace's.
pub fn imported_template<'a>(import: &'a Value, namespace: &'a str) -> Option<SourceName<'a>> {
    let reference = field(import, "kubernetes");
    let namespace = Some(text_at(reference, "/namespace")).filter(|own| !own.is_empty()).unwrap_or(namespace);
    Some(SourceName { kind: TEMPLATE, namespace, name: name_of(reference) }).filter(|named| !named.name.is_empty())
}
