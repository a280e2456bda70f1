//! What the operator puts into a workspace's pod before overrides are applied, and after.

use ahash::{HashSet, HashSetExt};
use serde_json::{Value, json};

use super::devfile::Storage;
use super::names::{
    ASKPASS, ASKPASS_CONFIG_MAP, ASKPASS_PATH, ASYNC_KEY, CHE_CLAIM, CLAIM_PATH, COMMON_CLAIM, HOME, HOME_PATH,
    ID_LABEL, METADATA, METADATA_PATH, PROJECTS,
};
use super::overrides::Override;
use super::standing::{BuiltinMount, Standing};
use super::workspace::{Workspace, volumes};
use crate::k8s::json::{entries, field, name_of, object, text_at};
use crate::text::matches;

/// Stands for a value that is known only at reconcile time. No name in Kubernetes can equal it.
const UNSEEN: &str = "<set by the operator>";

/// Volumes that some set-ups have: a name pattern, the source, and the field that names its content.
const POSSIBLE_VOLUMES: [(&str, &str, &str); 7] = [
    ("devworkspace-merged-git-credentials", "secret", "secretName"),
    ("devworkspace-gitconfig", "configMap", "name"),
    ("devworkspace-serving-cert-*", "secret", "secretName"),
    ("registry-auth-secret", "secret", "secretName"),
    ("che-gateway", "configMap", "name"),
    ("sa-token-projected-*", "projected", "sources"),
    ("projected-*", "projected", "sources"),
];

const USUAL_MOUNTS: usize = 14;

/// Mounts that every container gets after `container-overrides` is merged.
const LATE_MOUNTS: [(&str, &str, Standing); 5] = [
    (METADATA, METADATA_PATH, Standing::Required),
    (ASKPASS, ASKPASS_PATH, Standing::Required),
    ("devworkspace-merged-git-credentials", "/.git-credentials/", Standing::Possible),
    ("devworkspace-gitconfig", "/etc/gitconfig", Standing::Possible),
    ("devworkspace-serving-cert", "/var/serving-cert/", Standing::Possible),
];

/// The source of a volume that some set-ups have, and the field that names its content.
pub fn possible_volume(name: &str) -> Option<(&'static str, &'static str)> {
    let (_, source, key) = POSSIBLE_VOLUMES.into_iter().find(|(pattern, ..)| matches(pattern, name))?;
    (source != "projected" || name.rsplit('-').next().is_some_and(|hash| is_hex(hash, 20))).then_some((source, key))
}

fn is_hex(text: &str, digits: usize) -> bool {
    text.len() == digits && text.chars().all(|c| c.is_ascii_hexdigit())
}

