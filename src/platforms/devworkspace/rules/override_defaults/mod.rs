//! The operator compares the Deployment it wants with the stored one. A default that it lacks never compares equal.

mod checks;
mod dropped;
mod names;

use ahash::HashSet;
use serde_json::{Value, json};

pub use self::checks::CHECKS;
use self::checks::{EMPTY, NULL_SECURITY_CONTEXT, UNROUNDED, UNSET};
use self::names::{describe, volume_name};
use crate::finding::report::{Draft, Note, Report};
use crate::finding::rule::Check;
use crate::k8s::gates::Fate;
use crate::k8s::json::{field, name_of};
use crate::k8s::merge::{PATCH, RETAIN_KEYS};
use crate::k8s::pointer::{Pointer, path};
use crate::platforms::devworkspace::defaults::{Change, Difference, Step, differences};
use crate::platforms::devworkspace::overrides::{Override, Target};
use crate::platforms::devworkspace::pieces::{Piece, Pieces};
use crate::platforms::devworkspace::workspace::{Workspace, sources, volumes};
use crate::text::{plain, quoted};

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

/// The lists and maps of a pod spec that only overrides fill, so that `null` wipes nothing else.
const ONLY_FROM_OVERRIDES: [&str; 6] =
    ["nodeSelector", "overhead", "hostAliases", "topologySpreadConstraints", "resourceClaims", "schedulingGates"];

pub fn check(workspace: &Workspace, report: &mut Report) {
    // What is missing is read off the merged result, so that a partial patch never resets an earlier one.
    if let Some(pod) = workspace.merged_pod() {
        let unseen: HashSet<&str> =
            volumes(pod).filter(|volume| patches_unseen(workspace, volume)).map(name_of).collect();
        let mut found = differences(pod, Target::Pod.shape());
        found.retain(|difference| {
            // Whatever the entry patches, the field is in the result.
            if matches!(difference.change, Change::Gated(_)) {
                return true;
            }
            let Some(name) = volume_name(&difference.parent).filter(|name| unseen.contains(name)) else { return true };
            let (name, key) = (quoted(name), plain(difference.key));
            let text = format!("volume {name} may patch one that is defined elsewhere, so {key} was left as it is");
            report.keep_note(Note::new(text).on("volume that may patch another"));
            false
        });
        judge(workspace, found, workspace.pod_overrides(), report);
        repair_security_context(workspace, pod, report);
    }
    // Most overrides only add mounts, which have no defaults and one gated field.
    let sets_more = |patch: &&Override| {
        patch.value.as_object().is_some_and(|fields| fields.keys().any(|key| key != "volumeMounts"))
            || patch.entries("volumeMounts").any(|(_, mount)| !field(mount, "recursiveReadOnly").is_null())
    };
    for patch in workspace.container_overrides().filter(sets_more) {
        let Ok(container) = workspace.merge_container(patch) else { continue };
        judge(workspace, differences(container, Target::Container.shape()), [patch].into_iter(), report);
    }
}

/// Imports and the namespace's automounted Secrets and ConfigMaps bring volumes that admission cannot see.
fn patches_unseen(workspace: &Workspace, volume: &Value) -> bool {
    let Some(source) = sources(volume).next() else { return workspace.is_partial() };
    let lacks_identity =
        IDENTITIES.iter().any(|(name, key)| *name == source && field(field(volume, source), key).is_null());
    lacks_identity && (matches!(source, "secret" | "configMap") || workspace.is_partial())
}

fn judge<'a>(
    workspace: &Workspace,
    mut differences: Vec<Difference<'a>>,
    patches: impl Iterator<Item = &'a Override<'a>>,
    report: &mut Report,
) {
    // What is inside a field that no gate can keep is not worth repairing. A gate that is off by default may be on.
    differences.retain_mut(|difference| match difference.behind.and_then(|gate| dropped::fate(workspace, gate)) {
        Some(Fate::TooNew) => false,
        // The repair is then the whole cure, and says nothing of the gate.
        Some(Fate::Kept) => {
            difference.behind = None;
            true
        }
        Some(Fate::GatedOff) | None => true,
    });
    if differences.is_empty() {
        return;
    }
    let pieces = Pieces::of(patches);
    // Entries that share a merge key, as spread constraints may, are one place.
    let mut seen = HashSet::default();
    for difference in differences.iter().filter(|difference| seen.insert((&difference.parent, difference.key))) {
        let holders = pieces.at(difference.parent.iter().copied());
        let written: Vec<Piece> = holders.iter().filter_map(|holder| holder.field(difference.key)).collect();
        // The last override has the last word.
        match (&difference.change, holders.last(), written.last()) {
            (Change::Fill(default), Some(holder), _) => fill(difference, default, holder, report),
            (Change::Round(rounded), _, Some(last)) => {
                loops(UNROUNDED, difference, last, "is finer than Kubernetes stores", report)
                    .fix(format!("write it as {}", quoted(rounded)))
                    .set(last.path.clone(), rounded.as_str());
            }
            (Change::DropAtomic | Change::DropMerged, ..) => clear(difference, &written, report),
            (Change::Gated(gate), _, Some(last)) => dropped::check(workspace, difference, gate, last, report),
            _ => {}
        }
    }
}

