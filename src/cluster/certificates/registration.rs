//! Keeps `caBundle` right on the registrations. Every other field belongs to Helm, or to the platform.

use base64::prelude::{BASE64_STANDARD, Engine};
use kube::api::{DynamicObject, Patch, PatchParams};
use kube::{Api, Client, ResourceExt};
use rustls::pki_types::CertificateDer;
use serde_json::{Value, json};

use super::error::Error;
use super::pki;
use crate::cluster::errors::status_code;
use crate::cluster::resource::resource;
use crate::k8s::json::{entries, text_at};
use crate::k8s::kind::Kind;

const API_VERSION: &str = "admissionregistration.k8s.io/v1";
const MUTATING: &Kind =
    &Kind { api_version: API_VERSION, name: "MutatingWebhookConfiguration", plural: "mutatingwebhookconfigurations" };
const VALIDATING: &Kind = &Kind {
    api_version: API_VERSION,
    name: "ValidatingWebhookConfiguration",
    plural: "validatingwebhookconfigurations",
};

pub struct Registrations {
    pub client: Client,
    /// Of a mutating and a validating one.
    pub name: String,
    /// Of one more mutating one.
    pub early_name: Option<String>,
}

/// The registrations as they were at one moment.
pub(super) struct Snapshot {
    pub objects: Vec<(Api<DynamicObject>, Result<DynamicObject, kube::Error>)>,
}

impl Registrations {
    pub(super) async fn read(&self) -> Snapshot {
        let early = self.early_name.iter().map(|name| (MUTATING, name));
        let mut objects = Vec::new();
        for (kind, name) in [(MUTATING, &self.name), (VALIDATING, &self.name)].into_iter().chain(early) {
            let api = Api::all_with(self.client.clone(), &resource(kind));
            let object = api.get(name).await;
            objects.push((api, object));
        }
        Snapshot { objects }
    }
}

impl Snapshot {
    fn bundles(&self) -> impl Iterator<Item = String> {
        let objects = self.objects.iter().filter_map(|(_, object)| object.as_ref().ok());
        objects.flat_map(|object| entries(&object.data, "webhooks")).map(|(_, webhook)| bundle_of(webhook))
    }

    /// Every CA that some webhook trusts.
    pub fn authorities(&self) -> Vec<CertificateDer<'static>> {
        self.bundles().flat_map(|bundle| pki::certificates(&bundle)).collect()
    }

    /// Gives each webhook the bundle that `wanted` makes of its own. Returns whether all had it already.
    pub async fn publish(self, wanted: impl Fn(&str) -> String) -> Result<bool, Error> {
        let (mut were_right, mut failure) = (true, None);
        // A new webhook needs the CAs of the other replicas too.
        let for_new = self.bundles().find(|bundle| !bundle.is_empty()).unwrap_or_default();
        // One that fails does not keep the others from being mended.
        for (api, object) in self.objects {
            let published = match object {
                Ok(object) => publish_on(&api, &object, &for_new, &wanted).await,
                Err(error) => Err(error),
            };
            match published {
                Ok(was_right) => were_right &= was_right,
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        failure.map_or(Ok(were_right), |error| Err(error.into()))
    }
}

async fn publish_on(
    api: &Api<DynamicObject>,
    object: &DynamicObject,
    for_new: &str,
    wanted: impl Fn(&str) -> String,
) -> Result<bool, kube::Error> {
    let mut operations = Vec::new();
    for (index, webhook) in entries(&object.data, "webhooks") {
        let held = bundle_of(webhook);
        let bundle = wanted(if held.is_empty() { for_new } else { &held });
        if bundle != held {
            let path = format!("/webhooks/{index}/clientConfig/caBundle");
            operations.push(json!({"op": "add", "path": path, "value": BASE64_STANDARD.encode(bundle)}));
        }
    }
    if operations.is_empty() {
        return Ok(true);
    }
    match patch(api, object, "podmend", operations).await {
        Ok(written) => {
            tracing::info!(
                registration = object.name_any(),
                kind = written.types.map(|types| types.kind),
                "set caBundle"
            );
        }
        // Another replica was quicker.
        Err(error) if status_code(&error) == Some(409) => {}
        Err(error) => return Err(error),
    }
    Ok(false)
}

/// It holds only if nothing changed since `object` was read, so a slow replica cannot put an old bundle back.
pub(super) async fn patch(
    api: &Api<DynamicObject>,
    object: &DynamicObject,
    manager: &str,
    mut operations: Vec<Value>,
) -> Result<DynamicObject, kube::Error> {
    operations.push(json!({"op": "replace", "path": "/metadata/resourceVersion", "value": object.resource_version()}));
    let patch = serde_json::from_value(operations.into()).map_err(kube::Error::SerdeError)?;
    let parameters = PatchParams { field_manager: Some(manager.to_owned()), ..PatchParams::default() };
    api.patch(&object.name_any(), &parameters, &Patch::Json::<()>(patch)).await
}

fn bundle_of(webhook: &Value) -> String {
    let bytes = BASE64_STANDARD.decode(text_at(webhook, "/clientConfig/caBundle")).unwrap_or_default();
    String::from_utf8_lossy(&bytes).into_owned()
}
