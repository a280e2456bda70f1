//! Why upkeep failed, and how long it waits.

use std::time::Duration;

use crate::cluster::errors::describe;

/// How often the Secret and the registrations are compared with what they should be.
pub const INTERVAL: Duration = Duration::from_secs(3);
const TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(super) String);

impl From<kube::Error> for Error {
    fn from(error: kube::Error) -> Self {
        Self(describe(&error))
    }
}

impl From<rcgen::Error> for Error {
    fn from(error: rcgen::Error) -> Self {
        Self(format!("a certificate could not be made: {error}"))
    }
}

/// A call that hangs must not end the upkeep.
pub async fn in_time<T>(call: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
    let late = |_| Err(Error("the API server did not answer in time".to_owned()));
    tokio::time::timeout(TIMEOUT, call).await.unwrap_or_else(late)
}
