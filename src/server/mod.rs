//! `podmend serve`: starts every task, and stops them in the order that loses no request.

mod admin;
mod admission;
mod body;
mod connections;
pub mod logging;
mod metrics;
mod reload;
mod response;
mod routes;
#[cfg(test)]
mod tests;
mod webhook;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use kube::{Api, Client};
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::{Builder, Handle};
use tokio::sync::mpsc;
use tokio::task::JoinSet;

use self::admin::Admin;
use self::connections::Listener;
use self::metrics::Metrics;
pub use self::reload::ConfigFile;
use self::webhook::Webhook;
use crate::cluster::certificates::folder::Folder;
use crate::cluster::certificates::secret::SharedSecret;
use crate::cluster::certificates::{Registrations, Serving};
use crate::cluster::events::Recorder;
use crate::cluster::watch::Watch;
use crate::cluster::{Cache, describe};
use crate::model::facts::{FactKind, Facts};

/// The longest that first lists hold up readiness.
const FIRST_LISTS: Duration = Duration::from_secs(120);
/// In a burst the API server opens a connection for each request, and a dropped one is retried only after a second.
const BACKLOG: u32 = 4096;
const DRAIN: Duration = Duration::from_secs(10);

pub struct Options {
    pub listen: SocketAddr,
    pub admin_listen: SocketAddr,
    pub certificate: Certificate,
    /// The name of the two registrations whose `caBundle` podmend keeps.
    pub registration: Option<String>,
    pub config: ConfigFile,
    /// Given facts, in place of the cluster's.
    pub facts: Option<Facts>,
    pub shutdown_delay: Duration,
    pub dropped_log_lines: prometheus_client::metrics::counter::Counter,
    /// Called with both addresses once they are bound.
    pub on_listening: Box<dyn FnOnce(SocketAddr, SocketAddr)>,
}

