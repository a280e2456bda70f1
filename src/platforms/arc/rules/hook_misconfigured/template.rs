//! The hook template as a file: whether the hooks find it, and whether they read it as it was meant.

use std::sync::LazyLock;

use serde_json::Value;

use super::checks::{JOB_NAME, TEMPLATE_INVALID, TEMPLATE_MISSING, TEMPLATE_UNUSED};
use crate::facts::ConfigMap;
use crate::finding::report::{Note, Report};
use crate::k8s::decode::view;
use crate::k8s::json::{entries, field, name_of};
use crate::k8s::kind::CONFIG_MAP;
use crate::k8s::pointer::{Pointer, path};
use crate::k8s::shape::{Fields, Shape, pod_template};
use crate::k8s::spec::PodTemplate;
use crate::k8s::volume::ConfigMapSource;
use crate::platforms::arc::hook_template::{Search, TEMPLATE_VARIABLE, Template, search};
use crate::platforms::arc::predict::job::is_meant_for_job;
use crate::platforms::arc::runner::Runner;
use crate::pod::Pod;
use crate::rules::context::Context;
use crate::rules::invalid_pod::check_keys;
use crate::rules::missing_reference;
use crate::text::{excerpt, nearest, plain, quoted};
use crate::yaml;

/// People write it as a Pod or a PodTemplate, which does no harm.
static KEYS: LazyLock<Shape> = LazyLock::new(|| {
    let parts =
        ["apiVersion", "kind", "metadata", "spec"].map(|key| (key.to_owned(), pod_template().child(key).clone()));
    Shape::Struct(Fields::from_iter(parts))
});

const FAILS: &str = "so every container job fails";

pub fn check(pod: &Pod, runner: &Runner, context: &Context, report: &mut Report) {
    let (cause, fix) = match search(pod, runner, pod.namespace, context.facts) {
        Search::Unset => return check_unused(pod, runner, context, report),
        // Another image may hold the file, and another command may write it.
        Search::NotMounted if runner.has_stock_image() && runner.starts_with_stock_script() => {
            ("no mount gives it".to_owned(), "mount its ConfigMap there, or correct the path".to_owned())
        }
        Search::Folder(mount) => (
            format!("it is the folder of volume {}", quoted(&mount.name)),
            "add the ConfigMap's key to the path".to_owned(),
        ),
        Search::NotAmongItems(mount) => (
            format!("the items of volume {} lack it", quoted(&mount.name)),
            "add it to them, or correct the path".to_owned(),
        ),
        Search::KeyMissing { config_map, key, keys } => {
            let meant =
                nearest(&key, keys.iter().map(String::as_str)).first().copied().or(keys.first().map(String::as_str));
            let fix = meant.map_or_else(
                || "add that key".to_owned(),
                |meant| format!("name a key that it has, such as {}", quoted(meant)),
            );
            (format!("ConfigMap {} has no key {}", quoted(config_map), quoted(&key)), fix)
        }
        // What is in the file is said once, of the source, and not of each of its pods.
        _ if !pod.is_predicted() => return,
        Search::ConfigMapNotFound(name) if missing_reference::speaks_of(pod, CONFIG_MAP, name, context.facts) => return,
        Search::ConfigMapNotFound(name) => {
            let text = format!("ConfigMap {} was not found, so the hook template in it was not checked", quoted(name));
            return report.keep_note(Note::of_missing_fact(text).on("missing hook template"));
        }
        Search::Malformed { place, error } => {
            let cause = excerpt(&error.cause, 80);
            report
                .at(TEMPLATE_INVALID, place, format!("the hook template is no YAML ({cause}), {FAILS}"))
                .fix(format!("mend line {} of it", error.line));
            return;
        }
        Search::Found(template) => return check_content(&template, report),
        Search::NotMounted | Search::Hidden => return,
    };
    report
        .at(
            TEMPLATE_MISSING,
            runner.container.env_path(TEMPLATE_VARIABLE),
            format!("the hook template is missing, as {cause}, {FAILS}"),
        )
        .fix(fix);
}

