//! Reads request bodies within a budget, so that many large ones at once cannot exhaust memory.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use http_body_util::BodyExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// An update holds two objects of up to 3 MiB, and the API server may escape more than the client did.
pub const MAX_BYTES: usize = 8 << 20;
/// A body up to this size waits for nothing; the limit on connections bounds them all.
const SMALL_BYTES: usize = 32 << 10;
/// Bodies up to this size have a budget of their own, so that the largest cannot hold them up.
pub const MEDIUM_BYTES: usize = 256 << 10;
const BUDGET_BYTES: usize = 2 * MAX_BYTES;
/// How long a body may take to arrive while others wait for its share.
const GRACE: Duration = Duration::from_secs(1);
const MAX_WAIT: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Budget {
    medium: Pool,
    large: Pool,
}

/// Each body that waits for the pool holds a reference to `queue`.
struct Pool {
    bytes: Arc<Semaphore>,
    queue: Arc<()>,
}

pub enum Rejection {
    TooLarge,
    Busy,
    Broken,
}

impl Default for Pool {
    fn default() -> Self {
        Self { bytes: Semaphore::new(BUDGET_BYTES).into(), queue: Arc::default() }
    }
}

impl Budget {
    /// The bytes count against the budget until the permit is dropped.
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
        let permit = pool.reserve(size).await?;
        bytes.reserve_exact(size.saturating_sub(bytes.len()));
        let is_whole = tokio::select! {
            biased;
            is_whole = fill(&mut bytes, &mut body, MAX_BYTES) => is_whole?,
            () = pool.wanted_back() => return Err(Rejection::Busy),
        };
        if is_whole { Ok((bytes, Some(permit))) } else { Err(Rejection::TooLarge) }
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

impl Pool {
    async fn reserve(&self, size: usize) -> Result<OwnedSemaphorePermit, Rejection> {
        let _in_queue = self.queue.clone();
        let permit = self.bytes.clone().acquire_many_owned(u32::try_from(size).map_err(|_| Rejection::TooLarge)?);
        tokio::time::timeout(MAX_WAIT, permit).await.ok().and_then(Result::ok).ok_or(Rejection::Busy)
    }

    async fn wanted_back(&self) {
        tokio::time::sleep(GRACE).await;
        while Arc::strong_count(&self.queue) == 1 {
            tokio::time::sleep(GRACE / 10).await;
        }
    }
}