pub enum Certificate {
    Folder(PathBuf),
    Secret { name: String, service: String, namespace: Option<String> },
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct StartError(String);

impl StartError {
    fn of(error: impl std::fmt::Display) -> Self {
        Self(error.to_string())
    }
}

/// Reviews have a thread of their own, so that no list holds one up. More threads would cost more in waking
/// each other than a review takes. Large reviews take many times their size, so they queue for one more thread.
pub fn run(options: Options) -> Result<(), StartError> {
    let reviews = Builder::new_multi_thread()
        .worker_threads(1)
        .max_blocking_threads(1)
        .enable_all()
        .build()
        .map_err(StartError::of)?;
    let upkeep = Builder::new_current_thread().enable_all().build().map_err(StartError::of)?;
    let served = upkeep.block_on(serve(options, reviews.handle()));
    reviews.shutdown_background();
    upkeep.shutdown_background();
    served
}

async fn serve(options: Options, reviews: &Handle) -> Result<(), StartError> {
    let Options { listen, admin_listen, certificate, registration, config, facts, shutdown_delay, .. } = options;
    let stop = stop_signal(shutdown_delay).map_err(StartError::of)?;
    let metrics = Arc::new(Metrics::new(options.dropped_log_lines));
    let current_config = Arc::new(arc_swap::ArcSwap::from_pointee(config.load().map_err(StartError)?));
    let (listener, admin_listener) =
        (bind(listen, "--listen", reviews)?, bind(admin_listen, "--admin-listen", reviews)?);
    let client = connect().await;
    let mut upkeep = JoinSet::new();
    upkeep.spawn(config.follow(current_config.clone(), metrics.config_healthy.clone()));

    // Each task that readiness waits for holds a sender; the channel closes when the last is dropped.
    let (pending, mut settled) = mpsc::channel::<()>(1);
    let serving = Arc::new(Serving::new(metrics.certificates.clone()));
    keep_certificate(certificate, registration, &client, &serving, &pending, &mut upkeep)?;
    let is_watched = facts.is_none();
    let cache = Arc::new(Cache::new(facts.unwrap_or_else(Facts::live)));
    let events = match &client {
        Ok(client) if is_watched => Some(follow_cluster(client, &cache, &metrics, &pending, &mut upkeep)),
        Err(cause) if is_watched => {
            let blind = [FactKind::Class, FactKind::ScaleSet].map(FactKind::needed_for).join("; ");
            tracing::warn!(cause, "no cluster and no --facts, so these are blind: {blind}");
            None
        }
        _ => None,
    };
    drop(pending);

    let admin = Arc::new(Admin {
        metrics: metrics.clone(),
        cache: cache.clone(),
        serving: serving.clone(),
        is_settled: AtomicBool::new(false),
        is_stopping: AtomicBool::new(false),
    });
    let webhook =
        Webhook { rules: crate::rules::RULES, config: current_config, cache, metrics: metrics.clone(), events };
    let addresses =
        (listener.local_addr().map_err(StartError::of)?, admin_listener.local_addr().map_err(StartError::of)?);
    let listener = {
        let _on_reviews = reviews.enter();
        Listener::start(admin_listener, None, admin::router(admin.clone()), Default::default());
        Listener::start(listener, Some(tls(serving)?), routes::router(webhook), metrics.connections.clone())
    };
    tracing::info!(version = env!("CARGO_PKG_VERSION"), listen = %addresses.0, admin = %addresses.1, "listening");
    (options.on_listening)(addresses.0, addresses.1);
    let readiness = admin.clone();
    upkeep.spawn(async move {
        let _ = tokio::time::timeout(FIRST_LISTS, settled.recv()).await;
        readiness.is_settled.store(true, Ordering::Relaxed);
    });

    let delay = stop.await;
    // The API server calls this replica until it hears that the endpoint is gone.
    tracing::info!(seconds = delay.as_secs(), "stopping: unready, but still serving");
    admin.is_stopping.store(true, Ordering::Relaxed);
    listener.stop_keeping_alive();
    upkeep.abort_all();
    tokio::time::sleep(delay).await;
    let is_drained = tokio::time::timeout(DRAIN, listener.drain()).await.is_ok();
    tracing::info!(is_drained, "stopped");
    Ok(())
}

fn bind(address: SocketAddr, flag: &str, runtime: &Handle) -> Result<TcpListener, StartError> {
    let _entered = runtime.enter();
    let listen = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    listen().map_err(|error| StartError(format!("cannot listen on {address}: {error}; choose another with {flag}")))
}

async fn connect() -> Result<Client, String> {
    let mut config = kube::Config::infer().await.map_err(|error| error.to_string())?;
    // Each task retries by itself, and must hear of a failure to report it.
    config.default_retry = false;
    Client::try_from(config).map_err(|error| describe(&error))
}

fn keep_certificate(
    certificate: Certificate,
    registration: Option<String>,
    client: &Result<Client, String>,
    serving: &Arc<Serving>,
    pending: &mpsc::Sender<()>,
    upkeep: &mut JoinSet<()>,
) -> Result<(), StartError> {
    let client = |flag: &str| client.clone().map_err(|cause| StartError(format!("{flag} needs a cluster: {cause}")));
    let registrations =
        registration.map(|name| Ok(Registrations { client: client("--registration")?, name })).transpose()?;
    let serving = serving.clone();
    match certificate {
        Certificate::Folder(path) => {
            let folder = Folder { path, serving };
            folder.open().map_err(StartError::of)?;
            if let Some(registrations) = registrations {
                upkeep.spawn(folder.clone().register(registrations));
            }
            upkeep.spawn(folder.follow());
        }
        Certificate::Secret { name, service, namespace } => {
            let client = client("--cert-secret")?;
            let namespace = namespace.unwrap_or_else(|| client.default_namespace().to_owned());
            let names = vec![format!("{service}.{namespace}.svc"), "localhost".to_owned(), "127.0.0.1".to_owned()];
            let api = Api::namespaced(client, &namespace);
            upkeep.spawn(SharedSecret { api, name, names, registrations, serving }.run(pending.clone()));
        }
    }
    Ok(())
}

fn follow_cluster(
    client: &Client,
    cache: &Arc<Cache>,
    metrics: &Metrics,
    pending: &mpsc::Sender<()>,
    upkeep: &mut JoinSet<()>,
) -> Arc<Recorder> {
    for kind in FactKind::ALL {
        let (healthy, pending) = (metrics.cache_healthy(kind), Some(pending.clone()));
        upkeep.spawn(Watch { kind, client: client.clone(), cache: cache.clone(), healthy, pending }.run());
    }
    let recorder = Arc::new(Recorder::new(metrics.events.clone()));
    let (writer, client) = (recorder.clone(), client.clone());
    // It goes on during the shutdown delay, for the reviews that still arrive.
    tokio::spawn(async move { writer.run(client).await });
    recorder
}

fn tls(serving: Arc<Serving>) -> Result<tokio_rustls::TlsAcceptor, StartError> {
    let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let builder = rustls::ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let mut config = builder.map_err(StartError::of)?.with_no_client_auth().with_cert_resolver(serving);
    config.alpn_protocols = vec![b"http/1.1".to_vec()];
    Ok(Arc::new(config).into())
}

/// Ends with how long to go on serving: Ctrl-C comes from a person, who does not want to wait.
#[cfg(unix)]
fn stop_signal(delay: Duration) -> std::io::Result<impl Future<Output = Duration>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => delay,
            _ = interrupt.recv() => Duration::ZERO,
        }
    })
}

#[cfg(not(unix))]
fn stop_signal(_: Duration) -> std::io::Result<impl Future<Output = Duration>> {
    Ok(async { tokio::signal::ctrl_c().await.map_or(Duration::ZERO, |()| Duration::ZERO) })
}