impl Workspace<'_> {
    /// A volume that the devfile, the operator or the editor declares, rather than one of the pod.
    pub fn is_devfile_volume(&self, name: &str) -> bool {
        name == PROJECTS || self.declares_volume(name) || self.editor().has_volume(name)
    }

    /// The pod is sure to have a claim of the operator's.
    pub fn has_claim(&self) -> bool {
        matches!(self.storage, Storage::Common | Storage::PerWorkspace) && self.outline().has_lasting_volume
    }

    /// Mounts of this devfile volume are rewritten to a folder of the workspace's claim.
    pub fn is_on_claim(&self, name: &str) -> bool {
        self.is_devfile_volume(name)
            && matches!(self.storage, Storage::Common | Storage::PerWorkspace)
            && self.volumes.get(name) != Some(&true)
    }

    /// The pod volume of this name that the operator makes.
    pub fn builtin_volume(&self, name: &str) -> Option<(Value, Standing)> {
        let volume = |source: &str, fields: Value| object([("name", name.into()), (source, fields)]);
        let claim = || volume("persistentVolumeClaim", json!({"claimName": name}));
        let (common, required) = (self.storage == Storage::Common, Standing::Required);
        Some(match name {
            METADATA => {
                (volume("configMap", json!({"name": UNSEEN, "optional": true, "defaultMode": 0o644})), required)
            }
            ASKPASS => (volume("configMap", json!({"name": ASKPASS_CONFIG_MAP, "defaultMode": 0o755})), required),
            COMMON_CLAIM if common && self.has_claim() => (claim(), required),
            COMMON_CLAIM | CHE_CLAIM if common || self.storage == Storage::Unknown => (claim(), Standing::Possible),
            _ if self.storage == Storage::PerWorkspace
                && name.strip_prefix("storage-workspace").is_some_and(|id| is_hex(id, 16)) =>
            {
                (claim(), Standing::Possible)
            }
            ASYNC_KEY if self.storage == Storage::Async => {
                (volume("secret", json!({"secretName": UNSEEN, "defaultMode": 0o640})), required)
            }
            _ if self.is_on_claim(name) => return None,
            _ if self.is_devfile_volume(name) => {
                let is_there = self.declares_volume(name) || self.outline().mounts_sources;
                let is_sure = name == PROJECTS && is_there && self.storage != Storage::Unknown;
                (volume("emptyDir", json!({})), Standing::required_if(is_sure))
            }
            _ => {
                let (source, key) = possible_volume(name)?;
                (volume(source, json!({key: UNSEEN, "defaultMode": 0o640})), Standing::Possible)
            }
        })
    }

    /// Those that the overrides can reach: what they name, and if they may drop others, the sure ones.
    pub fn builtin_volumes(&self) -> &[(Value, Standing)] {
        self.builtin_volumes.get_or_init(|| self.find_builtin_volumes())
    }

    fn find_builtin_volumes(&self) -> Vec<(Value, Standing)> {
        let named = || self.pod_overrides().flat_map(|patch| volumes(patch.value)).map(name_of);
        let may_drop = self.pod_overrides().any(Override::may_drop_builtins);
        let usual = [METADATA, ASKPASS, COMMON_CLAIM, PROJECTS].into_iter();
        let usual = usual.filter(|name| may_drop || named().any(|own| own == *name)).map(|name| (name, false));
        let mut seen = HashSet::default();
        let builtins = usual.chain(named().map(|name| (name, true))).filter_map(|(name, is_named)| {
            let (volume, standing) = self.builtin_volume(name)?;
            ((is_named || standing == Standing::Required) && seen.insert(name)).then_some((volume, standing))
        });
        builtins.collect()
    }

    /// The pod template before `pod-overrides`, as far as they can reach it.
    pub fn builtin_pod(&self) -> Value {
        let spec = object([
            ("restartPolicy", "Always".into()),
            ("terminationGracePeriodSeconds", 10.into()),
            ("securityContext", json!({})),
            ("volumes", self.builtin_volumes().iter().map(|(volume, _)| volume.clone()).collect()),
        ]);
        object([("metadata", json!({"labels": {ID_LABEL: UNSEEN}})), ("spec", spec)])
    }

    pub fn keeps_id_label(pod: &Value) -> bool {
        *field(field(field(pod, "metadata"), "labels"), ID_LABEL) == UNSEEN
    }

    /// The container before its `container-overrides`, as far as that can reach it.
    pub fn builtin_container(&self, patch: &Override) -> Value {
        let may_drop = patch.may_drop_builtins();
        let named: HashSet<&str> = patch.entries("volumeMounts").map(|(_, own)| text_at(own, "/mountPath")).collect();
        let mergeable = self.builtin_mounts(patch).iter().filter(|mount| mount.is_mergeable);
        let reached = mergeable.filter(|mount| may_drop || named.contains(mount.path.as_str()));
        let mounts: Value = reached.map(|mount| json!({"name": mount.volume, "mountPath": mount.path})).collect();
        if patch.value.as_object().is_some_and(|fields| fields.keys().all(|key| key == "volumeMounts")) {
            return object([("volumeMounts", mounts)]);
        }
        let memory = json!({"memory": "64Mi"});
        let resources = object([("limits", memory.clone()), ("requests", memory)]);
        object([("resources", resources), ("securityContext", json!({})), ("volumeMounts", mounts)])
    }

    /// Where the container has the sources, or may have. An explicit mount of `projects` beats any `sourceMapping`.
    fn projects_paths(&self, patch: &Override, container: &Value) -> Vec<(Option<String>, Standing)> {
        // An imported container may have the sources elsewhere, or not at all.
        let told = Standing::required_if(!patch.is_imported || container.get("sourceMapping").is_some());
        if let Some((_, mount)) = entries(container, "volumeMounts").find(|(_, mount)| name_of(mount) == PROJECTS) {
            return vec![(self.mount_path(mount), told)];
        }
        if *field(container, "mountSources") == false {
            return Vec::new();
        }
        let own = Some(text_at(container, "/sourceMapping")).filter(|path| !path.is_empty()).unwrap_or("/projects");
        // The editor of whoever imports a template may move its sources back.
        let told = told.and(Standing::required_if(!self.is_template || own == "/projects"));
        let own = self.substitute(own);
        let Some(((editors, standing), hosts)) = self.editor().source_mapping.clone().zip(self.hosts_editor(patch))
        else {
            return vec![(own, told)];
        };
        if own.as_ref() == Some(&editors) {
            vec![(own, told)]
        } else if standing.and(hosts) == Standing::Required {
            vec![(Some(editors), Standing::Required)]
        } else {
            vec![(own, Standing::Possible), (Some(editors), Standing::Possible)]
        }
    }

    pub fn builtin_mounts<'p>(&self, patch: &'p Override) -> &'p [BuiltinMount] {
        patch.builtin_mounts.get_or_init(|| self.find_builtin_mounts(patch))
    }

    fn find_builtin_mounts(&self, patch: &Override) -> Vec<BuiltinMount> {
        let Some(component) = patch.component else { return Vec::new() };
        let container = field(component, "container");
        let (mut mounts, mut taken) = (Vec::with_capacity(USUAL_MOUNTS), HashSet::with_capacity(USUAL_MOUNTS));
        let mut add = |volume: &str, path: Option<String>, standing: Standing, is_mergeable: bool| {
            let path = path.filter(|path| taken.insert(path.clone()));
            mounts.extend(path.map(|path| BuiltinMount { volume: volume.to_owned(), path, standing, is_mergeable }));
        };
        for (_, mount) in entries(container, "volumeMounts") {
            // A patch on an imported mount that gives no path keeps the one that it has.
            let is_told = !patch.is_imported || !text_at(mount, "/path").is_empty();
            add(name_of(mount), self.mount_path(mount), Standing::required_if(is_told), true);
        }
        for (path, standing) in self.projects_paths(patch, container) {
            add(PROJECTS, path, standing, true);
        }
        if let Some(hosts) = self.hosts_editor(patch) {
            for (volume, path, standing) in &self.editor().mounts {
                add(volume, Some(path.clone()), standing.and(hosts), true);
            }
        }
        if self.storage != Storage::Ephemeral
            && !self.outline().has_own_home
            && self.settings().keeps_home() != Some(false)
        {
            add(HOME, Some(HOME_PATH.to_owned()), Standing::Possible, true);
        }
        for (volume, path, standing) in LATE_MOUNTS {
            add(volume, Some(path.to_owned()), standing, false);
        }
        if self.storage == Storage::Common {
            add(COMMON_CLAIM, Some(CLAIM_PATH.to_owned()), Standing::Possible, false);
        }
        mounts
    }

    /// How sure it is that the editor is merged into the container.
    fn hosts_editor(&self, patch: &Override) -> Option<Standing> {
        if patch.is_imported && self.has_unseen_parent() {
            return Some(Standing::Possible);
        }
        let (host, standing) = self.editor_host()?;
        (host == name_of(patch.component?)).then_some(*standing)
    }
}
