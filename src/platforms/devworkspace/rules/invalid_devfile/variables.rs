//! A `{{variable}}` with no value stays as it is written, and keeps the editor out of the user's container.

use serde_json::Value;

use super::checks::{EDITOR_NOT_MERGED, UNDEFINED_VARIABLE};
use super::judge::{FAILS, Judge, is_slip};
use crate::k8s::annotations::is_word;
use crate::k8s::json::field;
use crate::platforms::devworkspace::entry::Entry;
use crate::platforms::devworkspace::flat::{Component, Layer};
use crate::platforms::devworkspace::resolved::{Resolved, Sight};
use crate::platforms::devworkspace::variables::{has_braces, is_filled, named_in};
use crate::text::quoted;

/// Where braces cannot stay.
const STRICT: [[&str; 2]; 6] = [
    ["container", "image"],
    ["container", "memoryLimit"],
    ["container", "memoryRequest"],
    ["container", "cpuLimit"],
    ["container", "cpuRequest"],
    ["volume", "size"],
];

pub fn check(resolved: &Resolved, judge: &mut Judge) {
    let has_variable = |component: &&Component| component.layers.iter().any(|layer| has_braces(layer.value));
    for (component, entry) in resolved.components().filter(|(component, _)| has_variable(component)) {
        // A contribution's image is dropped.
        for keys in STRICT.iter().filter(|[_, key]| *key != "image" || !component.is_contribution()) {
            check_strict(resolved, &entry, keys, judge);
        }
    }
    let has_editor = resolved.lacks_editor() || resolved.flat.components.iter().any(Component::is_contribution);
    if !resolved.has_undefined_variable
        || !has_editor
        || resolved.sight == Sight::Part
        || resolved.flat.host().is_none()
    {
        return;
    }
    for list in ["components", "commands", "projects", "starterProjects"] {
        for entry in resolved.own().into_iter().flat_map(|own| own.entries(list)) {
            check_texts(resolved, &entry, 0, judge);
        }
    }
}

fn check_strict(resolved: &Resolved, component: &Entry, keys: &[&'static str; 2], judge: &mut Judge) {
    let (place, [_, key]) = (component.field(keys), keys);
    // Braces around anything but a word are another tool's, in a file that has yet to be rendered.
    let is_foreign = place.text().contains("${{");
    let mut names = named_in(place.text()).filter(|name| is_word(name, "-_") && !is_foreign);
    let Some(name) = names.find(|name| !is_filled(key) || resolved.flat.variable(name).is_none()) else { return };
    let what = format!("{key} of {} has the variable {}", quoted(component.name), quoted(name));
    if !is_filled(key) {
        let message = format!("{what}, but none is filled in there, {FAILS}");
        judge.patchable(UNDEFINED_VARIABLE, &place, message).about(&what).fix("write the amount itself");
        return;
    }
    let maps = resolved.flat.layers.iter().filter_map(|layer| field(layer.value, "variables").as_object());
    // One that is there and is no string has a finding of its own.
    if maps.clone().any(|map| map.contains_key(name)) {
        return;
    }
    let meant = judge.guess(name, maps.flat_map(|map| map.keys().map(String::as_str)));
    if resolved.sight != Sight::Part || meant.is_some_and(|meant| is_slip(name, meant)) {
        judge
            .fault(UNDEFINED_VARIABLE, &place, format!("{what}, which has no value, {FAILS}"))
            .about(&what)
            .fix(meant.map_or_else(|| "define it under variables".to_owned(), |meant| format!("write {{{{{meant}}}}}")))
            .sure_if(resolved.sight == Sight::Whole);
    }
}

fn check_texts(resolved: &Resolved, place: &Layer, depth: usize, judge: &mut Judge) {
    // As deep as a devfile's fields go.
    const MAX_DEPTH: usize = 5;
    const LONGEST_KEY: usize = 63;
    match place.value {
        _ if depth > MAX_DEPTH => {}
        Value::String(text) => {
            let Some(name) = named_in(text).find(|name| resolved.flat.variable(name).is_none()) else { return };
            let message = format!(
                "{} between double braces is a variable with no value, so the editor runs in a container of its own, without your tools",
                quoted(name)
            );
            judge
                .fault(EDITOR_NOT_MERGED, place, message)
                .about(name)
                .fix("define it under variables, or move the text into a script");
        }
        Value::Array(_) => place.clone().items().for_each(|entry| check_texts(resolved, &entry, depth + 1, judge)),
        _ => {
            let is_strict = |key: &str| STRICT.iter().any(|[_, strict]| *strict == key);
            for (key, value) in place.fields().filter(|(key, _)| key.len() <= LONGEST_KEY && is_filled(key)) {
                if !(is_strict(key) && value.value.is_string()) {
                    check_texts(resolved, &value, depth + 1, judge);
                }
            }
        }
    }
}
