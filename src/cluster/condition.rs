//! The health of a task that never gives up.

use prometheus_client::metrics::gauge::Gauge;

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
