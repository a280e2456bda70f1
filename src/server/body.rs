//! Reads request bodies within a budget, so that many large ones at once cannot exhaust memory.

use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use http_body_util::BodyExt;
use tokio::sync::{Semaphore, SemaphorePermit};

/// An update holds two objects of up to 3 MiB, and the API server may escape more than the client did.
pub const MAX_BYTES: usize = 8 << 20;
/// A body up to this size waits for nothing; the limit on connections bounds them all.
const SMALL_BYTES: usize = 32 << 10;
/// Bodies up to this size have a budget of their own, so that the largest cannot hold them up.
pub const MEDIUM_BYTES: usize = 256 << 10;
const BUDGET_BYTES: usize = 2 * MAX_BYTES;
const MAX_WAIT: Duration = Duration::from_secs(10);

pub struct Budget {
    medium: Semaphore,
    large: Semaphore,
}

pub enum Rejection {
    TooLarge,
    Busy,
    Broken,
}

impl Default for Budget {
    fn default() -> Self {
        Self { medium: Semaphore::new(BUDGET_BYTES), large: Semaphore::new(BUDGET_BYTES) }
    }
}

impl Budget {
    /// The bytes count against the budget until the permit is dropped.
    pub async fn read(&self, mut body: Body) -> Result<(Bytes, Option<SemaphorePermit<'_>>), Rejection> {
        let declared = body.size_hint().exact().map(|size| usize::try_from(size).unwrap_or(usize::MAX));
        if declared.is_some_and(|size| size > MAX_BYTES) {
            return Err(Rejection::TooLarge);
        }
        let (mut bytes, mut permit) = (Vec::new(), None);
        while let Some(frame) = body.frame().await {
            let Ok(data) = frame.map_err(|_| Rejection::Broken)?.into_data() else { continue };
            if declared == Some(data.len()) && data.len() <= SMALL_BYTES {
                return Ok((data, None));
            }
            let size = bytes.len() + data.len();
            if size > MAX_BYTES {
                return Err(Rejection::TooLarge);
            }
            // A client that only announces a large body reserves nothing.
            if size > SMALL_BYTES && permit.is_none() {
                let total = declared.unwrap_or(MAX_BYTES);
                permit = Some(self.reserve(total).await?);
                bytes.reserve_exact(total.saturating_sub(bytes.len()));
            }
            bytes.extend_from_slice(&data);
        }
        Ok((bytes.into(), permit))
    }

    async fn reserve(&self, size: usize) -> Result<SemaphorePermit<'_>, Rejection> {
        let budget = if size <= MEDIUM_BYTES { &self.medium } else { &self.large };
        let permit = budget.acquire_many(u32::try_from(size).map_err(|_| Rejection::TooLarge)?);
        tokio::time::timeout(MAX_WAIT, permit).await.ok().and_then(Result::ok).ok_or(Rejection::Busy)
    }
}
