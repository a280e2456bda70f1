//! Overrides are free-form to the API server. The operator decodes them only when the workspace starts.

use serde_json::Value;

use super::{Action, Context, Report, Rule};
use crate::model::pointer::{Path, path};
use crate::model::subject::Subject;
use crate::model::text::{nearest, plain, quoted};
use crate::model::workspace::builtins::{COMMON_CLAIM, HOME, METADATA};
use crate::model::workspace::merge::{DELETE_FROM_LIST, MergeError, PATCH, is_directive, merge_key};
use crate::model::workspace::shape::{self, Shape};
use crate::model::workspace::{Override, Storage, Target, Workspace, field, name_of, sources, volumes};

pub const RULE: Rule = Rule {
    id: "invalid-override",
    symptom: "`failed to parse pod-overrides attribute`, or an override that does nothing",
    default: Action::Deny,
    supports: &[Action::Deny],
    doc: include_str!("../../docs/rules/invalid-override.md"),
    check,
};

const FAILS: &str = "so the workspace fails to start";

fn check(subject: &Subject, _: &Context, report: &mut Report) {
    let Some(workspace) = &subject.workspace else { return };
    for patch in &workspace.overrides {
        let finding = |cause: &str| format!("{} {cause}", patch.describe());
        match (patch.ignored, patch.value) {
            (Some(reason), _) => {
                let place =
                    if patch.target == Target::Pod { "the top-level attributes" } else { "a container component" };
                report
                    .at(patch.path.clone(), finding(&format!("has no effect: {reason}")))
                    .fix(format!("move it to {place}"))
                    .doubtful();
            }
            (None, Value::Object(_)) => {
                check_forbidden(patch, report);
                Walk { patch, report, keys: Vec::new() }.value(
                    patch.value,
                    shape::of(patch.target),
                    patch.path.clone(),
                );
            }
            (None, Value::Null) => drop(report.at(patch.path.clone(), finding("is empty")).fix("remove it").doubtful()),
            (None, other) => {
                let fix = if other.is_string() { "write it as a map, without the quotes" } else { "write it as a map" };
                report.at(patch.path.clone(), finding(&format!("is not a map, {FAILS}"))).fix(fix);
            }
        }
    }
    check_merged_pod(workspace, report);
    check_containers(workspace, report);
}

fn check_forbidden(patch: &Override, report: &mut Report) {
    let (holder, path, forbidden, fix): (_, _, &[&str], _) = match patch.target {
        Target::Pod => (
            field(patch.value, "spec"),
            path!(patch.path => "spec"),
            &["containers", "initContainers"],
            "declare containers as components, and change them with container-overrides",
        ),
        Target::Container => (
            patch.value,
            patch.path.clone(),
            &["name", "image", "command", "args", "ports", "env"],
            "set it on the component itself",
        ),
    };
    // The operator's check ignores case, though its merge does not.
    for (key, value) in holder.as_object().into_iter().flatten() {
        if !value.is_null() && value != "" && forbidden.iter().any(|name| name.eq_ignore_ascii_case(key)) {
            report.at(path!(path => key), format!("{} may not set {key}, {FAILS}", patch.describe())).fix(fix);
        }
    }
}

/// Reads an override as the operator's typed decoder does.
struct Walk<'a> {
    patch: &'a Override<'a>,
    report: &'a mut Report,
    keys: Vec<&'a str>,
}

impl<'a> Walk<'a> {
    fn describe(&self) -> String {
        format!("{}: {}", self.patch.describe(), plain(&self.keys.join(".")))
    }

    fn value(&mut self, value: &'a Value, shape: &Shape, path: Path) {
        let is_mode = matches!(self.keys.last(), Some(&("defaultMode" | "mode"))) && matches!(shape, Shape::Int32);
        match value {
            _ if !shape.accepts(value) => {
                let is_scalar = matches!(shape, Shape::String) && (value.is_number() || value.is_boolean());
                let fix = if is_scalar {
                    "put the value in quotes".to_owned()
                } else {
                    format!("write {}", shape.describe())
                };
                self.report.at(path, format!("{} is not {}, {FAILS}", self.describe(), shape.describe())).fix(fix);
            }
            Value::Number(mode) if is_mode && mode.as_i64().is_some_and(|mode| !(0..=0o777).contains(&mode)) => {
                let fix = match i64::from_str_radix(&mode.to_string(), 8) {
                    Ok(meant @ 0..=0o777) => format!("write {meant}, which is octal {mode}"),
                    _ => "write a mode from 0 to 511, which is octal 777".to_owned(),
                };
                self.report
                    .at(path, format!("{} is decimal {mode}, which is no file mode, {FAILS}", self.describe()))
                    .fix(fix);
            }
            Value::Object(fields) if !matches!(shape, Shape::Any) => {
                for (key, value) in fields {
                    self.keys.push(key);
                    self.field(key, value, shape, path!(path => key));
                    self.keys.pop();
                }
            }
            Value::Array(entries) if !matches!(shape, Shape::Any) => {
                for (index, entry) in entries.iter().enumerate() {
                    self.value(entry, shape.entry(), path!(path => index));
                }
            }
            _ => {}
        }
    }

