//! Reads request bodies within a budget, so that many large ones at once cannot exhaust memory.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use http_body_util::BodyExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

/// An update holds two objects of up to 3 MiB, and the API server may escape more than the client did.
pub const MAX_BYTES: usize = 8 << 20;
/// A body up to this size waits for nothing; the limit on connections bounds them all.
pub const SMALL_BYTES: usize = 32 << 10;
/// Bodies up to this size have a pool of their own, so that the largest cannot hold them up.
pub const MEDIUM_BYTES: usize = 256 << 10;
const POOL_BYTES: usize = 2 * MAX_BYTES;
/// How long a body may take to arrive while its pool is used up.
const GRACE: Duration = Duration::from_secs(1);
const MAX_WAIT: Duration = Duration::from_secs(10);

pub struct Bodies {
    medium: Arc<Semaphore>,
    large: Arc<Semaphore>,
}

pub enum Rejection {
    TooLarge,
    Busy,
    Broken,
}

impl Default for Bodies {
    fn default() -> Self {
        Self { medium: Semaphore::new(POOL_BYTES).into(), large: Semaphore::new(POOL_BYTES).into() }
    }
}

impl Bodies {
    /// The bytes count against their pool until the permit is dropped.
    pub async fn read(&self, mut body: Body) -> Result<(Vec<u8>, Option<OwnedSemaphorePermit>), Rejection> {
        let declared = body.size_hint().exact().map(|size| usize::try_from(size).unwrap_or(usize::MAX));
        let size = declared.unwrap_or(MAX_BYTES);
        if size > MAX_BYTES {
            return Err(Rejection::TooLarge);
        }
        // A client that only announces a large body reserves nothing.
        let mut bytes = Vec::with_capacity(size.min(SMALL_BYTES));
        if fill(&mut bytes, &mut body, SMALL_BYTES).await? {
            return Ok((bytes, None));
        }
        let pool = if size <= MEDIUM_BYTES { &self.medium } else { &self.large };
        let permit = pool.clone().acquire_many_owned(u32::try_from(size).map_err(|_| Rejection::TooLarge)?);
        let Ok(Ok(permit)) = timeout(MAX_WAIT, permit).await else { return Err(Rejection::Busy) };
        bytes.reserve_exact(size.saturating_sub(bytes.len()));
        loop {
            match timeout(GRACE, fill(&mut bytes, &mut body, MAX_BYTES)).await {
                Ok(Ok(true)) => return Ok((bytes, Some(permit))),
                Ok(Ok(false)) => return Err(Rejection::TooLarge),
                Ok(Err(rejection)) => return Err(rejection),
                // A body that waits takes whatever is left of its pool.
                Err(_) if pool.available_permits() == 0 => return Err(Rejection::Busy),
                Err(_) => {}
            }
        }
    }
}

/// Reads until the body ends, which is what it returns, or has passed `limit`.
async fn fill(bytes: &mut Vec<u8>, body: &mut Body, limit: usize) -> Result<bool, Rejection> {
    while let Some(frame) = body.frame().await {
        bytes.extend_from_slice(&frame.map_err(|_| Rejection::Broken)?.into_data().unwrap_or_default());
        if bytes.len() > limit {
            return Ok(false);
        }
    }
    Ok(true)
}
