//! The HTTPS routes that the API server calls.

use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::post;

use super::body::{Budget, MAX_BYTES, MEDIUM_BYTES, Rejection};
use super::webhook::Webhook;
use crate::engine::Phase;
use crate::model::text::printable;

struct Routes {
    webhook: Webhook,
    budget: Budget,
}

pub fn router(webhook: Webhook) -> Router {
    let review = |phase: Phase| {
        post(move |State(routes): State<Arc<Routes>>, body: Body| async move { routes.review(phase, body).await })
    };
    Router::new()
        .route("/mutate", review(Phase::Mutate))
        .route("/validate", review(Phase::Validate))
        .fallback(async || {
            (StatusCode::NOT_FOUND, "this port serves POST /mutate and POST /validate; probes are on the admin port\n")
        })
        .with_state(Arc::new(Routes { webhook, budget: Budget::default() }))
}

impl Routes {
    async fn review(self: Arc<Self>, phase: Phase, body: Body) -> Response {
        let (bytes, permit) = match self.budget.read(body).await {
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
        let answer = if bytes.len() <= MEDIUM_BYTES {
            self.webhook.answer(phase, &bytes)
        } else {
            // Small reviews go on meanwhile. The permit goes along, since the client may leave while the body waits.
            let routes = self.clone();
            match tokio::task::spawn_blocking(move || (routes.webhook.answer(phase, &bytes), permit)).await {
                Ok((answer, _)) => answer,
                Err(_) => return self.reject(StatusCode::SERVICE_UNAVAILABLE, "busy", "the review was cut short"),
            }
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
