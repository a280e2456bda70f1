//! Keeps `caBundle` right on both registrations. Every other field belongs to Helm, or to the platform.

use base64::prelude::{BASE64_STANDARD, Engine};
use kube::api::{DynamicObject, Patch, PatchParams};
use kube::{Api, Client};
use serde_json::{Value, json};

use super::Error;
use crate::cluster::{resource, status_code};
use crate::model::json::text_at;

const KINDS: [(&str, &str); 2] = [
    ("MutatingWebhookConfiguration", "mutatingwebhookconfigurations"),
    ("ValidatingWebhookConfiguration", "validatingwebhookconfigurations"),
];

/// The two registrations, which share a name.
pub struct Registrations {
    pub client: Client,
    pub name: String,
}

/// The registrations as they were at one moment.
pub(super) struct Snapshot<'a> {
    name: &'a str,
    objects: Vec<(Api<DynamicObject>, Result<DynamicObject, kube::Error>)>,
}

impl Registrations {
    pub(super) async fn read(&self) -> Snapshot<'_> {
        let mut objects = Vec::new();
        for (kind, plural) in KINDS {
            let api = Api::all_with(self.client.clone(), &resource("admissionregistration.k8s.io/v1", kind, plural));
            let object = api.get(&self.name).await;
            objects.push((api, object));
        }
        Snapshot { name: &self.name, objects }
    }
}

impl Snapshot<'_> {
    /// Gives each webhook the bundle that `wanted` makes of its own. Returns whether all had it already.
    ///
    /// A write holds only if nothing changed since the snapshot, so a slow replica cannot put an old bundle back.
    pub async fn publish(self, wanted: impl Fn(&str) -> String) -> Result<bool, Error> {
        let mut outcome = Ok(true);
        // One that fails does not keep the other from being mended.
        for (api, object) in self.objects {
            let result = async {
                let object = object?;
                let webhooks = object.data.get("webhooks").and_then(Value::as_array).into_iter().flatten();
                let mut operations: Vec<Value> =
                    webhooks.enumerate().filter_map(|(index, webhook)| change(index, webhook, &wanted)).collect();
                if operations.is_empty() {
                    return Ok(true);
                }
                operations.push(json!({"op": "replace", "path": "/metadata/resourceVersion", "value": object.metadata.resource_version}));
                let patch = serde_json::from_value(operations.into()).map_err(kube::Error::SerdeError)?;
                let parameters = PatchParams { field_manager: Some("podmend".to_owned()), ..PatchParams::default() };
                match api.patch(self.name, &parameters, &Patch::Json::<()>(patch)).await {
                    Ok(_) => tracing::info!(
                        registration = self.name,
                        kind = object.types.map(|types| types.kind),
                        "set caBundle"
                    ),
                    // Another replica was quicker.
                    Err(error) if status_code(&error) == Some(409) => {}
                    Err(error) => return Err(error),
                }
                Ok(false)
            };
            let result = result.await.map_err(Error::from);
            outcome = outcome.and_then(|was_right| Ok(result? && was_right));
        }
        outcome
    }
}

fn change(index: usize, webhook: &Value, wanted: impl Fn(&str) -> String) -> Option<Value> {
    let held = BASE64_STANDARD.decode(text_at(webhook, "/clientConfig/caBundle")).unwrap_or_default();
    let held = String::from_utf8_lossy(&held);
    let wanted = Some(wanted(&held)).filter(|wanted| *wanted != held)?;
    Some(
        json!({"op": "add", "path": format!("/webhooks/{index}/clientConfig/caBundle"), "value": BASE64_STANDARD.encode(wanted)}),
    )
}
