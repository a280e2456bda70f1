//! The certificate that replicas share in one Secret. Each does the same work; the API server picks the winner.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::Secret;
use kube::api::{ObjectMeta, Patch, PatchParams, PostParams};
use kube::{Api, ResourceExt};
use tokio::sync::mpsc;

use super::pki::{self, Pair};
use super::rotation::{Contents, Situation};
use super::{Error, INTERVAL, Registrations, Serving, in_time};
use crate::cluster::{Condition, status_code};

/// Any value asks for a rotation; it is removed when one starts.
const ROTATE: &str = "podmend.dev/rotate";

pub struct SharedSecret {
    pub api: Api<Secret>,
    pub name: String,
    /// The DNS names to certify; the API server asks for the first.
    pub names: Vec<String>,
    pub registrations: Option<Registrations>,
    pub serving: Arc<Serving>,
}

impl SharedSecret {
    /// `pending` is dropped once there is a certificate, and registering it has been tried.
    pub async fn run(self, pending: mpsc::Sender<()>) {
        let gauges = &self.serving.gauges;
        let mut certificate =
            Condition::new(format!("keeping Secret {}", self.name), gauges.certificate_healthy.clone());
        let mut registration = Condition::new("keeping caBundle", gauges.registration_healthy.clone());
        let (mut pending, mut known, mut trusted_since) = (Some(pending), None, None::<Instant>);
        let mut marks = ObjectMeta::default();
        loop {
            // The registrations are read first, so that a bundle is never older than the object it is written to.
            let snapshot = match &self.registrations {
                Some(registrations) => Some(in_time(async { Ok(registrations.read().await) }).await),
                None => None,
            };
            let trusted_for = trusted_since.map(|since| since.elapsed()).unwrap_or_default();
            let is_current = match in_time(self.reconcile(known.as_ref(), &mut marks, trusted_for)).await {
                Ok(contents) => {
                    certificate.works();
                    trusted_since = trusted_since.filter(|_| known.as_ref() == Some(&contents));
                    known = Some(contents);
                    true
                }
                Err(error) => {
                    certificate.fails(error.0, "the last good certificate is served, if there is one");
                    false
                }
            };
            let mut is_trusted = is_current;
            if let (Some(snapshot), Some(Contents { bundle, .. })) = (snapshot, &known) {
                // Without the Secret our bundle may be stale, so it fills an empty field and replaces nothing.
                let wanted = |held: &str| if is_current || held.is_empty() { bundle.clone() } else { held.to_owned() };
                match in_time(async { snapshot?.publish(wanted).await }).await {
                    Ok(was_right) => {
                        registration.works();
                        is_trusted &= was_right;
                    }
                    Err(error) => {
                        registration.fails(error.0, "the API server may not trust podmend; trying again");
                        is_trusted = false;
                    }
                }
            }
            trusted_since = is_trusted.then(|| trusted_since.unwrap_or_else(Instant::now));
            pending = pending.filter(|_| known.is_none());
            tokio::time::sleep(if is_trusted { INTERVAL } else { INTERVAL / 3 }).await;
        }
    }

    /// `marks` keeps the labels and annotations by which Helm knows the Secret as its own, should it be deleted.
    async fn reconcile(
        &self,
        known: Option<&Contents>,
        marks: &mut ObjectMeta,
        trusted_for: Duration,
    ) -> Result<Contents, Error> {
        loop {
            let mut secret = match self.api.get_opt(&self.name).await? {
                Some(secret) => secret,
                None => self.create_empty(marks).await?,
            };
            if secret.metadata.labels.is_some() {
                (marks.labels, marks.annotations) =
                    (secret.metadata.labels.clone(), secret.metadata.annotations.clone());
                marks.annotations.iter_mut().for_each(|annotations| drop(annotations.remove(ROTATE)));
            }
            let stored = read(&secret);
            let situation = Situation {
                names: &self.names,
                now: pki::now(),
                trusted_for: if known == Some(&stored) { trusted_for } else { Duration::ZERO },
                is_rotation_asked: secret.annotations().contains_key(ROTATE),
            };
            let step = match known.filter(|known| !stored.is_usable(&situation) && known.is_usable(&situation)) {
                // What the other replicas serve, and the API server trusts, is put back.
                Some(known) => Some(("restored the certificate", known.clone())),
                None => stored.advance(&situation)?,
            };
            let Some((done, contents)) = step else {
                return self.serving.serve(&stored.current).map(|()| stored);
            };
            if contents.next != stored.next {
                secret.annotations_mut().remove(ROTATE);
            }
            write(&mut secret, &contents);
            let parameters = PostParams { field_manager: Some("podmend".to_owned()), ..PostParams::default() };
            match self.api.replace(&self.name, &parameters, &secret).await {
                Ok(_) => {
                    tracing::info!(secret = self.name, "{done}");
                    return self.serving.serve(&contents.current).map(|()| contents);
                }
                // Another replica was quicker, and its result counts.
                Err(error) if status_code(&error) == Some(409) => tokio::time::sleep(Duration::from_millis(50)).await,
                Err(error) => return Err(error.into()),
            }
        }
    }

    /// An apply names its object, so RBAC can allow this one alone. With no data in it, it overwrites nothing.
    async fn create_empty(&self, marks: &ObjectMeta) -> Result<Secret, kube::Error> {
        let empty =
            Secret { metadata: ObjectMeta { name: Some(self.name.clone()), ..marks.clone() }, ..Secret::default() };
        self.api.patch(&self.name, &PatchParams::apply("podmend"), &Patch::Apply(empty)).await
    }
}

fn read(secret: &Secret) -> Contents {
    let text = |key: &str| Some(String::from_utf8_lossy(&secret.data.as_ref()?.get(key)?.0).into_owned());
    let pair =
        |name: &str| Some(Pair { certificate: text(&format!("{name}.crt"))?, key: text(&format!("{name}.key"))? });
    Contents {
        bundle: text("ca.crt").unwrap_or_default(),
        current: pair("tls").unwrap_or_default(),
        next: pair("next"),
    }
}

fn write(secret: &mut Secret, Contents { bundle, current, next }: &Contents) {
    let data = secret.data.get_or_insert_with(BTreeMap::new);
    let entries = [
        ("ca.crt", Some(bundle)),
        ("tls.crt", Some(&current.certificate)),
        ("tls.key", Some(&current.key)),
        ("next.crt", next.as_ref().map(|next| &next.certificate)),
        ("next.key", next.as_ref().map(|next| &next.key)),
    ];
    for (key, text) in entries {
        match text {
            Some(text) => data.insert(key.to_owned(), ByteString(text.clone().into_bytes())),
            None => data.remove(key),
        };
    }
}
