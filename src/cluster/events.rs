//! Nobody reads a warning sent to a controller, so findings on pods become Events on their scale set or workspace.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use k8s_openapi::api::core::v1::{Event, EventSource, ObjectReference};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, Time};
use k8s_openapi::jiff::Timestamp;
use kube::api::PostParams;
use kube::{Api, Client};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;

use super::{Condition, describe};
use crate::engine::{Finding, Owner, Verdict};
use crate::model::text::shortened;
use crate::rules::Action;

const MAX_SERIES: usize = 1024;
const MAX_FINDINGS_A_POD: usize = 10;
const MAX_WRITES_A_SECOND: usize = 10;
const MAX_ATTEMPTS: u32 = 6;
/// The least time between two writes of one series.
const INTERVAL: Duration = Duration::from_secs(10);
const TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Clone, Default)]
pub struct Counters {
    pub written: Counter,
    pub failed: Counter,
    pub dropped: Counter,
}

/// Counts findings on the request path; [`Recorder::run`] writes them.
pub struct Recorder {
    series: Mutex<HashMap<u64, Series>>,
    counters: Counters,
}

#[derive(Clone)]
struct Series {
    owner: Owner,
    rule: &'static str,
    is_repair: bool,
    message: String,
    unwritten: i32,
    attempts: u32,
    due: Instant,
}

impl Recorder {
    pub fn new(counters: Counters) -> Self {
        Self { series: Mutex::default(), counters }
    }

    fn series(&self) -> MutexGuard<'_, HashMap<u64, Series>> {
        self.series.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn record(&self, verdict: &Verdict) {
        // `kubectl describe` finds an object's Events by its uid.
        let Some(owner) = verdict.owner.as_ref().filter(|owner| owner.uid.is_some()) else { return };
        let mut all = self.series();
        for finding in verdict.findings.iter().take(MAX_FINDINGS_A_POD) {
            let key = key(owner, finding);
            if let Some(series) = all.get_mut(&key) {
                series.unwritten = series.unwritten.saturating_add(1);
            } else if all.len() < MAX_SERIES {
                all.insert(key, Series::new(owner, finding));
            } else {
                self.counters.dropped.inc();
            }
        }
    }

    pub async fn run(&self, client: Client) {
        let mut condition = Condition::new("writing Events", Gauge::default());
        loop {
            tokio::time::sleep(Duration::from_secs(1)).await;
            for (key, series) in self.take_due() {
                let written = tokio::time::timeout(TIMEOUT, series.write(&client, key)).await;
                let failure = written
                    .map_or_else(|error| Some(describe(&error)), |written| written.err().map(|error| describe(&error)));
                self.settle(key, series.unwritten, failure.is_none());
                match failure {
                    None => condition.works(),
                    Some(cause) => condition.fails(cause, "findings on pods show only in the log and the metrics"),
                }
            }
        }
    }

    /// The series that have waited longest; those with nothing new are forgotten.
    fn take_due(&self) -> Vec<(u64, Series)> {
        let (mut all, now) = (self.series(), Instant::now());
        all.retain(|_, series| series.unwritten > 0 || series.due > now);
        let mut due: Vec<(&u64, &Series)> = all.iter().filter(|(_, series)| series.due <= now).collect();
        due.sort_by_key(|(_, series)| series.due);
        due.into_iter().take(MAX_WRITES_A_SECOND).map(|(key, series)| (*key, series.clone())).collect()
    }

    fn settle(&self, key: u64, count: i32, is_written: bool) {
        if is_written { &self.counters.written } else { &self.counters.failed }.inc();
        let mut all = self.series();
        let Some(series) = all.get_mut(&key) else { return };
        series.due = Instant::now() + INTERVAL;
        series.attempts = if is_written { 0 } else { series.attempts + 1 };
        if is_written {
            series.unwritten -= count;
        } else if series.attempts == MAX_ATTEMPTS {
            all.remove(&key);
            self.counters.dropped.inc();
        }
    }
}

