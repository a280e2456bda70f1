//! Overrides are free-form to the API server. The operator decodes them only when the workspace starts.

use std::cell::LazyCell;
use std::ops::Deref;

use serde_json::Value;

use super::misplaced;
use super::missing_reference::speaks_of_parent;
use crate::finding::report::{Draft, Note, Report};
use crate::finding::rule::{Action, Check, Rule};
use crate::k8s::json::{entries, field, find, name_of};
use crate::k8s::merge::{DELETE_FROM_LIST, MergeError, PATCH, is_directive, merge_key};
use crate::k8s::pointer::{Step, below, path};
use crate::k8s::shape::Shape;
use crate::k8s::whereabouts::{MAX_GUESSES, respelt};
use crate::platforms::devworkspace::devfile::Storage;
use crate::platforms::devworkspace::imported::Imported;
use crate::platforms::devworkspace::names::{COMMON_CLAIM, HOME, HOME_PATH, METADATA};
use crate::platforms::devworkspace::overrides::{Override, Target};
use crate::platforms::devworkspace::resolved::Resolved;
use crate::platforms::devworkspace::workspace::{Workspace, sources, volumes};
use crate::text::{plain, quoted};

static RULE: Rule = Rule {
    id: "invalid-override",
    symptom: "`failed to parse pod-overrides attribute`, or an override that does nothing",
    default: Action::Deny,
    supports: &[Action::Deny],
    doc: include_str!("../../../../docs/rules/invalid-override.md"),
    symptom_file: include_str!("invalid_override.symptoms.yaml"),
};

const NOT_READ: Check = RULE.warning("not-read");
const EMPTY: Check = RULE.warning("empty");
const EMPTY_MAP: Check = RULE.advice("empty-map");
const NOT_A_MAP: Check = RULE.check("not-a-map");
const STRAY: Check = RULE.warning("stray");
const FORBIDDEN_FIELD: Check = RULE.check("forbidden-field");
const WRONG_TYPE: Check = RULE.check("wrong-type");
const FILE_MODE: Check = RULE.check("file-mode");
const LIST_DIRECTIVE: Check = RULE.check("list-directive");
const UNKNOWN_FIELD: Check = RULE.warning("unknown-field");
const UNMERGEABLE: Check = RULE.check("unmergeable");
const ID_LABEL: Check = RULE.check("id-label");
const TWO_SOURCES: Check = RULE.check("two-sources");
const NAMELESS_MOUNT: Check = RULE.check("nameless-mount");
const LATE_VOLUME: Check = RULE.check("late-volume");
const UNDEFINED_VOLUME: Check = RULE.warning("undefined-volume");

pub const CHECKS: &[Check] = &[
    NOT_READ,
    EMPTY,
    EMPTY_MAP,
    NOT_A_MAP,
    STRAY,
    FORBIDDEN_FIELD,
    WRONG_TYPE,
    FILE_MODE,
    LIST_DIRECTIVE,
    UNKNOWN_FIELD,
    UNMERGEABLE,
    ID_LABEL,
    TWO_SOURCES,
    NAMELESS_MOUNT,
    LATE_VOLUME,
    UNDEFINED_VOLUME,
];

const FAILS: &str = "so the workspace fails to start";

pub fn check(workspace: &Workspace, resolved: &Resolved, report: &mut Report) {
    for patch in &workspace.overrides {
        let finding = |cause: &str| format!("{} {cause}", patch.describe());
        match (patch.ignored, patch.value) {
            (Some(reason), _) => {
                let place =
                    if patch.target == Target::Pod { "the top-level attributes" } else { "a container component" };
                report
                    .at(NOT_READ, patch.path.clone(), finding(&format!("has no effect: {reason}")))
                    .about(&patch.describe())
                    .fix(format!("move it to {place}"));
            }
            (None, Value::Object(_)) => {
                check_forbidden(patch, report);
                Walk { patch, report, steps: Vec::new(), keys: Vec::new() }.value(patch.value, patch.target.shape());
            }
            (None, Value::Null) => drop(
                report.at(EMPTY, patch.path.clone(), finding("is empty")).about(&patch.describe()).fix("remove it"),
            ),
            (None, other) => {
                let fix = if other.is_string() { "write it as a map, without the quotes" } else { "write it as a map" };
                report
                    .at(NOT_A_MAP, patch.path.clone(), finding(&format!("is not a map, {FAILS}")))
                    .about(&patch.describe())
                    .fix(fix);
            }
        }
    }
    for stray in workspace.strays() {
        let (key, meant) = (quoted(stray.key), stray.meant.attribute());
        let place = if stray.meant == Target::Pod { "the top-level attributes" } else { "the component's attributes" };
        let fix = if stray.is_in_place { format!("write {meant}") } else { format!("move it to {place}, as {meant}") };
        report
            .at(STRAY, stray.path, format!("the operator does not read {key} here, so it has no effect"))
            .about(stray.key)
            .fix(fix);
    }
    if workspace.has_unseen_parent() && !speaks_of_parent(workspace) {
        report.note("its parent is fetched only when it starts, so the parent's overrides were not checked".to_owned());
    }
    check_merged_pod(workspace, report);
    check_containers(workspace, resolved, report);
}

