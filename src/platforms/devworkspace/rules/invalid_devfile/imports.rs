//! Parents, plugins and contributions: what they may be, what a patch on them may say, and what may not be said twice.

use ahash::HashMap;
use serde_json::Value;

use super::checks::{
    ATTRIBUTE_ON_BOTH_SIDES, IMPORT_CIRCLE, NESTED_PARENT, NO_REGISTRY, REDEFINED, UNMATCHED_PATCH, UNREAD_PATCH,
};
use super::judge::{FAILS, Judge};
use crate::k8s::json::{entries, field, text_at};
use crate::platforms::devworkspace::entry::identity_in;
use crate::platforms::devworkspace::flat::Layer;
use crate::platforms::devworkspace::overrides::overrides_parent;
use crate::platforms::devworkspace::resolved::Resolved;
use crate::platforms::devworkspace::templates::Templates;
use crate::text::quoted;

const PLUGIN_LISTS: &[&str] = &["components", "commands"];
const PARENT_LISTS: &[&str] = &["components", "commands", "projects", "starterProjects", "dependentProjects"];
const MAPS: [&str; 2] = ["attributes", "variables"];

pub fn check(resolved: &Resolved, templates: &Templates, judge: &mut Judge) {
    let flat = &resolved.flat;
    for import in flat.imports.iter().filter(|import| import.is_own()) {
        let is_parent = std::ptr::eq(import.value, field(resolved.devfile.body, "parent"));
        check_registry(resolved, import, judge);
        let Some(body) = templates.imported_by(import.value) else { continue };
        let bodies = flat.bodies.iter().filter(|body| body.trail.path() == import.trail.path());
        let bodies: Vec<&Value> = bodies.map(|body| body.value).collect();
        if bodies.is_empty() {
            continue;
        }
        if is_parent && has_imports(body) {
            let message = format!("the parent has a parent or a plugin of its own, {FAILS}");
            judge
                .fault(NESTED_PARENT, import, message)
                .fix("import it as a contribution, or copy what it imports into it");
        } else if flat.circle.as_ref().is_some_and(|circle| circle.path() == import.trail.path()) {
            let message = format!("the templates that this imports import each other, {FAILS}");
            judge.fault(IMPORT_CIRCLE, import, message).fix("remove the plugin that leads back");
        } else if overrides_parent(import.value) && !(flat.is_partial && has_imports(body)) {
            check_patches(import, &bodies, is_parent, judge);
        }
    }
    check_unread(resolved, judge);
    if flat.circle.is_none() {
        check_redefinitions(resolved, judge);
        check_host(resolved, judge);
    }
}

fn has_imports(body: &Value) -> bool {
    field(body, "parent").is_object()
        || entries(body, "components").any(|(_, component)| field(component, "plugin").is_object())
}

fn check_registry(resolved: &Resolved, import: &Layer, judge: &mut Judge) {
    let id = import.field("id");
    if !id.text().is_empty() && text_at(import.value, "/registryUrl").is_empty() {
        judge
            .fault(NO_REGISTRY, &id, format!("the import {} names no registry, {FAILS}", quoted(id.text())))
            .about(id.text())
            .fix("add registryUrl, such as https://registry.devfile.io")
            // Other tools that read a devfile have a registry of their own.
            .sure_if(!resolved.devfile.is_for_che);
    }
}

fn check_unread(resolved: &Resolved, judge: &mut Judge) {
    let Some(parent) = resolved.own().map(|own| own.field("parent")) else { return };
    let variables = parent.field("variables");
    if variables.fields().next().is_some() && !overrides_parent(parent.value) {
        let message = "the parent's variables are patched only together with its components, commands or projects, so these have no effect";
        judge
            .fault(UNREAD_PATCH, &variables, message.to_owned())
            .fix("add a patch that changes nothing, such as components: [{name: NAME, container: {}}]");
    }
}

/// The entries of a list or a map of a devfile, each with its name.
fn named<'a>(body: &Layer<'a>, key: &'static str) -> Vec<(&'a str, Layer<'a>)> {
    if MAPS.contains(&key) {
        return body.field(key).fields().collect();
    }
    let name = |entry: &Layer<'a>| field(entry.value, identity_in(key)).as_str();
    body.entries(key).filter_map(|entry| Some((name(&entry)?, entry))).collect()
}

