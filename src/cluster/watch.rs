//! Keeps the facts current. A watch that fails starts over with a list, for ever.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::StreamExt;
use kube::api::DynamicObject;
use kube::runtime::watcher::{self, Event, watcher};
use kube::{Api, Client};
use prometheus_client::metrics::gauge::Gauge;
use serde_json::Value;
use tokio::sync::mpsc;

use super::{Cache, Condition, describe, resource, status_code};
use crate::model::facts::{FactKind, Facts, Key};

/// One page is in memory whole, so its size sets the peak.
const PAGE_SIZE: u32 = 250;
const FIRST_RETRY: Duration = Duration::from_millis(500);
const LONGEST_RETRY: Duration = Duration::from_secs(8);
/// How long an API server that is away holds up readiness.
const PATIENCE: Duration = Duration::from_secs(15);

pub struct Watch {
    pub kind: FactKind,
    pub client: Client,
    pub cache: Arc<Cache>,
    pub healthy: Gauge,
    /// Dropped when the first list is done, or is not worth waiting for.
    pub pending: Option<mpsc::Sender<()>>,
}

impl Watch {
    pub async fn run(mut self) {
        let (started, mut delay) = (Instant::now(), FIRST_RETRY);
        let mut condition = Condition::new(format!("watching {}", self.kind.plural()), self.healthy.clone());
        let mut is_absent = false;
        loop {
            let attempt = Instant::now();
            let error = self.follow(&mut condition).await;
            let code = match &error {
                watcher::Error::InitialListFailed(error) | watcher::Error::WatchStartFailed(error) => {
                    status_code(error)
                }
                watcher::Error::WatchError(status) => Some(status.code),
                _ => None,
            };
            match code {
                Some(404) => {
                    self.cache.write().keep_only(self.kind, &BTreeSet::new());
                    condition.works();
                    if !is_absent {
                        tracing::info!(resource = self.kind.plural(), "not installed; it is watched as soon as it is");
                    }
                }
                // The server has forgotten where we were, which is routine.
                Some(410) => {}
                _ => condition.fails(
                    describe(&error),
                    &format!("blind or out of date until this works: {}", self.kind.needed_for()),
                ),
            }
            is_absent = code == Some(404);
            if matches!(code, Some(403 | 404)) || started.elapsed() > PATIENCE {
                self.pending = None;
            }
            delay =
                if attempt.elapsed() > Duration::from_secs(60) { FIRST_RETRY } else { LONGEST_RETRY.min(delay * 2) };
            tokio::time::sleep(delay).await;
        }
    }

    async fn follow(&mut self, condition: &mut Condition) -> watcher::Error {
        let (api_version, kind, plural) = self.kind.names();
        let api: Api<DynamicObject> = Api::all_with(self.client.clone(), &resource(api_version, kind, plural));
        let mut events = watcher(api, watcher::Config::default().page_size(PAGE_SIZE)).boxed();
        let mut listed = BTreeSet::new();
        loop {
            match events.next().await.unwrap_or(Err(watcher::Error::NoResourceVersion)) {
                Ok(Event::Init) => listed.clear(),
                Ok(Event::InitApply(object)) => drop(listed.insert(self.store(object))),
                Ok(Event::InitDone) => {
                    self.cache.write().keep_only(self.kind, &std::mem::take(&mut listed));
                    condition.works();
                    self.pending = None;
                }
                Ok(Event::Apply(object)) => drop(self.store(object)),
                Ok(Event::Delete(object)) => {
                    self.cache.write().remove(self.kind, &Facts::key(self.kind, &to_value(object), ""))
                }
                Err(error) => return error,
            }
            // A page is ready all at once, and the other watches share this thread.
            tokio::task::consume_budget().await;
        }
    }

    fn store(&self, object: DynamicObject) -> Key {
        let object = to_value(object);
        let key = Facts::key(self.kind, &object, "");
        let mut facts = self.cache.write();
        if let Err(error) = facts.insert(self.kind, key.clone(), &object) {
            facts.remove(self.kind, &key);
            tracing::warn!(resource = self.kind.plural(), name = &*key, cause = %error, "an object could not be read");
        }
        key
    }
}

pub(super) fn to_value(mut object: DynamicObject) -> Value {
    object.metadata.managed_fields = None;
    let mut fields = serde_json::Map::new();
    fields.insert("metadata".to_owned(), serde_json::to_value(object.metadata).unwrap_or_default());
    if let Value::Object(data) = object.data {
        fields.extend(data);
    }
    Value::Object(fields)
}
