//! `podmend serve`: starts every task, and stops them in the order that loses no request.

mod admin;
mod admission;
mod body;
mod connections;
mod lanes;
pub mod logging;
mod metrics;
mod reload;
mod response;
mod routes;
mod start_error;
mod tasks;
#[cfg(test)]
mod tests;
mod upkeep;
mod webhook;

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::{Builder, Handle};
use tokio::task::JoinSet;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use self::admin::Admin;
use self::connections::Listener;
use self::metrics::Metrics;
pub use self::reload::ConfigFile;
use self::start_error::StartError;
use self::tasks::first_panic;
pub use self::upkeep::{Certificate, GivenFact};
use self::upkeep::{Upkeep, take_given};
use self::webhook::Webhook;
use crate::cluster::certificates::Serving;
use crate::cluster::events::Recorder;
use crate::cluster::keeper::Keeper;
use crate::cluster::scope::Scope;
use crate::platforms::new_facts;

/// The longest that first lists hold up readiness.
const FIRST_LISTS: Duration = Duration::from_secs(120);
/// In a burst the API server opens a connection for each request, and a dropped one is retried only after a second.
const BACKLOG: u32 = 4096;
const DRAIN: Duration = Duration::from_secs(10);
/// With the drain, it is within the 15 seconds that the chart adds to the shutdown delay.
const LAST_EVENTS: Duration = Duration::from_secs(4);
/// One for each lane, and the rest to answer those that had no turn in time.
const REVIEW_THREADS: usize = 4;

pub struct Options {
    pub listen: SocketAddr,
    pub admin_listen: SocketAddr,
    pub certificate: Certificate,
    /// The name of the two registrations whose `caBundle` podmend keeps.
    pub registration: Option<String>,
    /// That of one more mutating registration.
    pub early_registration: Option<String>,
    /// The namespaces whose stored sources are reported.
    pub namespaces: kube::core::Selector,
    pub config: ConfigFile,
    /// Given facts, in place of the cluster's.
    pub facts: Option<Vec<GivenFact>>,
    /// The resources, beyond claims, whose labelled objects are watched.
    pub automounts: Vec<String>,
    pub shutdown_delay: Duration,
    pub dropped_log_lines: prometheus_client::metrics::counter::Counter,
    /// Called with both addresses once they are bound.
    pub on_listening: Box<dyn FnOnce(SocketAddr, SocketAddr)>,
}

/// Reviews have a thread of their own, so that no list holds one up. More threads would cost more in waking
/// each other than a review takes. Costly reviews go to the threads of the lanes.
pub fn run(options: Options) -> Result<(), StartError> {
    crate::k8s::shape::preload();
    // This scheduler takes requests in their order. The multi-threaded one runs the latest first, and others wait longer.
    let reviews = Builder::new_current_thread()
        .max_blocking_threads(REVIEW_THREADS)
        .enable_all()
        .build()
        .map_err(StartError::of)?;
    let handle = reviews.handle().clone();
    // It ends with the process.
    let thread = std::thread::Builder::new().name("reviews".to_owned());
    thread.spawn(move || reviews.block_on(std::future::pending::<()>())).map_err(StartError::of)?;
    let upkeep = Builder::new_current_thread().enable_all().build().map_err(StartError::of)?;
    let served = upkeep.block_on(serve(options, &handle));
    upkeep.shutdown_background();
    served
}

async fn serve(options: Options, reviews: &Handle) -> Result<(), StartError> {
    let Options { listen, admin_listen, config, facts: given, shutdown_delay, .. } = options;
    let stop = stop_signal(shutdown_delay).map_err(StartError::of)?;
    let metrics = Arc::new(Metrics::new(options.dropped_log_lines));
    let config = config.open().map_err(StartError)?;
    let (socket, admin_socket) = (bind(listen, "--listen", reviews)?, bind(admin_listen, "--admin-listen", reviews)?);
    let addresses = (socket.local_addr().map_err(StartError::of)?, admin_socket.local_addr().map_err(StartError::of)?);

    let mut upkeep = Upkeep::connect().await;
    let serving = Arc::new(Serving::new(metrics.certificates.clone()));
    upkeep.keep_certificate(options.certificate, options.registration, options.early_registration, serving.clone())?;
    // These go on after the upkeep has stopped, for the reviews that still arrive.
    let (mut listeners, mut event_writer, stop_events) = (JoinSet::new(), JoinSet::new(), CancellationToken::new());
    let events = upkeep.client.clone().ok().filter(|_| given.is_none()).map(|client| {
        let recorder = Arc::new(Recorder::new(metrics.events.clone()));
        event_writer.spawn(recorder.clone().run(client, stop_events.clone()));
        recorder
    });
    let facts = Arc::new(new_facts(given.is_none()));
    let keeper =
        Arc::new(Keeper::new(facts.clone(), config.current.clone(), events.clone(), Scope::new(options.namespaces)));
    match &given {
        Some(given) => take_given(&keeper, given),
        None => upkeep.follow_cluster(&keeper, &metrics, &options.automounts),
    }
    let webhook = Webhook {
        inspections: crate::rules::INSPECTIONS,
        config: config.current.clone(),
        facts: facts.clone(),
        metrics: metrics.clone(),
        events,
    };
    upkeep.tasks.spawn(config.follow(metrics.config_healthy.clone(), move || match &given {
        Some(given) => take_given(&keeper, given),
        None => keeper.note_new_configuration(),
    }));

    let listener = Listener::new(Some(tls(serving.clone())?), routes::router(webhook), metrics.connections.clone());
    let (is_settled, is_stopping) = (AtomicBool::new(false), AtomicBool::new(false));
    let admin = Arc::new(Admin { metrics, facts, serving, is_settled, is_stopping });
    let admin_listener = Listener::new(None, admin::router(admin.clone()), Default::default());
    listeners.spawn_on(listener.clone().run(socket), reviews);
    listeners.spawn_on(admin_listener.run(admin_socket), reviews);
    tracing::info!(version = env!("CARGO_PKG_VERSION"), listen = %addresses.0, admin = %addresses.1, "listening");
    (options.on_listening)(addresses.0, addresses.1);
    let (readiness, pending) = (admin.clone(), upkeep.pending.clone());
    upkeep.tasks.spawn(async move {
        pending.close();
        let _ = timeout(FIRST_LISTS, pending.wait()).await;
        readiness.is_settled.store(true, Ordering::Relaxed);
    });

    let signalled = tokio::select! {
        delay = stop => Some(delay),
        () = first_panic(&mut upkeep.tasks) => None,
        () = first_panic(&mut listeners) => None,
        () = first_panic(&mut event_writer) => None,
    };
    // The API server calls this replica until it hears that the endpoint is gone.
    let delay = signalled.unwrap_or(shutdown_delay);
    tracing::info!(seconds = delay.as_secs(), "stopping: unready, but still serving");
    admin.is_stopping.store(true, Ordering::Relaxed);
    listener.stop_keeping_alive();
    upkeep.tasks.abort_all();
    tokio::time::sleep(delay).await;
    let is_drained = timeout(DRAIN, listener.drain()).await.is_ok();
    stop_events.cancel();
    let has_written_events = timeout(LAST_EVENTS, event_writer.join_next()).await.is_ok();
    tracing::info!(is_drained, has_written_events, "stopped");
    signalled.map(drop).ok_or_else(|| StartError::of("a task panicked, which is a bug; the log says where"))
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