fn check_patches(import: &Layer, bodies: &[&Value], is_parent: bool, judge: &mut Judge) {
    let (lists, maps) = if is_parent { (PARENT_LISTS, MAPS.as_slice()) } else { (PLUGIN_LISTS, [].as_slice()) };
    for &key in lists.iter().chain(maps) {
        let there = bodies.iter().flat_map(|value| named(&Layer { value, trail: import.trail.clone() }, key));
        let there: Vec<(&str, &Value)> = there.map(|(name, entry)| (name, entry.value)).collect();
        let by_name: HashMap<&str, &Value> = there.iter().copied().collect();
        for (name, patch) in named(import, key) {
            match by_name.get(name) {
                Some(base) if key == "attributes" => check_both_sides(name, base, &patch, "the parent", judge),
                Some(base) => check_attributes(base, &patch, &format!("the imported {}", quoted(name)), judge),
                None => {
                    let fix = format!("move it to the devfile's own {key}");
                    let meant = judge.guess(name, there.iter().map(|(name, _)| *name));
                    let message = format!("the import has no {} among its {key} to patch, {FAILS}", quoted(name));
                    let fix = meant.map_or_else(|| fix.clone(), |meant| format!("write {meant}, or {fix}"));
                    judge.fault(UNMATCHED_PATCH, &patch, message).about(key).about(name).fix(fix);
                }
            }
        }
    }
}

fn check_attributes(base: &Value, patch: &Layer, other: &str, judge: &mut Judge) {
    for (key, attribute) in patch.field("attributes").fields() {
        check_both_sides(key, field(field(base, "attributes"), key), &attribute, other, judge);
    }
}

/// To merge two maps or lists, the devfile library makes a Go field of the key, and panics if that is no identifier.
fn check_both_sides(key: &str, base: &Value, attribute: &Layer, other: &str, judge: &mut Judge) {
    let is_identifier = key.starts_with(char::is_alphabetic) && key.chars().all(|c| c.is_alphanumeric() || c == '_');
    let are_merged =
        matches!((base, attribute.value), (Value::Object(_), Value::Object(_)) | (Value::Array(_), Value::Array(_)));
    if are_merged && !is_identifier {
        let message = format!(
            "{other} has {} too, and the operator panics on merging the two, so the workspace stays at Starting",
            quoted(key)
        );
        judge
            .fault(ATTRIBUTE_ON_BOTH_SIDES, attribute, message)
            .about(other)
            .about(key)
            .fix("keep the attribute on one side only");
    }
}

fn check_host(resolved: &Resolved, judge: &mut Judge) {
    let components = || resolved.flat.components.iter();
    let name = resolved.host();
    let Some(host) = components().find(|component| Some(component.name) == name) else { return };
    for contribution in components().filter(|component| component.is_contribution()) {
        let other = format!("the contribution {}", quoted(contribution.name));
        for (key, base) in contribution.layers.iter().flat_map(|layer| layer.field("attributes").fields()) {
            if let Some(attribute) = host.attribute(key) {
                check_both_sides(key, base.value, &attribute, &other, judge);
            }
        }
    }
}

/// Components and projects have checks of their own, since they clash in more ways.
fn check_redefinitions(resolved: &Resolved, judge: &mut Judge) {
    let Some((own, imported)) = resolved.flat.bodies.split_last().filter(|(_, imported)| !imported.is_empty()) else {
        return;
    };
    let parent = own.field("parent");
    for key in ["commands", "starterProjects", "attributes", "variables"] {
        let (mut of_parent, mut of_plugins) = (HashMap::default(), HashMap::default());
        for body in imported {
            let side = if body.trail.path() == parent.trail.path() { &mut of_parent } else { &mut of_plugins };
            side.extend(named(body, key));
        }
        for (name, place) in named(own, key) {
            let (import, fix) = match (of_parent.contains_key(name), of_plugins.contains_key(name)) {
                (false, false) => continue,
                (true, _) if MAPS.contains(&key) => {
                    ("the parent", format!("move it to parent.{key}, beside a patch on a component"))
                }
                (true, _) => ("the parent", format!("rename it, or move it to parent.{key} to change the parent's")),
                (false, true) => ("a contribution or plugin", "rename or remove it".to_owned()),
            };
            let message = format!("{import} has {} among its {key} too, {FAILS}", quoted(name));
            judge.fault(REDEFINED, &place, message).about(key).about(name).fix(fix);
        }
        for (name, _) in
            imported.iter().filter(|body| body.trail.path() == parent.trail.path()).flat_map(|body| named(body, key))
        {
            if of_plugins.contains_key(name) {
                let message =
                    format!("the parent and a contribution both have {} among their {key}, {FAILS}", quoted(name));
                judge
                    .fault(REDEFINED, &parent, message)
                    .about(key)
                    .about(name)
                    .fix("rename or remove it in one of the two templates");
            }
        }
    }
}
