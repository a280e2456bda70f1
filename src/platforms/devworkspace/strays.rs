//! Overrides that are misspelt, or stand beside the `attributes` that the operator reads.

use serde_json::Value;

use super::devfile::Devfile;
use super::overrides::Target;
use crate::k8s::json::{entries, field};
use crate::k8s::pointer::{Path, path};

pub struct Stray<'a> {
    pub path: Path,
    pub key: &'a str,
    pub meant: Target,
    /// It is in the right map, under the wrong name.
    pub is_in_place: bool,
}

impl<'a> Devfile<'a> {
    pub fn strays(&self) -> Vec<Stray<'a>> {
        let mut strays = Vec::new();
        let components = entries(self.body, "components");
        let holders = components.map(|(index, component)| (component, Some(index), "container"));
        for (holder, index, inner) in holders.chain([(self.body, None, "metadata")]) {
            for steps in [&["attributes"][..], &[], &[inner], &[inner, "attributes"]] {
                let map = steps.iter().fold(holder, |value, step| field(value, step));
                let is_in_place = steps == ["attributes"] || (self.is_for_che && steps == ["metadata", "attributes"]);
                for (key, meant) in
                    keys_like_overrides(map).filter(|(key, meant)| !is_in_place || *key != meant.attribute())
                {
                    let holder = index
                        .map_or_else(|| self.body_path.clone(), |index| path!(self.body_path => "components", index));
                    let path = steps.iter().chain([&key]).fold(holder, |path, step| path!(path => *step));
                    strays.push(Stray { path, key, meant, is_in_place });
                }
            }
        }
        strays
    }
}

/// Whatever their case, separator, prefix and number.
fn keys_like_overrides(map: &Value) -> impl Iterator<Item = (&str, Target)> {
    let keys = map.as_object().into_iter().flatten().map(|(key, _)| key.as_str());
    let is_alike = |key: &&str| key.as_bytes().windows(7).any(|letters| letters == b"verride" || letters == b"VERRIDE");
    keys.filter(is_alike).filter_map(|key| {
        let name =
            key.strip_prefix("controller.devfile.io/").unwrap_or(key).replace(['-', '_'], "").to_ascii_lowercase();
        match name.trim_end_matches('s') {
            "podoverride" => Some((key, Target::Pod)),
            "containeroverride" => Some((key, Target::Container)),
            _ => None,
        }
    })
}
