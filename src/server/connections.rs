//! Accepts connections and bounds them.
//!
//! hyper's header timeout would also close idle keep-alive connections, and the API server does not retry a POST that
//! meets a closed one. So a connection is timed only while it owes us bytes, and the API server's are evicted last.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderValue, header};
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use prometheus_client::metrics::gauge::Gauge;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;
use tokio_util::io::InspectReader;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

const MAX_WEBHOOK_CONNECTIONS: usize = 900;
const MAX_ADMIN_CONNECTIONS: usize = 64;
/// Seconds from the first byte of a handshake or a request to its answer.
const REQUEST_SECONDS: u64 = 15;
/// The API server closes its own idle connections after 90 seconds.
const IDLE_SECONDS: u64 = 120;
/// It bounds a request's head too.
const READ_BUFFER_BYTES: usize = 16 << 10;

pub struct Listener {
    tls: Option<TlsAcceptor>,
    service: TowerToHyperService<Router>,
    /// By age.
    open: Mutex<BTreeMap<u64, Arc<Connection>>>,
    gauge: Gauge,
    /// Seconds since the start. Reading it costs less than a clock.
    clock: AtomicU64,
    keeps_alive: AtomicBool,
    draining: CancellationToken,
    tasks: TaskTracker,
}

struct Connection {
    /// When it is closed: soon while it owes us bytes or we owe it an answer, else much later.
    deadline: AtomicU64,
    /// Its good requests.
    answers: AtomicU64,
    closing: CancellationToken,
}

impl Listener {
    pub fn new(tls: Option<TlsAcceptor>, router: Router, gauge: Gauge) -> Arc<Self> {
        Arc::new(Self {
            tls,
            service: TowerToHyperService::new(router),
            open: Mutex::default(),
            gauge,
            clock: AtomicU64::new(0),
            keeps_alive: AtomicBool::new(true),
            draining: CancellationToken::new(),
            tasks: TaskTracker::new(),
        })
    }

    pub async fn run(self: Arc<Self>, socket: TcpListener) {
        tokio::join!(self.clone().accept(socket), self.close_overdue());
    }

    /// Each answer now asks the client to close, so that few connections are left to close under it.
    pub fn stop_keeping_alive(&self) {
        self.keeps_alive.store(false, Relaxed);
    }

    /// Accepts no more, and waits for the requests under way.
    pub async fn drain(&self) {
        self.draining.cancel();
        self.tasks.close();
        self.tasks.wait().await;
    }

    fn open(&self) -> MutexGuard<'_, BTreeMap<u64, Arc<Connection>>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn after(&self, seconds: u64) -> u64 {
        self.clock.load(Relaxed) + seconds
    }

    async fn accept(self: Arc<Self>, socket: TcpListener) {
        let limit = if self.tls.is_some() { MAX_WEBHOOK_CONNECTIONS } else { MAX_ADMIN_CONNECTIONS };
        for id in 0.. {
            let Some(accepted) = self.draining.run_until_cancelled(socket.accept()).await else { return };
            let Ok((stream, _)) = accepted else {
                // Most likely the process is out of file descriptors.
                self.evict();
                tokio::time::sleep(Duration::from_millis(1)).await;
                continue;
            };
            if self.open().len() >= limit && !self.evict() {
                continue;
            }
            let connection = Arc::new(Connection {
                deadline: self.after(REQUEST_SECONDS).into(),
                answers: 0.into(),
                closing: CancellationToken::new(),
            });
            self.open().insert(id, connection.clone());
            self.gauge.inc();
            let listener = self.clone();
            self.tasks.spawn(async move {
                connection.closing.run_until_cancelled(listener.handshake(stream, &connection)).await;
                listener.open().remove(&id);
                listener.gauge.dec();
            });
        }
    }

    /// Makes room at the cost of whoever is least likely to be the API server. Returns whether it could.
    fn evict(&self) -> bool {
        let mut open = self.open();
        let unproven = || open.iter().filter(|(_, connection)| connection.answers.load(Relaxed) == 0);
        // A few that have sent no good request yet may be the API server's newest; a crowd of them is not.
        let chosen = if unproven().count() > open.len() / 8 {
            unproven().next()
        } else {
            let is_idle = |connection: &Connection| connection.deadline.load(Relaxed) > self.after(REQUEST_SECONDS);
            let idle = open.iter().rev().filter(|(_, connection)| is_idle(connection));
            idle.min_by_key(|(_, connection)| connection.answers.load(Relaxed))
        };
        let Some((&id, connection)) = chosen else { return false };
        connection.closing.cancel();
        open.remove(&id);
        true
    }

    async fn close_overdue(&self) {
        loop {
            tokio::time::sleep(Duration::from_secs(1)).await;
            let now = self.clock.fetch_add(1, Relaxed) + 1;
            for connection in self.open().values().filter(|connection| connection.deadline.load(Relaxed) < now) {
                connection.closing.cancel();
            }
        }
    }

    async fn handshake(&self, stream: TcpStream, connection: &Connection) {
        let _ = stream.set_nodelay(true);
        let Some(tls) = &self.tls else { return self.serve(stream, connection).await };
        match self.draining.run_until_cancelled(tls.accept(stream)).await {
            Some(Ok(stream)) => {
                // The API server keeps a connection that it dialled and did not need.
                connection.deadline.store(self.after(IDLE_SECONDS), Relaxed);
                self.serve(stream, connection).await;
            }
            Some(Err(error)) => tracing::debug!(cause = %error, "a handshake failed"),
            None => {}
        }
    }

    async fn serve(&self, stream: impl AsyncRead + AsyncWrite + Unpin, connection: &Connection) {
        let service = service_fn(|request| async {
            let Ok(mut response) = self.service.call(request).await;
            connection.deadline.store(self.after(IDLE_SECONDS), Relaxed);
            connection.answers.fetch_add(response.status().is_success().into(), Relaxed);
            if !self.keeps_alive.load(Relaxed) {
                response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
            }
            Ok::<_, Infallible>(response)
        });
        let stream = TokioIo::new(InspectReader::new(stream, |_: &[u8]| {
            connection.deadline.fetch_min(self.after(REQUEST_SECONDS), Relaxed);
        }));
        let mut builder = hyper::server::conn::http1::Builder::new();
        let mut serving = pin!(builder.max_buf_size(READ_BUFFER_BYTES).serve_connection(stream, service));
        if self.draining.run_until_cancelled(serving.as_mut()).await.is_none() {
            serving.as_mut().graceful_shutdown();
            let _ = serving.await;
        }
    }
}
