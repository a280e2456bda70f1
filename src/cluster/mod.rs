//! Everything that talks to the API server. No review ever waits for it.

pub mod certificates;
pub mod connect;
pub mod events;
pub mod keeper;
pub mod list;
pub mod scope;
pub mod watch;

use kube::api::{ApiResource, GroupVersionKind};
use prometheus_client::metrics::gauge::Gauge;

use crate::text::excerpt;

/// A task that is tried for ever. Its state shows in a gauge, and in the log when it changes.
pub struct Condition {
    task: String,
    gauge: Gauge,
    failure: Option<(String, std::time::Instant)>,
}

impl Condition {
    /// A failure that lasts is logged again after this long.
    const REMINDER: std::time::Duration = std::time::Duration::from_secs(300);

    pub fn new(task: impl Into<String>, gauge: Gauge) -> Self {
        Self { task: task.into(), gauge, failure: None }
    }

    pub fn is_failing(&self) -> bool {
        self.failure.is_some()
    }

    pub fn works(&mut self) {
        self.gauge.set(1);
        if self.failure.take().is_some() {
            tracing::info!(task = self.task, "it works again");
        }
    }

    pub fn fails(&mut self, cause: String, effect: &str) {
        self.gauge.set(0);
        if self.failure.as_ref().is_none_or(|(known, logged)| *known != cause || logged.elapsed() > Self::REMINDER) {
            tracing::warn!(task = self.task, cause, "{effect}");
            self.failure = Some((cause, std::time::Instant::now()));
        }
    }
}

pub fn resource(api_version: &str, kind: &str, plural: &str) -> ApiResource {
    let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
    ApiResource::from_gvk_with_plural(&GroupVersionKind::gvk(group, version, kind), plural)
}

/// The HTTP status with which the API server refused.
pub fn status_code(error: &kube::Error) -> Option<u16> {
    if let kube::Error::Api(status) = error { Some(status.code) } else { None }
}

/// The cause of an error in one line, without the client's wrapping.
pub fn describe(error: &(dyn std::error::Error + 'static)) -> String {
    let chain = std::iter::successors(Some(error), |error| error.source());
    if let Some(explained) = chain.clone().find_map(connect::explain_tls) {
        return explained.to_owned();
    }
    let status = chain.clone().find_map(|error| match error.downcast_ref() {
        Some(kube::Error::Api(status)) => Some(status.message.clone()),
        _ => None,
    });
    let cause = status.or_else(|| chain.last().map(ToString::to_string)).unwrap_or_default();
    excerpt(cause.trim(), 400)
}