    fn field(&mut self, key: &str, value: &'a Value, holder: &Shape, path: Path) {
        if let Some(list) = key.strip_prefix(DELETE_FROM_LIST).filter(|list| merge_key(list).is_some()) {
            self.report
                .at(path, format!("{} merges into {list} unchecked, or wipes it", self.describe()))
                .fix(format!("write the entries under {list}, with {PATCH}: delete on those to remove"));
        } else if !is_directive(key) {
            match (holder.field(key), holder) {
                (Some(shape), _) => self.value(value, shape, path),
                (None, Shape::Struct(fields)) => {
                    let fix = match nearest(key, fields.keys().map(String::as_str)).first() {
                        _ if self.keys.len() == 1 && holder.child("spec").field(key).is_some() => {
                            "move it under spec".to_owned()
                        }
                        _ if self.keys == ["spec"] => "put its fields directly under container-overrides".to_owned(),
                        Some(meant) => format!("write {meant}"),
                        None => "remove it".to_owned(),
                    };
                    self.report
                        .at(path, format!("{} is no field here, and is silently dropped", self.describe()))
                        .fix(fix)
                        .doubtful();
                }
                (None, _) => {}
            }
        }
    }
}

fn report_unmergeable(patch: &Override, error: &MergeError, report: &mut Report) {
    if patch.value.is_object() {
        report
            .at(patch.path.clone(), format!("{} cannot be merged ({error}), {FAILS}", patch.describe()))
            .fix("write it as a strategic merge patch");
    }
}

fn check_merged_pod(workspace: &Workspace, report: &mut Report) {
    let Some(pod) = workspace.merged_pod() else {
        if let Err((patch, error)) = workspace.merge_pod() {
            report_unmergeable(patch, &error, report);
        }
        return;
    };
    let changes_metadata = |patch: &&Override| patch.value.get("metadata").is_some();
    if let Some(patch) =
        workspace.pod_overrides().filter(changes_metadata).last().filter(|_| !Workspace::keeps_id_label(pod))
    {
        report
            .at(
                path!(patch.path => "metadata"),
                format!("{} removes or changes the workspace's id label, {FAILS}", patch.describe()),
            )
            .fix("only add labels");
    }
    let places = workspace.volume_places();
    for volume in volumes(pod).filter(|volume| sources(volume).nth(1).is_some()) {
        let name = name_of(volume);
        if let Some(path) = places.get(name).filter(|_| workspace.builtin_volume(name).is_none()) {
            let sources = sources(volume).collect::<Vec<_>>().join(" and ");
            report
                .at(path.clone(), format!("volume {} ends up with two sources, {sources}, {FAILS}", quoted(name)))
                .fix("give each source a volume of its own name");
        }
    }
}

fn check_containers(workspace: &Workspace, report: &mut Report) {
    let listed = workspace.volume_places();
    let is_partial = workspace.is_partial();
    let is_on_claim = matches!(workspace.storage, Storage::Common | Storage::PerWorkspace);
    for patch in workspace.container_overrides() {
        if let Err(error) = workspace.merge_container(patch) {
            report_unmergeable(patch, &error, report);
        }
        for (index, mount) in patch.entries("volumeMounts").filter(|(_, mount)| mount.get(PATCH).is_none()) {
            let name = name_of(mount);
            // These two are added to the pod only after the operator has checked every mount's name.
            let is_late = is_on_claim && (name == METADATA || name == COMMON_CLAIM);
            let is_known =
                workspace.is_devfile_volume(name) || name == HOME || workspace.builtin_volume(name).is_some();
            if name.is_empty() || listed.contains_key(name) || (is_known && !is_late) {
                continue;
            }
            let (what, path) = (
                format!("{} mounts volume {}", patch.describe(), quoted(name)),
                path!(patch.path => "volumeMounts", index),
            );
            if is_late {
                report
                    .at(path, format!("{what}, which the operator adds too late for it, {FAILS}"))
                    .fix("remove the mount")
                    .sure_if(!is_partial);
            } else if is_partial {
                report.note(format!("{what}, which may be defined in a part that was not seen"));
            } else {
                report
                    .at(path, format!("{what}, which is not defined, {FAILS} unless it is automounted"))
                    .fix("add the volume to pod-overrides")
                    .doubtful();
            }
        }
    }
}
