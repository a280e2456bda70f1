//! One finding on one source, as an Event that every replica adds to.

use k8s_openapi::api::core::v1::{Event, EventSource, ObjectReference};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, Time};
use k8s_openapi::jiff::Timestamp;
use kube::api::PostParams;
use kube::{Api, Client, ResourceExt};

use crate::cluster::errors::status_code;
use crate::digest::digest;
use crate::engine::{Finding, SourceRef};
use crate::finding::rule::Action;
use crate::text::excerpt;

/// On an Event whose count of 1 stands for the source, since no pod has had the finding yet.
const NO_PODS: &str = "podmend.dev/no-pods";

#[derive(Clone)]
pub struct Notice {
    source: SourceRef,
    rule: &'static str,
    is_repair: bool,
    message: String,
}

impl Notice {
    /// The same in every replica, and for a source's warning and its pods'.
    pub fn key(source: &SourceRef, finding: &Finding) -> u64 {
        digest((&source.uid, finding.fault, finding.taken(), finding.preface()))
    }

    pub fn new(source: &SourceRef, finding: &Finding) -> Self {
        let (text, outcome) = match finding.taken() {
            Action::Repair => (format!("{}: repaired: {}", finding.check.rule.id, finding.done), ""),
            Action::Deny => (finding.to_string(), " (the pod was refused)"),
            Action::Warn => (finding.to_string(), ""),
        };
        let is_repair = finding.taken() == Action::Repair;
        Self { source: source.clone(), rule: finding.check.rule.id, is_repair, message: excerpt(&text, 900) + outcome }
    }

    /// Makes or renews the Event, and adds `pods` to its count.
    pub async fn write(&self, client: &Client, key: u64, pods: i32) -> Result<(), kube::Error> {
        let api: Api<Event> = Api::namespaced(client.clone(), &self.source.namespace);
        let name = format!("podmend.{key:016x}");
        let mut attempts = 0;
        loop {
            let written = match api.get_opt(&name).await? {
                Some(stored) => {
                    // The fault is the same, but its words may follow a fact that has changed.
                    let reworded = Event { message: Some(self.message.clone()), ..stored };
                    api.replace(&name, &PostParams::default(), &renewed(reworded, pods)).await
                }
                None => api.create(&PostParams::default(), &renewed(self.first_event(&name), pods)).await,
            };
            attempts += 1;
            match written {
                // Another replica was quicker.
                Err(error) if status_code(&error) == Some(409) && attempts < 3 => {}
                written => return written.map(drop),
            }
        }
    }

    fn first_event(&self, name: &str) -> Event {
        let capitalised = |word: &str| {
            word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect::<String>()
        };
        let annotations = Some([(NO_PODS.to_owned(), "true".to_owned())].into());
        Event {
            metadata: ObjectMeta { name: Some(name.to_owned()), annotations, ..ObjectMeta::default() },
            involved_object: ObjectReference {
                api_version: Some(self.source.kind.api_version.to_owned()),
                kind: Some(self.source.kind.name.to_owned()),
                namespace: Some(self.source.namespace.clone()),
                name: Some(self.source.name.clone()),
                uid: self.source.uid.clone(),
                ..ObjectReference::default()
            },
            type_: Some(if self.is_repair { "Normal" } else { "Warning" }.to_owned()),
            reason: Some(self.rule.split('-').map(capitalised).collect()),
            message: Some(self.message.clone()),
            source: Some(EventSource { component: Some("podmend".to_owned()), host: None }),
            count: Some(1),
            first_timestamp: Some(Time(Timestamp::now())),
            ..Event::default()
        }
    }
}

fn renewed(mut event: Event, pods: i32) -> Event {
    if pods > 0 {
        let had_none = event.annotations_mut().remove(NO_PODS).is_some();
        let before = if had_none { 0 } else { event.count.unwrap_or(1) };
        event.count = Some(before.saturating_add(pods));
    }
    Event { last_timestamp: Some(Time(Timestamp::now())), ..event }
}
