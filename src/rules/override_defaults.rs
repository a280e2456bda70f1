//! The operator compares the Deployment it wants with the stored one. A default that it lacks never compares equal.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use super::{Action, Context, Report, Rule};
use crate::model::pointer::{Path, path};
use crate::model::subject::Subject;
use crate::model::text::{plain, quoted};
use crate::model::workspace::defaults::{Change, Difference, Step, differences};
use crate::model::workspace::merge::{PATCH, RETAIN_KEYS};
use crate::model::workspace::{Override, Target, Workspace, field, name_of, shape, sources, volumes};

pub const RULE: Rule = Rule {
    id: "override-defaults",
    symptom: "A workspace hangs at `Waiting for workspace deployment` until it times out",
    default: Action::Repair,
    supports: &[Action::Repair, Action::Deny],
    doc: include_str!("../../docs/rules/override-defaults.md"),
    check,
};

const LOOPS: &str = "so the operator loops and the workspace never starts";

/// The field without which a source is only a patch on a volume that is defined elsewhere.
const IDENTITIES: [(&str, &str); 7] = [
    ("secret", "secretName"),
    ("configMap", "name"),
    ("projected", "sources"),
    ("downwardAPI", "items"),
    ("hostPath", "path"),
    ("image", "reference"),
    ("ephemeral", "volumeClaimTemplate"),
];

fn check(subject: &Subject, _: &Context, report: &mut Report) {
    let Some(workspace) = &subject.workspace else { return };
    // What is missing is read off the merged result, so that a partial patch never resets an earlier one.
    if let Some(pod) = workspace.merged_pod() {
        let unseen: HashSet<&str> =
            volumes(pod).filter(|volume| patches_unseen(workspace, volume)).map(name_of).collect();
        let mut finder = Finder::new(workspace.pod_overrides().collect());
        for difference in differences(pod, shape::of(Target::Pod)) {
            match volume_name(&difference.parent).filter(|name| unseen.contains(name)) {
                Some(name) => report.note(format!(
                    "volume {} may patch one that is defined elsewhere, so {} was left as it is",
                    quoted(name),
                    plain(difference.key)
                )),
                None => repair(&difference, &mut finder, report),
            }
        }
        repair_security_context(workspace, pod, report);
        note_gated(field(pod, "spec"), "hostnameOverride", report);
    }
    for patch in workspace.container_overrides() {
        let Ok(container) = workspace.merge_container(patch) else { continue };
        let mut finder = Finder::new(vec![patch]);
        for difference in differences(&container, shape::of(Target::Container)) {
            repair(&difference, &mut finder, report);
        }
        note_gated(field(&container, "lifecycle"), "stopSignal", report);
    }
}

/// Imports and the namespace's automounted Secrets and ConfigMaps bring volumes that admission cannot see.
fn patches_unseen(workspace: &Workspace, volume: &Value) -> bool {
    let Some(source) = sources(volume).next() else { return workspace.is_partial() };
    let lacks_identity =
        IDENTITIES.iter().any(|(name, key)| *name == source && field(field(volume, source), key).is_null());
    lacks_identity && (matches!(source, "secret" | "configMap") || workspace.is_partial())
}

fn volume_name<'a>(steps: &[Step<'a>]) -> Option<&'a str> {
    match steps {
        [Step::Key("spec"), Step::Key("volumes"), Step::Entry(_, name), ..] => name.as_str(),
        _ => None,
    }
}

fn repair<'a>(difference: &Difference, finder: &mut Finder<'a>, report: &mut Report) {
    let Difference { parent, key, change } = difference;
    let mut holders = finder.holders(parent);
    if !matches!(change, Change::Set(_)) {
        holders.retain(|holder| is_empty(field(holder.value, key)));
    }
    // The last override has the last word.
    let Some(last) = holders.last() else { return };
    let what = describe(last.patch, parent, key);
    let path = path!(last.path => *key);
    match change {
        Change::Set(value) => {
            let (state, fix) = match field(last.value, key) {
                Value::Null if *key == "emptyDir" => ("is implied but not written", "add emptyDir: {}".to_owned()),
                given if given.is_null() || given == "" => ("is unset", format!("set {}: {value}", plain(key))),
                _ => ("is finer than Kubernetes stores", format!("write it as {value}")),
            };
            let finding = report.at(path.clone(), format!("{what} {state}, {LOOPS}")).fix(fix).set(path, value.clone());
            // A key that `$retainKeys` does not list makes the merge fail.
            if field(last.value, RETAIN_KEYS).as_array().is_some_and(|keys| !keys.iter().any(|listed| listed == key)) {
                finding.set(path!(last.path => RETAIN_KEYS, "-"), *key);
            }
        }
        // `null` clears a list that is replaced whole, as `[]` does. On a merged one it would wipe what `[]` keeps.
        Change::DropAtomic => {
            report
                .at(path.clone(), format!("{what} is empty, {LOOPS}"))
                .fix("write null instead")
                .set(path, Value::Null);
        }
        Change::DropMerged => {
            let finding = report.at(path, format!("{what} is empty, {LOOPS}")).fix("remove it");
            holders.iter().fold(finding, |finding, holder| finding.remove(path!(holder.path => *key)));
        }
    }
}