/// The same in every replica, so that they all add to one Event.
fn key(owner: &Owner, finding: &Finding) -> u64 {
    let mut hasher = DefaultHasher::new();
    (&owner.uid, finding.rule, finding.action, finding.is_audited, &finding.message).hash(&mut hasher);
    hasher.finish()
}

impl Series {
    fn new(owner: &Owner, finding: &Finding) -> Self {
        let refused = if finding.taken() == Action::Deny { " (the pod was refused)" } else { "" };
        Self {
            owner: owner.clone(),
            rule: finding.rule,
            is_repair: finding.taken() == Action::Repair,
            message: format!("{}{refused}", shortened(&finding.to_string(), 900)),
            unwritten: 1,
            attempts: 0,
            due: Instant::now(),
        }
    }

    async fn write(&self, client: &Client, key: u64) -> Result<(), kube::Error> {
        let api: Api<Event> = Api::namespaced(client.clone(), &self.owner.namespace);
        let name = format!("podmend.{key:016x}");
        let mut attempts = 0;
        loop {
            let now = Some(Time(Timestamp::now()));
            let written = match api.get_opt(&name).await? {
                Some(stored) => {
                    let count = Some(stored.count.unwrap_or(1).saturating_add(self.unwritten));
                    api.replace(&name, &PostParams::default(), &Event { count, last_timestamp: now, ..stored }).await
                }
                None => api.create(&PostParams::default(), &self.first_event(&name, now)).await,
            };
            attempts += 1;
            match written {
                // Another replica was quicker.
                Err(error) if super::status_code(&error) == Some(409) && attempts < 3 => {}
                written => return written.map(drop),
            }
        }
    }

    fn first_event(&self, name: &str, now: Option<Time>) -> Event {
        let capitalised = |word: &str| {
            word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect::<String>()
        };
        Event {
            metadata: ObjectMeta { name: Some(name.to_owned()), ..ObjectMeta::default() },
            involved_object: ObjectReference {
                api_version: Some(self.owner.kind.api_version().to_owned()),
                kind: Some(self.owner.kind.name().to_owned()),
                namespace: Some(self.owner.namespace.clone()),
                name: Some(self.owner.name.clone()),
                uid: self.owner.uid.clone(),
                ..ObjectReference::default()
            },
            type_: Some(if self.is_repair { "Normal" } else { "Warning" }.to_owned()),
            reason: Some(self.rule.split('-').map(capitalised).collect()),
            message: Some(self.message.clone()),
            source: Some(EventSource { component: Some("podmend".to_owned()), host: None }),
            count: Some(self.unwritten),
            first_timestamp: now.clone(),
            last_timestamp: now,
            ..Event::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::object::Kind;

    fn verdict(owner: usize) -> Verdict {
        let (message, fix) = ("it breaks".to_owned(), "mend it".to_owned());
        let finding = Finding {
            rule: "storage-uid-gid",
            action: Action::Warn,
            is_audited: false,
            path: Default::default(),
            message,
            fix,
            patch: vec![],
        };
        let owner = Owner {
            kind: Kind::AutoscalingRunnerSet,
            namespace: "ci".into(),
            name: "builders".into(),
            uid: Some(owner.to_string()),
        };
        Verdict { findings: vec![finding], notes: vec![], owner: Some(owner) }
    }

    #[test]
    fn series_beyond_the_bound_are_dropped_and_counted() {
        let recorder = Recorder::new(Counters::default());
        (0..MAX_SERIES + 5).for_each(|owner| recorder.record(&verdict(owner)));
        assert_eq!((recorder.series().len(), recorder.counters.dropped.get()), (MAX_SERIES, 5));
        assert_eq!(recorder.take_due().len(), MAX_WRITES_A_SECOND);
    }

    #[test]
    fn what_arrives_during_a_write_is_kept_for_the_next() {
        let recorder = Recorder::new(Counters::default());
        (0..3).for_each(|_| recorder.record(&verdict(1)));
        let (key, series) = recorder.take_due().remove(0);
        recorder.record(&verdict(1));
        recorder.settle(key, series.unwritten, true);
        assert_eq!((series.unwritten, recorder.series()[&key].unwritten), (3, 1));
        assert!(recorder.take_due().is_empty());
    }
}