fn loops<'r>(check: Check, difference: &Difference, piece: &Piece, state: &str, report: &'r mut Report) -> Draft<'r> {
    let name = describe(piece.patch, difference);
    let message = match difference.behind {
        Some(gate) => {
            format!(
                "{name} {state}, so the operator loops, as it also does while the feature gate {} is off",
                gate.name
            )
        }
        None => format!("{name} {state}, {LOOPS}"),
    };
    report.at(check, piece.path.clone(), message).about(&name).broken()
}

fn fill(difference: &Difference, default: &Value, holder: &Piece, report: &mut Report) {
    let (key, given) = (difference.key, field(holder.value, difference.key));
    let is_unset = given.is_null() || (given == "" && default.as_str().is_some_and(|text| !text.is_empty()));
    // A map with `$patch: delete` is emptied, whatever else it holds.
    if !is_unset || !holder.value.is_object() || *field(holder.value, PATCH) == "delete" {
        return;
    }
    let (state, fix) = match key {
        "emptyDir" => ("is implied but not written", "add emptyDir: {}".to_owned()),
        _ => ("is unset", format!("set {key}: {default}")),
    };
    let place = Piece { path: path!(holder.path => key), ..*holder };
    let finding = loops(UNSET, difference, &place, state, report).fix(fix).set(place.path, default.clone());
    retain(finding, holder.value, &holder.path, key);
}

/// A key that `$retainKeys` does not list makes the merge fail.
fn retain(finding: Draft, holder: &Value, path: &Pointer, key: &str) {
    if field(holder, RETAIN_KEYS).as_array().is_some_and(|keys| !keys.iter().any(|listed| listed == key)) {
        finding.set(path!(path => RETAIN_KEYS, "-"), key);
    }
}

/// `null` clears a list that is replaced whole, as `[]` does. On a merged one it would wipe what `[]` keeps.
fn clear(difference: &Difference, written: &[Piece], report: &mut Report) {
    let is_emptied = difference.parent == [Step::Key("spec")]
        && ONLY_FROM_OVERRIDES.contains(&difference.key)
        && written.iter().any(|piece| !piece.value.is_null() && !is_empty(piece.value));
    let faulty: Vec<&Piece> = if is_emptied {
        written.last().into_iter().collect()
    } else {
        written.iter().filter(|piece| is_empty(piece.value)).collect()
    };
    let Some(last) = faulty.last() else { return };
    let finding = loops(EMPTY, difference, last, if is_emptied { "ends up empty" } else { "is empty" }, report);
    let paths = faulty.iter().map(|piece| piece.path.clone());
    if is_emptied || matches!(difference.change, Change::DropAtomic) {
        paths.fold(finding.fix("write null instead"), |finding, path| finding.set(path, Value::Null));
    } else {
        paths.fold(finding.fix("remove it"), Draft::remove);
    }
}

/// The server stores `{}` for none. A plain `{}` would keep the operator's own, which `null` was meant to clear.
fn repair_security_context(workspace: &Workspace, pod: &Value, report: &mut Report) {
    const KEY: &str = "securityContext";
    let writers = || workspace.pod_overrides().filter_map(|patch| Some((patch, patch.value.get("spec")?.get(KEY)?)));
    if !field(field(pod, "spec"), KEY).is_null() || writers().last().is_none_or(|(_, value)| !value.is_null()) {
        return;
    }
    for (patch, _) in writers().filter(|(_, value)| value.is_null()) {
        let spec = path!(patch.path => "spec");
        let finding = report
            .at(NULL_SECURITY_CONTEXT, path!(spec => KEY), format!("{}: {KEY} is null, {LOOPS}", patch.describe()))
            .about(&patch.describe())
            .fix("write securityContext: {$patch: replace}")
            .set(path!(spec => KEY), json!({PATCH: "replace"}))
            .broken();
        retain(finding, field(patch.value, "spec"), &spec, KEY);
    }
}

fn is_empty(value: &Value) -> bool {
    value.as_array().is_some_and(Vec::is_empty) || value.as_object().is_some_and(serde_json::Map::is_empty)
}