fn check_forbidden(patch: &Override, report: &mut Report) {
    let holder = if patch.target == Target::Pod { field(patch.value, "spec") } else { patch.value };
    // The operator's check ignores case, though its merge does not.
    for (key, value) in holder.as_object().into_iter().flatten() {
        let forbidden = patch.target.forbidden().iter().find(|name| name.eq_ignore_ascii_case(key));
        if let Some(forbidden) = forbidden.filter(|_| !value.is_null() && value != "") {
            let path =
                if patch.target == Target::Pod { path!(patch.path => "spec", key) } else { path!(patch.path => key) };
            report
                .at(FORBIDDEN_FIELD, path, format!("{} may not set {key}, {FAILS}", patch.describe()))
                .about(&patch.describe())
                .about(forbidden)
                .fix(misplaced::instead_of(forbidden).unwrap_or("remove it"));
        }
    }
}

/// Reads an override as the operator's typed decoder does.
struct Walk<'a> {
    patch: &'a Override<'a>,
    report: &'a mut Report,
    /// From the override to here. A path is made of them only for a finding.
    steps: Vec<Step<'a>>,
    keys: Vec<&'a str>,
}

impl<'a> Walk<'a> {
    fn describe(&self) -> String {
        format!("{}: {}", self.patch.describe(), plain(&self.keys.join(".")))
    }

    /// Begins a finding on the field that the walk has reached.
    fn report(&mut self, check: Check, fault: &str) -> Draft<'_> {
        let name = self.describe();
        self.report.at(check, below(&self.patch.path, &self.steps), format!("{name} {fault}")).about(&name)
    }

    fn value(&mut self, value: &'a Value, shape: &Shape) {
        let is_mode = matches!(self.keys.last(), Some(&("defaultMode" | "mode"))) && matches!(shape, Shape::Int32);
        match value {
            _ if !shape.accepts(value) => {
                let is_scalar = matches!(shape, Shape::String) && (value.is_number() || value.is_boolean());
                let fix = if self.keys.last().is_some_and(|key| is_directive(key)) {
                    "remove the directive, and set the entries that must go to null".to_owned()
                } else if is_scalar {
                    "put the value in quotes".to_owned()
                } else {
                    format!("write {}", shape.describe())
                };
                self.report(WRONG_TYPE, &format!("is not {}, {FAILS}", shape.describe())).fix(fix);
            }
            Value::Number(mode) if is_mode && mode.as_i64().is_some_and(|mode| !(0..=0o777).contains(&mode)) => {
                let fix = match i64::from_str_radix(&mode.to_string(), 8) {
                    Ok(meant @ 0..=0o777) => format!("write {meant}, which is octal {mode}"),
                    _ => "write a mode from 0 to 511, which is octal 777".to_owned(),
                };
                self.report(FILE_MODE, &format!("is decimal {mode}, which is no file mode, {FAILS}")).fix(fix);
            }
            Value::Object(fields) if fields.is_empty() => self.empty_map(),
            Value::Object(fields) if !matches!(shape, Shape::Any) => {
                for (key, value) in fields {
                    self.keys.push(key);
                    self.steps.push(Step::Key(key));
                    self.field(key, value, shape);
                    self.steps.pop();
                    self.keys.pop();
                }
            }
            Value::Array(entries) if !matches!(shape, Shape::Any) => {
                for (index, entry) in entries.iter().enumerate() {
                    let depth = self.keys.len();
                    self.keys.extend(field(entry, "name").as_str().filter(|_| self.keys == ["spec", "volumes"]));
                    self.steps.push(Step::Index(index));
                    self.value(entry, shape.entry());
                    self.steps.pop();
                    self.keys.truncate(depth);
                }
            }
            _ => {}
        }
    }

    /// People write one to take away what the operator sets.
    fn empty_map(&mut self) {
        let clearing = match (self.patch.target, self.keys.as_slice()) {
            (Target::Pod, ["spec", "securityContext"]) | (Target::Container, ["securityContext" | "resources"]) => {
                "{$patch: replace}"
            }
            (Target::Container, ["securityContext", "capabilities"] | ["resources", "limits" | "requests"]) => "null",
            _ => return,
        };
        self.report(EMPTY_MAP, "is an empty map, which merges to nothing and unsets nothing")
            .fix(format!("to clear it, write {clearing}; to unset one field, set that to null"));
    }

    fn field(&mut self, key: &str, value: &'a Value, holder: &Shape) {
        if let Some(list) = key.strip_prefix(DELETE_FROM_LIST).filter(|list| merge_key(list).is_some()) {
            self.report(LIST_DIRECTIVE, &format!("merges into {list} unchecked, or wipes it"))
                .fix(format!("write the entries under {list}, with {PATCH}: delete on those to remove"));
        } else if let Some(shape) = holder.field(key) {
            // The decoder takes a directive in a map of strings or quantities for one more entry.
            self.value(value, shape);
        } else if matches!(holder, Shape::Struct(_)) && !is_directive(key) {
            let fix = self.fix_for_unknown(key, value, holder);
            self.report(UNKNOWN_FIELD, "is no field here, and is silently dropped").fix(fix);
        }
    }

    fn fix_for_unknown(&self, key: &str, value: &Value, holder: &Shape) -> String {
        match misplaced::cure(self.patch.target, &self.keys, value) {
            Some(cure) => cure,
            None if self.report.observations.len() >= MAX_GUESSES => "correct or remove it".to_owned(),
            None => misplaced::respelling(self.patch.target, &self.keys, respelt(holder, key)),
        }
    }
}

