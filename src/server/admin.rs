//! The plain HTTP port: probes, metrics, and a review to try.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use super::metrics::Metrics;
use crate::cluster::certificates::Serving;
use crate::facts::Facts;

const EXAMPLE: &str = include_str!("example-review.json");

pub struct Admin {
    pub metrics: Arc<Metrics>,
    pub facts: Arc<Facts>,
    pub serving: Arc<Serving>,
    /// The first lists are done, or have been given up on.
    pub is_settled: AtomicBool,
    pub is_stopping: AtomicBool,
}

pub fn router(admin: Arc<Admin>) -> Router {
    Router::new()
        .route("/healthz", get(async || "ok\n"))
        .route("/readyz", get(ready))
        .route("/metrics", get(metrics))
        .route("/example", get(async || ([(header::CONTENT_TYPE, "application/json")], EXAMPLE)))
        .fallback(async || (StatusCode::NOT_FOUND, "this port serves /healthz, /readyz, /metrics and /example\n"))
        .with_state(admin)
}

async fn ready(State(admin): State<Arc<Admin>>) -> (StatusCode, &'static str) {
    let reason = if admin.is_stopping.load(Ordering::Relaxed) {
        "stopping\n"
    } else if !admin.serving.is_loaded() {
        "waiting for the certificate\n"
    } else if !admin.is_settled.load(Ordering::Relaxed) {
        "waiting for the first lists\n"
    } else {
        return (StatusCode::OK, "ok\n");
    };
    (StatusCode::SERVICE_UNAVAILABLE, reason)
}

async fn metrics(State(admin): State<Arc<Admin>>) -> Response {
    match admin.metrics.render(&admin.facts) {
        Ok(text) => ([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text)
            .into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}
