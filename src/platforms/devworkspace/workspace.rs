//! A DevWorkspace or DevWorkspaceTemplate as source checks read it: its devfile and its overrides.

use std::cell::OnceCell;
use std::ops::Deref;

use ahash::HashMap;
use serde_json::Value;

use super::automount::Automount;
use super::devfile::Devfile;
use super::editor::{self, Editor};
use super::holdings::{Held, is_started};
use super::names::WORKSPACE;
use super::outline::Outline;
use super::overrides::{self, Override, Target};
use super::settings::Settings;
use super::standing::Standing;
use super::templates::Templates;
use crate::facts::SourceName;
use crate::k8s::json::{entries, field, name_of};
use crate::k8s::pointer::{Path, path};
use crate::k8s::shape;
use crate::platforms::platform::Written;

pub struct Workspace<'a> {
    pub written: Written<'a>,
    devfile: Devfile<'a>,
    /// In the order in which the operator applies them, those that it ignores too.
    pub overrides: Vec<Override<'a>>,
    pub templates: Templates<'a>,
    settings: OnceCell<Settings>,
    automounts: OnceCell<Vec<Automount>>,
    outline: OnceCell<Outline>,
    editor: OnceCell<Editor>,
    editor_host: OnceCell<Option<(String, Standing)>>,
    pub(super) builtin_volumes: OnceCell<Vec<(Value, Standing)>>,
    pub(super) merged_pod: OnceCell<Option<Value>>,
}

impl<'a> Workspace<'a> {
    pub fn new(written: Written<'a>, is_template: bool) -> Self {
        let devfile = Devfile::new(written.spec, is_template);
        let overrides = overrides::collect(&devfile);
        let templates = Templates::of(&devfile, written.namespace, written.facts);
        Self {
            written,
            devfile,
            overrides,
            templates,
            settings: OnceCell::new(),
            automounts: OnceCell::new(),
            outline: OnceCell::new(),
            editor: OnceCell::new(),
            editor_host: OnceCell::new(),
            builtin_volumes: OnceCell::new(),
            merged_pod: OnceCell::new(),
        }
    }

    /// It stands for every workspace with these settings, and so has no neighbours.
    pub fn sample(written: Written<'a>, settings: Settings) -> Self {
        Self { settings: settings.into(), automounts: Vec::new().into(), ..Self::new(written, false) }
    }

    pub fn settings(&self) -> &Settings {
        self.settings.get_or_init(|| Settings::of(&self.devfile, self.written.namespace, self.written.facts))
    }

    /// The labelled objects that are for it, those that the operator passes over too.
    pub fn automounts(&self) -> &[Automount] {
        self.automounts.get_or_init(|| {
            let Written { namespace, metadata, facts, .. } = self.written;
            let mut all = if self.is_template { Vec::new() } else { Automount::all_in(namespace, facts) };
            all.retain(|automount| automount.reaches(metadata.display_name()));
            all
        })
    }

    /// The other started workspaces that have what this one needs. None while it is stopped.
    pub fn rivals(&self, held: Held) -> Vec<Box<str>> {
        let Written { namespace, metadata, facts, .. } = self.written;
        let name = SourceName { kind: WORKSPACE, namespace, name: metadata.display_name() };
        if is_started(&self.devfile) { facts.rivals(name, held.holding()) } else { Vec::new() }
    }

    pub fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| Outline::of(&self.devfile))
    }

    pub fn has_unseen_parent(&self) -> bool {
        self.templates.lack_parent_of(&self.devfile)
    }

    pub fn editor(&self) -> &Editor {
        self.editor.get_or_init(|| Editor::of(&self.devfile, &self.templates, self.written.metadata.display_name()))
    }

    /// `None` also where there is no editor.
    pub fn editor_host(&self) -> Option<&(String, Standing)> {
        self.editor().source_mapping.as_ref()?;
        self.editor_host.get_or_init(|| editor::host(&self.devfile, &self.templates)).as_ref()
    }

    /// Part of the workspace is written elsewhere.
    pub fn is_partial(&self) -> bool {
        self.is_template || self.outline().has_imports
    }

    fn applied(&self, target: Target) -> impl Iterator<Item = &Override<'a>> {
        self.overrides.iter().filter(move |patch| patch.target == target && patch.ignored.is_none())
    }

    pub fn pod_overrides(&self) -> impl Iterator<Item = &Override<'a>> {
        self.applied(Target::Pod)
    }

    pub fn container_overrides(&self) -> impl Iterator<Item = &Override<'a>> {
        self.applied(Target::Container)
    }

    /// For each volume that an override names, the last entry that does.
    pub fn volume_places(&self) -> HashMap<&'a str, Path> {
        let mut places = HashMap::default();
        for patch in self.pod_overrides() {
            for (index, volume) in entries(field(patch.value, "spec"), "volumes") {
                places.insert(name_of(volume), path!(patch.path => "spec", "volumes", index));
            }
        }
        places
    }
}

impl<'a> Deref for Workspace<'a> {
    type Target = Devfile<'a>;

    fn deref(&self) -> &Devfile<'a> {
        &self.devfile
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