fn report_unmergeable(patch: &Override, error: &MergeError, report: &mut Report) {
    if patch.value.is_object() {
        report
            .at(UNMERGEABLE, patch.path.clone(), format!("{} cannot be merged ({error}), {FAILS}", patch.describe()))
            .about(&patch.describe())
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
    let changes_metadata = |patch: &&Override| find(patch.value, "metadata").is_some();
    if let Some(patch) =
        workspace.pod_overrides().filter(changes_metadata).last().filter(|_| !Workspace::keeps_id_label(pod))
    {
        report
            .at(
                ID_LABEL,
                path!(patch.path => "metadata"),
                format!("{} removes or changes the workspace's id label, {FAILS}", patch.describe()),
            )
            .fix("only add labels");
    }
    let places = LazyCell::new(|| workspace.volume_places());
    for volume in volumes(pod).filter(|volume| sources(volume).nth(1).is_some()) {
        let name = name_of(volume);
        if let Some(path) = places.get(name).filter(|_| workspace.builtin_volume(name).is_none()) {
            let sources = sources(volume).collect::<Vec<_>>().join(" and ");
            report
                .at(
                    TWO_SOURCES,
                    path.clone(),
                    format!("volume {} ends up with two sources, {sources}, {FAILS}", quoted(name)),
                )
                .about(name)
                .fix("give each source a volume of its own name");
        }
    }
}

/// An entry may leave out the name only where it changes a mount that is there, as an import's may be.
fn check_nameless(patch: &Override, merged: &Value, imported: &impl Deref<Target = Imported>, report: &mut Report) {
    for (_, mount) in entries(merged, "volumeMounts").filter(|(_, mount)| field(mount, "name").is_null()) {
        let folder = field(mount, "mountPath").as_str().unwrap_or_default();
        if imported.folders.contains(folder) {
            continue;
        }
        let folder = plain(folder);
        let what = format!("{} names no volume for {folder}", patch.describe());
        // The operator's configuration can give any workspace a home.
        if imported.is_partial || folder == HOME_PATH {
            let text = format!("{what}, which may be mounted in a part that was not seen");
            report.keep_note(Note::new(text).on("unseen mount"));
        } else {
            report
                .at(NAMELESS_MOUNT, path!(patch.path => "volumeMounts"), format!("{what}, {FAILS}"))
                .about(&patch.describe())
                .about(&folder)
                .fix("add the volume's name");
        }
    }
}

fn check_containers(workspace: &Workspace, resolved: &Resolved, report: &mut Report) {
    if workspace.container_overrides().next().is_none() {
        return;
    }
    let (listed, imported) = (workspace.volume_places(), LazyCell::new(|| Imported::of(resolved)));
    for patch in workspace.container_overrides() {
        match workspace.merge_container(patch) {
            Ok(container) => check_nameless(patch, container, &imported, report),
            Err(error) => report_unmergeable(patch, error, report),
        }
        for (index, mount) in patch.entries("volumeMounts").filter(|(_, mount)| find(mount, PATCH).is_none()) {
            let name = name_of(mount);
            // These two are added to the pod only after the operator has checked every mount's name.
            let is_late = workspace.has_claim()
                && (name == METADATA || (name == COMMON_CLAIM && workspace.storage == Storage::Common));
            let is_known =
                || workspace.is_devfile_volume(name) || name == HOME || workspace.builtin_volume(name).is_some();
            if name.is_empty()
                || listed.contains_key(name)
                || imported.volumes.contains(name)
                || (!is_late && is_known())
            {
                continue;
            }
            let (what, path) = (
                format!("{} mounts volume {}", patch.describe(), quoted(name)),
                path!(patch.path => "volumeMounts", index),
            );
            if is_late {
                report
                    .at(LATE_VOLUME, path, format!("{what}, which the operator adds too late for it, {FAILS}"))
                    .about(&patch.describe())
                    .about(name)
                    .fix("remove the mount")
                    .sure_if(!imported.is_partial && !imported.changes_storage);
            } else if imported.is_partial {
                let text = format!("{what}, which may be defined in a part that was not seen");
                report.keep_note(Note::new(text).on("unseen definition"));
            } else {
                report
                    .at(
                        UNDEFINED_VOLUME,
                        path,
                        format!("{what}, which is not defined, {FAILS} unless it is automounted"),
                    )
                    .about(&patch.describe())
                    .about(name)
                    .fix("add the volume to pod-overrides");
            }
        }
    }
}
