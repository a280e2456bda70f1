//! A DevWorkspace or DevWorkspaceTemplate: its overrides, and what the operator makes of them.

use std::cell::OnceCell;
use std::collections::HashMap;

use serde_json::Value;

pub use super::overrides::{Override, Target};
use super::{outline, overrides};
use crate::k8s::json::{entries, field, name_of, text_at};
use crate::k8s::merge::{MergeError, apply, merge};
use crate::k8s::merging::Draft;
use crate::k8s::object::Kind;
use crate::k8s::pointer::{Path, path};
use crate::k8s::shape;

pub const ID_LABEL: &str = "controller.devfile.io/devworkspace_id";
pub const NAME_LABEL: &str = "controller.devfile.io/devworkspace_name";
pub const CREATOR_LABEL: &str = "controller.devfile.io/creator";
pub const RESTRICTED_ACCESS: &str = "controller.devfile.io/restricted-access";
/// What the operator gives a pod on Kubernetes, unless it is configured otherwise.
pub const USUAL_UID: i64 = 1234;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Storage {
    Common,
    PerWorkspace,
    Ephemeral,
    Async,
    /// The workspace that imports this template, or its parent, decides.
    Unknown,
}

pub struct Workspace<'a> {
    pub is_template: bool,
    pub storage: Storage,
    /// In the order in which the operator applies them, those that it ignores too.
    pub overrides: Vec<Override<'a>>,
    pub spec: &'a Value,
    /// The devfile part: `spec.template` of a workspace, `spec` of a template.
    pub body: &'a Value,
    pub body_path: Path,
    /// Each volume component, and whether it is marked ephemeral.
    pub devfile_volumes: HashMap<&'a str, bool>,
    pub outline: OnceCell<outline::Outline>,
    merged_pod: OnceCell<Option<Value>>,
}

impl<'a> Workspace<'a> {
    pub fn new(kind: Kind, spec: &'a Value) -> Self {
        let is_template = kind == Kind::DevWorkspaceTemplate;
        let (body, body_path) =
            if is_template { (spec, path!("spec")) } else { (field(spec, "template"), path!("spec", "template")) };
        let storage = match text_at(body, "/attributes/controller.devfile.io~1storage-type") {
            "" if is_template || field(body, "parent").is_object() => Storage::Unknown,
            "" | "common" | "per-user" => Storage::Common,
            "per-workspace" => Storage::PerWorkspace,
            "ephemeral" => Storage::Ephemeral,
            "async" => Storage::Async,
            _ => Storage::Unknown,
        };
        let devfile_volumes = entries(body, "components")
            .filter_map(|(_, component)| {
                Some((name_of(component), *field(component.get("volume")?, "ephemeral") == true))
            })
            .collect();
        let overrides = overrides::collect(spec, body, &body_path, is_template);
        Self {
            is_template,
            storage,
            overrides,
            spec,
            body,
            body_path,
            devfile_volumes,
            outline: OnceCell::new(),
            merged_pod: OnceCell::new(),
        }
    }

    pub fn has_parent(&self) -> bool {
        field(self.body, "parent").is_object()
    }

    /// Part of the workspace is fetched at reconcile time, and admission never sees it.
    pub fn is_partial(&self) -> bool {
        self.is_template || self.outline().has_imports
    }

    /// The parent, the plugins and the contributions.
    pub fn imports(&self) -> impl Iterator<Item = &'a Value> {
        let plugins =
            entries(self.body, "components").map(|(_, component)| component).filter(|c| c.get("plugin").is_some());
        let contributions = entries(self.spec, "contributions").map(|(_, contribution)| contribution);
        self.body.get("parent").filter(|parent| parent.is_object()).into_iter().chain(plugins).chain(contributions)
    }

    /// For each import, the namespace and the name of its DevWorkspaceTemplate; empty where it gives none.
    pub fn import_names(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let references = self.imports().map(|import| field(import.get("plugin").unwrap_or(import), "kubernetes"));
        references.map(|named| (text_at(named, "/namespace"), name_of(named)))
    }

    pub fn applied(&self, target: Target) -> impl Iterator<Item = &Override<'a>> {
        self.overrides.iter().filter(move |patch| patch.target == target && patch.ignored.is_none())
    }

    pub fn pod_overrides(&self) -> impl Iterator<Item = &Override<'a>> {
        self.applied(Target::Pod)
    }

    pub fn container_overrides(&self) -> impl Iterator<Item = &Override<'a>> {
        self.applied(Target::Container)
    }

    /// The built-in pod template with every override applied; `None` if there is none, or one does not merge.
    pub fn merged_pod(&self) -> Option<&Value> {
        let merged = || self.pod_overrides().next().and_then(|_| self.merge_pod().ok());
        self.merged_pod.get_or_init(merged).as_ref()
    }

    pub fn merge_pod(&self) -> Result<Value, (&Override<'a>, MergeError)> {
        let mut pod = Draft::Plain(self.builtin_pod());
        for patch in self.pod_overrides() {
            apply(&mut pod, patch.value).map_err(|error| (patch, error))?;
        }
        Ok(pod.finish())
    }

    pub fn merge_container(&self, patch: &Override) -> Result<Value, MergeError> {
        merge(self.builtin_container(patch), patch.value)
    }

    /// For each volume that an override names, the last entry that does.
    pub fn volume_places(&self) -> HashMap<&'a str, Path> {
        let mut places = HashMap::new();
        for patch in self.pod_overrides() {
            for (index, volume) in entries(field(patch.value, "spec"), "volumes") {
                places.insert(name_of(volume), path!(patch.path => "spec", "volumes", index));
            }
        }
        places
    }

    /// The volume name, folder and place of each mount that the devfile itself declares.
    pub fn devfile_mounts(&self) -> impl Iterator<Item = (&'a str, String, Path)> {
        entries(self.body, "components").flat_map(move |(component_index, component)| {
            entries(field(component, "container"), "volumeMounts").filter_map(move |(index, mount)| {
                let path = path!(self.body_path => "components", component_index, "container", "volumeMounts", index);
                Some((name_of(mount), self.devfile_mount_path(mount)?, path))
            })
        })
    }

    pub fn devfile_mount_path(&self, mount: &Value) -> Option<String> {
        match text_at(mount, "/path") {
            "" => Some(format!("/{}", name_of(mount))),
            path => self.substitute(path),
        }
    }

    /// Fills in `{{variable}}`; `None` if one is defined elsewhere, or the result is no plausible path.
    pub fn substitute(&self, text: &str) -> Option<String> {
        const MAX_PATH_BYTES: usize = 4096;
        let (mut result, mut rest) = (String::new(), text);
        while let Some((before, after)) = rest.split_once("{{") {
            let (name, after) = after.split_once("}}")?;
            let value = field(field(self.body, "variables"), name.trim()).as_str()?;
            rest = Some(after).filter(|_| result.len() + value.len() <= MAX_PATH_BYTES)?;
            result.extend([before, value]);
        }
        Some(result + rest)
    }
}

/// The volumes of a pod template.
pub fn volumes(pod: &Value) -> impl Iterator<Item = &Value> {
    entries(field(pod, "spec"), "volumes").map(|(_, volume)| volume)
}

/// The keys of a volume that name a source, as the operator's decoder sees them.
pub fn sources(volume: &Value) -> impl Iterator<Item = &str> {
    let fields = volume.as_object().into_iter().flatten();
    fields.filter(|(key, value)| value.is_object() && shape::is_volume_source(key)).map(|(key, _)| key.as_str())
}
