//! `volumeMounts` and `volumeDevices`.

use ahash::{HashMap, HashSet};

use super::field::{Field, is_placeholder};
use super::forms::{NO_BACKSTEP, RELATIVE_PATH};
use super::judge::Judge;
use super::wording::shown;
use crate::k8s::gates::IMAGE_VOLUMES;
use crate::k8s::json::name_of;

pub fn check(judge: &mut Judge, spec: &Field) {
    let volumes: HashMap<&str, Field> = spec.list("volumes").map(|volume| (name_of(volume.value()), volume)).collect();
    for container in judge.containers(spec) {
        let mut paths = HashSet::default();
        for mount in container.list("volumeMounts") {
            let is_image = volumes.get(name_of(mount.value())).is_some_and(|volume| volume.find("image").is_some());
            let mount = if is_image { mount.only_in(&IMAGE_VOLUMES) } else { mount };
            judge.require(&mount.get("mountPath"), "set the folder to mount it at");
            check_part(judge, &mount);
            check_propagation(judge, &mount, &container);
            if !judge.has_volume_checks() {
                check_place(judge, &mount, &mut paths);
                check_volume(judge, &mount, &volumes);
            }
        }
        if container.find("volumeDevices").is_some() {
            check_devices(judge, &container, &volumes);
        }
    }
}

fn check_place<'a>(judge: &mut Judge, mount: &Field<'a>, paths: &mut HashSet<&'a str>) {
    // In an override, a second mount at one path is a patch on the first, and that has checks of its own.
    if mount.get("mountPath").raw().is_none_or(|path| paths.insert(path) || is_placeholder(path))
        || judge.is_decoded(mount)
    {
        return;
    }
    let (fault, fix) = ("is the second mount at that path", "remove or move one of them");
    // An import that was not seen may move the first.
    if judge.sees_every_author() { judge.fault(mount, fault, fix) } else { judge.doubt(mount, fault, fix) }
}

fn check_volume(judge: &mut Judge, user: &Field, volumes: &HashMap<&str, Field>) {
    let name = user.get("name");
    judge.require(&name, "name one of the pod's volumes");
    // Only a warning, since another webhook may add the volume.
    if judge.is_complete() && name.written().is_some_and(|name| !volumes.contains_key(name)) {
        let fault = format!("{} is no volume", shown(&name));
        judge.doubt(&name, &fault, "add it to volumes, or correct the name");
    }
}

fn check_part(judge: &mut Judge, mount: &Field) {
    let parts = || ["subPath", "subPathExpr"].into_iter().filter_map(|key| mount.find(key));
    parts().for_each(|part| judge.form(&part, &RELATIVE_PATH));
    if mount.find("subPathExpr").is_some() {
        judge.at_most_one(parts().filter(|part| part.written().is_some()));
    }
}

fn check_propagation(judge: &mut Judge, mount: &Field, container: &Field) {
    if mount.find("mountPropagation").or_else(|| mount.find("recursiveReadOnly")).is_none() {
        return;
    }
    let propagation = mount.get("mountPropagation");
    judge.choice_if_set(&propagation, &["None", "HostToContainer", "Bidirectional"]);
    if propagation.is("Bidirectional") {
        let privileged = container.get("securityContext").get("privileged");
        if privileged.is_off() {
            let fix = "write HostToContainer, or set securityContext.privileged: true";
            judge.fault_without(&propagation, &privileged, "is Bidirectional without privileges", fix);
        }
    }
    let Some(recursive) = mount.find("recursiveReadOnly") else { return };
    judge.choice_if_set(&recursive, &["Disabled", "IfPossible", "Enabled"]);
    if recursive.is("IfPossible") || recursive.is("Enabled") {
        let read_only = mount.get("readOnly");
        if read_only.is_off() {
            judge.fault_without(&recursive, &read_only, "is set on a writable mount", "set readOnly: true");
        }
        if propagation.is("HostToContainer") || propagation.is("Bidirectional") {
            judge.fault(&recursive, "is set beside mountPropagation", "keep one of them");
        }
    }
}

fn check_devices(judge: &mut Judge, container: &Field, volumes: &HashMap<&str, Field>) {
    // A device shares neither its volume nor its path with a mount.
    let of_mounts =
        |key: &'static str| container.list("volumeMounts").filter_map(move |mount| mount.get(key).written());
    let (mut names, mut paths): (HashSet<&str>, HashSet<&str>) =
        (of_mounts("name").collect(), of_mounts("mountPath").collect());
    for device in container.list("volumeDevices") {
        let (name, path) = (device.get("name"), device.get("devicePath"));
        check_volume(judge, &device, volumes);
        judge.unique(&name, &mut names);
        judge.required_form(&path, &NO_BACKSTEP);
        judge.unique(&path, &mut paths);
        let volume = name.written().and_then(|name| volumes.get(name));
        if volume.is_some_and(|volume| volume.find("persistentVolumeClaim").or(volume.find("ephemeral")).is_none()) {
            judge.bad_value(&name, "name a persistentVolumeClaim or ephemeral volume");
        }
    }
}
