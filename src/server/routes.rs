//! The HTTPS routes that the API server calls.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::post;

use super::body::{Bodies, MAX_BYTES, Rejection};
use super::lanes::Lanes;
use super::webhook::Webhook;
use crate::engine::{Budget, Phase};
use crate::text::printable;

/// The chart's `webhook.timeoutSeconds`, for a client that names none.
const USUAL_TIMEOUT_SECONDS: u64 = 3;
const LONGEST_TIMEOUT_SECONDS: u64 = 30;

struct Routes {
    webhook: Webhook,
    bodies: Bodies,
    lanes: Lanes,
}

pub fn router(webhook: Webhook) -> Router {
    let review =
        |phase: Phase| post(move |State(routes): State<Arc<Routes>>, request: Request| routes.review(phase, request));
    Router::new()
        .route("/mutate", review(Phase::Mutate))
        .route("/validate", review(Phase::Validate))
        .fallback(async || {
            (StatusCode::NOT_FOUND, "this port serves POST /mutate and POST /validate; probes are on the admin port\n")
        })
        .with_state(Arc::new(Routes { webhook, bodies: Bodies::default(), lanes: Lanes::default() }))
}

impl Routes {
    async fn review(self: Arc<Self>, phase: Phase, request: Request) -> Response {
        let time = time_for_review(request.uri().query().unwrap_or_default());
        let (bytes, permit) = match self.bodies.read(request.into_body()).await {
            Ok(read) => read,
            Err(Rejection::TooLarge) => {
                return self.reject(
                    StatusCode::PAYLOAD_TOO_LARGE,
                    "too_large",
                    &format!("the body is larger than {} MiB", MAX_BYTES >> 20),
                );
            }
            Err(Rejection::Busy) => {
                return self.reject(StatusCode::SERVICE_UNAVAILABLE, "busy", "too many large bodies at once");
            }
            Err(Rejection::Broken) => return self.reject(StatusCode::BAD_REQUEST, "broken", "the body ended early"),
        };
        let (routes, deadline) = (self.clone(), Instant::now() + time);
        let review = move |body: &[u8]| {
            // The body is in memory until its review ends, even if the client has left.
            let _permit = permit;
            routes.webhook.answer(phase, body, Budget::Until(deadline))
        };
        let Ok(answer) = self.lanes.run(bytes, deadline, review).await else {
            return self.reject(StatusCode::SERVICE_UNAVAILABLE, "busy", "the review was cut short");
        };
        match answer {
            Ok(json) => {
                let mut response = Response::new(Body::from(json));
                response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
                response
            }
            Err(cause) => self.reject(StatusCode::BAD_REQUEST, "malformed", &cause),
        }
    }

    fn reject(&self, status: StatusCode, reason: &'static str, cause: &str) -> Response {
        self.webhook.metrics.rejected(reason);
        tracing::warn!(reason, cause, "rejected a request");
        (status, format!("{}\n", printable(cause))).into_response()
    }
}

/// A third of the time for which the API server says that it will wait, as in `timeout=3s`.
fn time_for_review(query: &str) -> Duration {
    let seconds = query.split('&').find_map(|pair| pair.strip_prefix("timeout=")?.strip_suffix('s')?.parse().ok());
    Duration::from_secs(seconds.unwrap_or(USUAL_TIMEOUT_SECONDS).min(LONGEST_TIMEOUT_SECONDS)) / 3
}