fn check_content(Template { value, place }: &Template, report: &mut Report) {
    const SHAPE: &str = "write it as a pod, with metadata and spec at its top";
    if !value.is_object() {
        report
            .at(TEMPLATE_INVALID, place.clone(), "the hook template is no map, so the hooks fail on it or ignore it")
            .fix(SHAPE);
        return;
    }
    if let Err(cause) = view::<PodTemplate>(value) {
        let message = format!("the hook template is malformed ({}), {FAILS}", excerpt(&cause.to_string(), 120));
        report.at(TEMPLATE_INVALID, place.concat(&cause.path), message).fix("correct that field");
        return;
    }
    let spec = field(value, "spec");
    let wrapped = [(value, path!(place => "template")), (spec, path!(place => "spec", "template"))];
    if let Some((_, at)) = wrapped.into_iter().find(|(map, _)| field(map, "template").is_object()) {
        report
            .at(TEMPLATE_INVALID, at, "the hooks do not look under \"template\", so nothing in it reaches a job pod")
            .fix(SHAPE);
        return;
    }
    check_keys(value, &KEYS, place, report);
    check_modes(spec, place, report);
    check_names(spec, place, report);
}

/// The hooks read `0440` as a decimal number. The API server refuses one above 511, and `invalid-pod` says so.
fn check_modes(spec: &Value, place: &Pointer, report: &mut Report) {
    for (index, volume) in entries(spec, "volumes") {
        for source in ["secret", "configMap", "projected"] {
            let mode =
                field(field(volume, source), "defaultMode").as_u64().filter(|mode| [400, 440, 444, 500].contains(mode));
            let Some((mode, Ok(meant))) = mode.map(|mode| (mode, u32::from_str_radix(&mode.to_string(), 8))) else {
                continue;
            };
            report
                .at(
                    TEMPLATE_INVALID,
                    path!(place => "spec", "volumes", index, source, "defaultMode"),
                    format!("the hooks read this mode as decimal {mode}, which gives the files mode {mode:04o}"),
                )
                .about(name_of(volume))
                .fix(format!("write {meant} for 0{mode}"));
        }
    }
}

fn check_names(spec: &Value, place: &Pointer, report: &mut Report) {
    let has_job = entries(spec, "containers").any(|(_, container)| name_of(container) == "$job");
    for (index, container) in entries(spec, "containers") {
        let name = name_of(container);
        let effect = match name {
            "job" => "is a second one of that name",
            _ if is_meant_for_job(container) => "is an extra one with no image",
            "$job" => continue,
            _ if is_slip_for_job(name) => "matches no container",
            _ => continue,
        };
        let outcome = if name.starts_with('$') { "so its settings are lost" } else { FAILS };
        report
            .at(
                JOB_NAME,
                path!(place => "spec", "containers", index),
                format!("container {} {effect}, {outcome}", quoted(name)),
            )
            .about(name)
            .fix(if has_job && name != "job" {
                "set its image, or merge it into \"$job\""
            } else {
                "name it \"$job\" to set the job's container"
            });
    }
}

/// Any other name after a `$` may be that of a service. `$$job` is a GitOps tool's to resolve.
fn is_slip_for_job(name: &str) -> bool {
    ["$job", "${job}", "$runner", "$workflow"].iter().any(|slip| name.eq_ignore_ascii_case(slip))
}

fn check_unused(pod: &Pod, runner: &Runner, context: &Context, report: &mut Report) {
    let holds_template = |source: &ConfigMapSource| match context.facts.config_map(pod.namespace, &source.name) {
        ConfigMap::Found(files) => files.values().flatten().any(|text| is_template(text)),
        ConfigMap::NotFound | ConfigMap::NotSought => {
            ["template", "extension"].iter().any(|word| source.name.contains(word))
        }
    };
    const MAX_MOUNTS: usize = 50;
    for mount in runner.container.mounts().take(MAX_MOUNTS) {
        if pod.volume(&mount.name).and_then(|volume| volume.config_map.as_ref()).is_some_and(holds_template) {
            report
                .at(
                    TEMPLATE_UNUSED,
                    mount.path(),
                    format!("{} looks like a hook template, but the hooks are not told of it", mount.describe()),
                )
                .about(&mount.name)
                .fix(format!("set {TEMPLATE_VARIABLE} to the file below {}", plain(mount.folder())));
        }
    }
}

fn is_template(text: &str) -> bool {
    let is_of_pod = |value: Value| {
        field(&value, "spec").is_object()
            && matches!(field(&value, "kind").as_str(), None | Some("Pod" | "PodTemplate"))
    };
    text.contains("spec") && yaml::read_modern(text).is_ok_and(is_of_pod)
}
