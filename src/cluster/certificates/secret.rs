//! The certificate that replicas share in one Secret. Each does the same work; the API server picks the winner.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::Secret;
use k8s_openapi::jiff::fmt::rfc2822::DateTimeParser;
use kube::api::{ObjectMeta, Patch, PatchParams, PostParams};
use kube::{Api, Client, ResourceExt};
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::error::{Error, INTERVAL, in_time};
use super::pki::{self, Pair};
use super::registration::Registrations;
use super::registration::Snapshot;
use super::rotation::{Contents, Situation};
use super::serving::Serving;
use super::trust::{self, Needed};
use crate::cluster::condition::Condition;
use crate::cluster::errors::status_code;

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

/// What a replica remembers from round to round.
#[derive(Default)]
struct Memory {
    /// The Secret as it was last read or written.
    known: Option<Contents>,
    /// The labels and annotations by which Helm knows the Secret as its own, should it be deleted.
    marks: ObjectMeta,
    /// Since when every registration has held the bundle, while the Secret stayed as it is.
    trusted_since: Option<Instant>,
    needed: Needed,
}

impl SharedSecret {
    /// `pending` is dropped once there is a certificate, and the registrations trust it or cannot be written.
    pub async fn run(self, pending: TaskTrackerToken) {
        let gauges = &self.serving.gauges;
        let mut certificate =
            Condition::new(format!("keeping Secret {}", self.name), gauges.certificate_healthy.clone());
        let mut registration = Condition::new("keeping caBundle", gauges.registration_healthy.clone());
        let (mut pending, mut memory) = (Some(pending), Memory::default());
        loop {
            // The registrations are read first, so that a bundle is never older than the object it is written to.
            let snapshot = match &self.registrations {
                Some(registrations) => Some(in_time(async { Ok(registrations.read().await) }).await),
                None => None,
            };
            // The API server's time, if the Secret could be read.
            let now = match in_time(self.refresh(&mut memory)).await {
                Ok(now) => {
                    certificate.works();
                    Some(now)
                }
                Err(error) => {
                    certificate.fails(error.0, "the last good certificate is served, if there is one");
                    None
                }
            };
            let published = match snapshot {
                Some(snapshot) => in_time(async { self.publish(snapshot?, &mut memory, now).await }).await,
                None => Ok(true),
            };
            match &published {
                Ok(_) => registration.works(),
                Err(error) => registration.fails(error.0.clone(), "the API server may not trust podmend; trying again"),
            }
            let is_trusted = now.is_some() && matches!(published, Ok(true));
            memory.trusted_since = is_trusted.then(|| memory.trusted_since.unwrap_or_else(Instant::now));
            pending = pending.filter(|_| memory.known.is_none() || matches!(published, Ok(false)));
            tokio::time::sleep(if is_trusted { INTERVAL } else { INTERVAL / 3 }).await;
        }
    }

    /// Returns the API server's time. It is the clock that certificates must satisfy, and the one that replicas share.
    async fn refresh(&self, memory: &mut Memory) -> Result<i64, Error> {
        let now = server_time(&self.api.clone().into_client()).await?;
        let trusted_for = memory.trusted_since.map(|since| since.elapsed()).unwrap_or_default();
        let contents = self.reconcile(memory.known.as_ref(), &mut memory.marks, trusted_for, now).await?;
        self.serving.serve(&contents.current, now)?;
        if memory.known.as_ref() != Some(&contents) {
            (memory.known, memory.trusted_since) = (Some(contents), None);
        }
        Ok(now)
    }

    /// Returns whether the registrations were right already.
    async fn publish(&self, snapshot: Snapshot, memory: &mut Memory, now: Option<i64>) -> Result<bool, Error> {
        let Some(Contents { bundle, current, .. }) = &memory.known else { return Ok(true) };
        let Some(now) = now else {
            // Without the Secret our bundle may be stale, so it fills an empty field and replaces nothing.
            return snapshot.publish(|held| if held.is_empty() { bundle } else { held }.to_owned()).await;
        };
        let name = self.names.first().map_or("", String::as_str);
        memory.needed.note(snapshot.authorities(), current.authority(bundle, name, now), now);
        snapshot.publish(|held| trust::merged(bundle, held, now, |other| memory.needed.is_recent(other, now))).await
    }

    async fn reconcile(
        &self,
        known: Option<&Contents>,
        marks: &mut ObjectMeta,
        trusted_for: Duration,
        now: i64,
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
                now,
                trusted_for: if known == Some(&stored) { trusted_for } else { Duration::ZERO },
                is_rotation_asked: secret.annotations().contains_key(ROTATE),
            };
            let step = match known.filter(|known| !stored.is_usable(&situation) && known.is_usable(&situation)) {
                // What the other replicas serve, and the API server trusts, is put back.
                Some(known) => Some(("restored the certificate", known.clone())),
                None => stored.advance(&situation)?,
            };
            let Some((done, contents)) = step else {
                return Ok(stored);
            };
            if contents.next != stored.next {
                secret.annotations_mut().remove(ROTATE);
            }
            write(&mut secret, &contents);
            let parameters = PostParams { field_manager: Some("podmend".to_owned()), ..PostParams::default() };
            match self.api.replace(&self.name, &parameters, &secret).await {
                Ok(_) => {
                    tracing::info!(secret = self.name, "{done}");
                    return Ok(contents);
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

/// From the `Date` of an answer; our own where a proxy has removed that.
async fn server_time(client: &Client) -> Result<i64, Error> {
    let request = hyper::Request::get("/version").body(kube::client::Body::empty()).map_err(kube::Error::HttpError)?;
    let (head, body) = client.send(request).await?.into_parts();
    // Else the connection could not be used again.
    body.collect_bytes().await?;
    let date = head.headers.get(hyper::header::DATE).and_then(|date| DateTimeParser::new().parse_timestamp(date).ok());
    Ok(date.map_or_else(pki::now, |date| date.as_second()))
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