/// The server stores `{}` for none. A plain `{}` would keep the operator's own, which `null` was meant to clear.
fn repair_security_context(workspace: &Workspace, pod: &Value, report: &mut Report) {
    let clears = |patch: &&Override| field(patch.value, "spec").get("securityContext") == Some(&Value::Null);
    for patch in
        workspace.pod_overrides().filter(clears).filter(|_| field(field(pod, "spec"), "securityContext").is_null())
    {
        let path = path!(patch.path => "spec", "securityContext");
        let finding = report
            .at(path.clone(), format!("{}: securityContext is null, {LOOPS}", patch.describe()))
            .fix("write securityContext: {$patch: replace}")
            .set(path, json!({PATCH: "replace"}));
        let retained = field(field(patch.value, "spec"), RETAIN_KEYS).as_array();
        if retained.is_some_and(|keys| !keys.iter().any(|key| key == "securityContext")) {
            finding.set(path!(patch.path => "spec", RETAIN_KEYS, "-"), "securityContext");
        }
    }
}

fn note_gated(holder: &Value, key: &str, report: &mut Report) {
    if !field(holder, key).is_null() {
        report.note(format!(
            "{key} is behind a feature gate, which was not checked: where that is off, the operator loops"
        ));
    }
}

fn is_empty(value: &Value) -> bool {
    value.as_array().is_some_and(Vec::is_empty) || value.as_object().is_some_and(serde_json::Map::is_empty)
}

/// `volume "dotfiles": secret.defaultMode`, or the override's name and the keys.
fn describe(patch: &Override, parent: &[Step], key: &str) -> String {
    let (owner, skipped) = match volume_name(parent) {
        Some(name) => (format!("volume {}", quoted(name)), 2),
        None => (patch.describe(), 0),
    };
    let keys = parent.iter().filter_map(|step| if let Step::Key(key) = step { Some(*key) } else { None });
    format!("{owner}: {}", plain(&keys.skip(skipped).chain([key]).collect::<Vec<_>>().join(".")))
}

/// A map in one of the overrides.
#[derive(Clone)]
struct Holder<'a> {
    patch: &'a Override<'a>,
    path: Path,
    value: &'a Value,
}

/// Finds a map of the merged result in the overrides that it came from.
struct Finder<'a> {
    patches: Vec<&'a Override<'a>>,
    /// The volume entries by name, made on first use: there may be thousands.
    volumes: Option<HashMap<String, Vec<Holder<'a>>>>,
}

impl<'a> Finder<'a> {
    fn new(patches: Vec<&'a Override<'a>>) -> Self {
        Self { patches, volumes: None }
    }

    fn holders(&mut self, steps: &[Step]) -> Vec<Holder<'a>> {
        let roots = || self.patches.iter().map(|patch| Holder { patch, path: patch.path.clone(), value: patch.value });
        let (start, rest): (Vec<Holder>, _) = match steps {
            [spec @ Step::Key("spec"), list @ Step::Key("volumes"), Step::Entry(_, name), rest @ ..] => {
                let index = self.volumes.get_or_insert_with(|| {
                    let mut index: HashMap<String, Vec<Holder>> = HashMap::new();
                    for volume in descend(roots().collect(), &[*spec, *list]).iter().flat_map(Holder::entries) {
                        index.entry(field(volume.value, "name").to_string()).or_default().push(volume);
                    }
                    index
                });
                (index.get(&name.to_string()).cloned().unwrap_or_default(), rest)
            }
            _ => (roots().collect(), steps),
        };
        descend(start, rest).into_iter().filter(|holder| holder.value.is_object()).collect()
    }
}

impl<'a> Holder<'a> {
    /// A list's entries, apart from those that are directives.
    fn entries(&self) -> impl Iterator<Item = Self> {
        let entries = self.value.as_array().into_iter().flatten().enumerate();
        let plain = entries.filter(|(_, entry)| entry.get(PATCH).is_none());
        plain.map(|(index, value)| Self { patch: self.patch, path: path!(self.path => index), value })
    }
}

fn descend<'a>(holders: Vec<Holder<'a>>, steps: &[Step]) -> Vec<Holder<'a>> {
    steps.iter().fold(holders, |holders, step| {
        let holders = holders.iter();
        match *step {
            Step::Key(key) => holders
                .filter_map(|holder| {
                    Some(Holder { patch: holder.patch, value: holder.value.get(key)?, path: path!(holder.path => key) })
                })
                .collect(),
            Step::Entry(key, identity) => {
                holders.flat_map(Holder::entries).filter(|entry| field(entry.value, key) == identity).collect()
            }
            // A list that is replaced whole comes from the last override that has it.
            Step::Index(index) => (holders.last().into_iter())
                .filter_map(|holder| {
                    Some(Holder {
                        patch: holder.patch,
                        value: holder.value.get(index)?,
                        path: path!(holder.path => index),
                    })
                })
                .collect(),
        }
    })
}
