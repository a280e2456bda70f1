//! Adds the automounted objects to a pod. One that the operator would fail on is left out, for its own rule to report.

use ahash::HashSet;
use serde_json::{Value, json};

use super::containers::{Containers, mount, variable};
use crate::k8s::json::{append, entries, name_of, object, set, text_at};
use crate::k8s::kind::SECRET;
use crate::platforms::devworkspace::automount::{Automount, READ_ONLY, Style};
use crate::platforms::devworkspace::names::HOME_INIT;
use crate::platforms::platform::Purpose;

/// In all containers together.
const MAX_ENTRIES: usize = 20_000;

pub fn add(automounts: &[&Automount], containers: &mut Containers, volumes: &mut Vec<Value>, purpose: Purpose) {
    let mut names: HashSet<String> = volumes.iter().map(|volume| name_of(volume).to_owned()).collect();
    let (mut mounts, mut variables) = (Vec::new(), Vec::new());
    for automount in automounts {
        if automount.style() == Style::Variables {
            variables.extend(variables_of(automount, purpose));
        } else if names.insert(automount.name.clone()) {
            volumes.push(volume_of(automount));
            mounts.extend(mounts_of(automount));
        }
    }
    let room = MAX_ENTRIES / containers.values().count().max(1);
    for container in containers.values().filter(|container| name_of(container) != HOME_INIT) {
        let mut taken: HashSet<String> =
            entries(container, "volumeMounts").map(|(_, own)| text_at(own, "/mountPath").to_owned()).collect();
        let free = mounts.iter().take(room).filter(|mount| taken.insert(text_at(mount, "/mountPath").to_owned()));
        append(container, "volumeMounts", free.cloned());
        let own: HashSet<String> = entries(container, "env").map(|(_, own)| name_of(own).to_owned()).collect();
        let unset = variables.iter().take(room).filter(|variable| !own.contains(name_of(variable)));
        append(container, if purpose == Purpose::Show { "envFrom" } else { "env" }, unset.cloned());
    }
}

/// A check can tell more from the names than from an `envFrom`.
fn variables_of(automount: &Automount, purpose: Purpose) -> Vec<Value> {
    let reference = if automount.kind == SECRET { "secretRef" } else { "configMapRef" };
    match purpose {
        Purpose::Show => vec![object([(reference, json!({"name": automount.name}))])],
        Purpose::Judge => automount.keys().map(|key| variable(key, "$(automounted)")).collect(),
    }
}

fn volume_of(automount: &Automount) -> Value {
    let (name, mode) = (&automount.name, automount.access_mode().unwrap_or(0o640));
    match automount.style() {
        Style::Claim if automount.annotation(READ_ONLY) == "true" => {
            json!({"name": name, "persistentVolumeClaim": {"claimName": name, "readOnly": true}})
        }
        Style::Claim => json!({"name": name, "persistentVolumeClaim": {"claimName": name}}),
        _ if automount.kind == SECRET => json!({"name": name, "secret": {"secretName": name, "defaultMode": mode}}),
        _ => json!({"name": name, "configMap": {"name": name, "defaultMode": mode}}),
    }
}

fn mounts_of(automount: &Automount) -> impl Iterator<Item = Value> {
    automount.placements().into_iter().map(|placement| {
        let mut entry = mount(&automount.name, &placement.path);
        if automount.style() != Style::Claim {
            set(&mut entry, "readOnly", true);
        }
        if !placement.sub_path.is_empty() {
            set(&mut entry, "subPath", placement.sub_path);
        }
        entry
    })
}
