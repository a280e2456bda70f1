//! Puts a devfile's volumes where its storage type keeps them, and adds the operator's own.

use std::sync::LazyLock;

use ahash::HashSet;
use serde_json::{Value, json};

use super::claims::OwnClaim;
use super::containers::{Container, Containers, mount, variable};
use crate::k8s::json::{append, field, find_mut, name_of, object, set, text_at};
use crate::platforms::devworkspace::devfile::Storage;
use crate::platforms::devworkspace::flat::{Component, Flat};
use crate::platforms::devworkspace::names::{
    ASKPASS, ASKPASS_CONFIG_MAP, ASKPASS_PATH, ASYNC_KEY, CLAIM_PATH, METADATA, METADATA_PATH, PROJECTS,
};

// A copy of a map costs a third of making it.
static ASKPASS_VOLUME: LazyLock<Value> =
    LazyLock::new(|| json!({"name": ASKPASS, "configMap": {"name": ASKPASS_CONFIG_MAP, "defaultMode": 0o755}}));
static OWN_MOUNTS: LazyLock<[Value; 2]> = LazyLock::new(|| {
    [
        json!({"name": ASKPASS, "mountPath": ASKPASS_PATH, "subPath": "ssh-askpass.sh", "readOnly": true}),
        json!({"name": METADATA, "mountPath": METADATA_PATH, "readOnly": true}),
    ]
});

pub struct Provisioner<'a> {
    pub storage: Storage,
    pub id: &'a str,
    pub common_claim: &'a str,
}

/// A devfile volume, or the one for the sources that the devfile implies.
struct Volume<'a> {
    name: &'a str,
    size: &'a str,
    is_ephemeral: bool,
}

impl Provisioner<'_> {
    pub fn claim(&self) -> Option<OwnClaim> {
        match self.storage {
            Storage::Common => Some(OwnClaim { name: self.common_claim.to_owned(), is_common: true }),
            Storage::PerWorkspace => Some(OwnClaim { name: format!("storage-{}", self.id), is_common: false }),
            Storage::Ephemeral | Storage::Async | Storage::Unknown => None,
        }
    }

    /// Returns the pod's volumes.
    pub fn provision(&self, flat: &Flat, containers: &mut Containers) -> Vec<Value> {
        let (ephemeral, lasting): (Vec<Volume>, Vec<Volume>) = volumes_of(flat).partition(|volume| volume.is_ephemeral);
        let mut volumes = vec![ASKPASS_VOLUME.clone()];
        volumes.extend(ephemeral.iter().map(Volume::as_empty_dir));
        let is_common = self.storage == Storage::Common && !lasting.is_empty();
        match self.storage {
            _ if lasting.is_empty() => {}
            Storage::Common | Storage::PerWorkspace => {
                let claim = self.claim().map(|claim| claim.name).unwrap_or_default();
                let prefix = if is_common { [self.id, "/"].concat() } else { String::new() };
                let mut moved: HashSet<&str> = lasting.iter().map(|volume| volume.name).collect();
                moved.extend(ephemeral.iter().all(|volume| volume.name != PROJECTS).then_some(PROJECTS));
                containers.values().for_each(|container| move_to_claim(container, &moved, &claim, &prefix));
                let source = object([("claimName", claim.as_str().into())]);
                volumes.push(object([("name", claim.into()), ("persistentVolumeClaim", source)]));
            }
            Storage::Ephemeral | Storage::Unknown => volumes.extend(lasting.iter().map(Volume::as_empty_dir)),
            Storage::Async => {
                volumes.extend(lasting.iter().map(Volume::as_empty_dir));
                let secret = json!({"secretName": format!("{}-asyncsshkey", self.id), "defaultMode": 0o640});
                volumes.push(json!({"name": ASYNC_KEY, "secret": secret}));
                containers.main.push(Container { value: self.async_sidecar(&lasting), component: None });
            }
        }
        let name = [self.id, "-metadata"].concat();
        let config_map = object([("name", name.into()), ("optional", true.into()), ("defaultMode", 0o644.into())]);
        volumes.push(object([("name", METADATA.into()), ("configMap", config_map)]));
        self.add_own_mounts(containers, is_common);
        volumes
    }

    fn add_own_mounts(&self, containers: &mut Containers, has_common_claim: bool) {
        containers.values().for_each(|container| append(container, "volumeMounts", OWN_MOUNTS.clone()));
        let first = containers.values().next().filter(|_| has_common_claim);
        if let Some(Value::Array(mounts)) = first.and_then(|container| find_mut(container, "volumeMounts")) {
            let mut whole = mount(self.common_claim, CLAIM_PATH);
            set(&mut whole, "subPath", self.id);
            mounts.insert(0, whole);
        }
    }

    fn async_sidecar(&self, volumes: &[Volume]) -> Value {
        let mut sidecar = json!({
            "name": "async-storage-sidecar",
            "image": "quay.io/eclipse/che-sidecar-workspace-data-sync:0.0.1",
            "env": [
                variable("RSYNC_PORT", "2222"),
                variable("CHE_PROJECTS_ROOT", "/projects"),
                variable("CHE_WORKSPACE_ID", self.id),
            ],
            "ports": [{"containerPort": 4445, "protocol": "TCP"}],
            "resources": {"limits": {"memory": "512Mi"}, "requests": {"memory": "64Mi"}},
            "volumeMounts": [{"name": ASYNC_KEY, "mountPath": "/etc/ssh/private", "readOnly": true}],
        });
        append(
            &mut sidecar,
            "volumeMounts",
            volumes.iter().map(|volume| mount(volume.name, &format!("/{}", volume.name))),
        );
        sidecar
    }
}

fn volumes_of<'a>(flat: &'a Flat) -> impl Iterator<Item = Volume<'a>> {
    let declared = || flat.components.iter().filter(|component| component.volume.is_object());
    let is_implied =
        flat.components.iter().any(Component::mounts_sources) && declared().all(|volume| volume.name != PROJECTS);
    let volumes = declared().map(|Component { name, volume, .. }| Volume {
        name,
        size: text_at(volume, "/size"),
        is_ephemeral: *field(volume, "ephemeral") == true,
    });
    volumes.chain(is_implied.then_some(Volume { name: PROJECTS, size: "", is_ephemeral: false }))
}

impl Volume<'_> {
    fn as_empty_dir(&self) -> Value {
        let empty_dir = if self.size.is_empty() { json!({}) } else { json!({"sizeLimit": self.size}) };
        object([("name", self.name.into()), ("emptyDir", empty_dir)])
    }
}

/// Each of these volumes becomes a folder of the claim.
fn move_to_claim(container: &mut Value, volumes: &HashSet<&str>, claim: &str, prefix: &str) {
    for mount in find_mut(container, "volumeMounts").and_then(Value::as_array_mut).into_iter().flatten() {
        if volumes.contains(name_of(mount)) {
            let folder = [prefix, name_of(mount)].concat();
            set(mount, "subPath", folder);
            set(mount, "name", claim);
        }
    }
}
