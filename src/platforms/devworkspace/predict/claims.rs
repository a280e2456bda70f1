//! The claims of a workspace's pod: its own, which may be yet to be made, and the automounted ones.

use serde_json::{Value, json};

use crate::facts::storage::Claim;
use crate::finding::origin::{Origin, Origins};
use crate::finding::trail::Writer;
use crate::k8s::decode::view;
use crate::k8s::json::{entries, field, text_at};
use crate::k8s::pointer::{Pointer, path};
use crate::k8s::volume::ClaimTemplate;
use crate::platforms::devworkspace::automount::{Automount, Style};
use crate::platforms::devworkspace::holdings::Held;
use crate::platforms::devworkspace::workspace::Workspace;
use crate::pod::{Claims, Rival};
use crate::storage::lack::{self, Asker, lacks_default_class};
use crate::text::quoted;

/// The one that the operator keeps a workspace's volumes on.
pub struct OwnClaim {
    pub name: String,
    pub is_common: bool,
}

/// Gives each claim that can be judged an origin other than the controller.
pub fn of(
    workspace: &Workspace,
    own: Option<OwnClaim>,
    automounts: &[&Automount],
    pod: &Value,
    origins: &mut Origins,
) -> Claims {
    let (mut claims, imported) = (Claims::default(), || Origin::Import(workspace.body_path.clone()));
    for (index, volume) in entries(field(pod, "spec"), "volumes") {
        let name = text_at(field(volume, "persistentVolumeClaim"), "/claimName");
        if name.is_empty() {
            continue;
        }
        let place = path!("spec", "volumes", index);
        if origins.writer_of(&place) != Writer::Controller {
            continue;
        }
        let rival =
            |other: &str, cure| Rival { claim: name.to_owned(), user: format!("workspace {}", quoted(other)), cure };
        if let Some(own) = own.as_ref().filter(|own| own.name == name) {
            let stored = workspace.written.facts.claim(workspace.written.namespace, name);
            if let Some(stored) = stored.filter(|_| !workspace.settings().is_sample()) {
                let is_configured = lacks_configured_class(workspace, &stored);
                origins
                    .set(place, if is_configured { Origin::Config(workspace.body_path.clone()) } else { imported() });
            } else if let Some((claim, origin)) = planned(workspace) {
                claims.planned = Some((own.name.clone(), claim));
                origins.set(place, origin);
            }
            let others = if own.is_common { workspace.rivals(Held::CommonClaim) } else { Vec::new() };
            claims.rivals.extend(others.first().map(|other| {
                rival(other, "stop that one, or use storage-type per-workspace and a volume named projects")
            }));
        } else if let Some(automount) = automounts.iter().find(|own| own.style() == Style::Claim && own.name == name) {
            origins.set(place, imported());
            let other = workspace.rivals(Held::Node).into_iter().find(|other| automount.reaches(other));
            claims.rivals.extend(other.map(|other| rival(&other, "automount a ReadWriteMany claim, or stop that one")));
        }
    }
    claims
}

/// It waits for the class that the configuration still names, which has a finding of its own.
fn lacks_configured_class(workspace: &Workspace, claim: &Claim) -> bool {
    lack::of_claim(claim, Asker::Template, workspace.written.facts).is_some()
        && claim.class.as_deref() == workspace.settings().get("storageClassName").as_str()
}

/// `None` where its class cannot be told.
fn planned(workspace: &Workspace) -> Option<(Claim, Origin)> {
    let (settings, devfile) = (workspace.settings(), &workspace.body_path);
    let class = settings.get("storageClassName");
    let facts = workspace.written.facts;
    if settings.is_blind || (class.is_null() && facts.default_class().is_none() && !lacks_default_class(facts)) {
        return None;
    }
    let modes =
        Some(settings.get("storageAccessMode")).filter(|modes| modes.as_array().is_some_and(|list| !list.is_empty()));
    let spec = json!({"spec": {"storageClassName": class, "accessModes": modes.unwrap_or(&json!(["ReadWriteOnce"]))}});
    let claim = Claim::new(&view::<ClaimTemplate>(&spec).ok()?);
    let key = if class.is_null() && modes.is_some() { "storageAccessMode" } else { "storageClassName" };
    let origin =
        if settings.is_read { settings.origin(key, Pointer::root(), devfile) } else { Origin::Import(devfile.clone()) };
    Some((claim, origin))
}
