//! Gives the webhooks that an upgrade adds their `caBundle` before they get any request.
//!
//! Each is added with no rules, which Helm then fills in. The chart cannot carry the bundle itself: a later rollback
//! would bring back a CA that is out of use.

use kube::api::DynamicObject;
use kube::{Api, ResourceExt};
use serde_json::{Value, json};

use super::error::{Error, in_time};
use super::registration::Registrations;
use super::registration::patch;
use crate::k8s::json::{entries, field, name_of};

const MANAGER: &str = "podmend-seed";

impl Registrations {
    pub async fn seed(&self, webhooks: &[String]) -> Result<(), Error> {
        in_time(async {
            for (api, object) in self.read().await.objects {
                let seeded = add_missing(&api, object?, webhooks).await?;
                disown(&api, &seeded).await?;
            }
            Ok(())
        })
        .await
    }
}

async fn add_missing(
    api: &Api<DynamicObject>,
    object: DynamicObject,
    names: &[String],
) -> Result<DynamicObject, Error> {
    let present: Vec<&Value> = entries(&object.data, "webhooks").map(|(_, webhook)| webhook).collect();
    let Some(model) = present.first() else { return Ok(object) };
    let mut operations = Vec::new();
    for name in names.iter().filter(|name| present.iter().all(|webhook| name_of(webhook) != *name)) {
        let webhook = json!({
            "name": name,
            "admissionReviewVersions": field(model, "admissionReviewVersions"),
            "clientConfig": field(model, "clientConfig"),
            "sideEffects": field(model, "sideEffects"),
        });
        operations.push(json!({"op": "add", "path": "/webhooks/-", "value": webhook}));
    }
    if operations.is_empty() {
        return Ok(object);
    }
    Ok(patch(api, &object, MANAGER, operations).await?)
}

/// Fields that had an owner would make Helm's server-side apply conflict.
async fn disown(api: &Api<DynamicObject>, object: &DynamicObject) -> Result<(), Error> {
    if let Some(index) = object.managed_fields().iter().position(|entry| entry.manager.as_deref() == Some(MANAGER)) {
        let removal = json!({"op": "remove", "path": format!("/metadata/managedFields/{index}")});
        patch(api, object, MANAGER, vec![removal]).await?;
    }
    Ok(())
}
