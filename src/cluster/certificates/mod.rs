//! The serving certificate, and the `caBundle` that makes the API server trust it.

pub mod folder;
mod pki;
mod registration;
mod rotation;
pub mod secret;

use std::sync::Arc;
use std::time::Duration;

use arc_swap::ArcSwapOption;
use prometheus_client::metrics::gauge::Gauge;
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;

use self::pki::Pair;
pub use self::registration::Registrations;

/// How often the Secret and the registrations are compared with what they should be.
const INTERVAL: Duration = Duration::from_secs(3);
const TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl From<kube::Error> for Error {
    fn from(error: kube::Error) -> Self {
        Self(super::describe(&error))
    }
}

impl From<rcgen::Error> for Error {
    fn from(error: rcgen::Error) -> Self {
        Self(format!("a certificate could not be made: {error}"))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Gauges {
    pub expiry: Gauge,
    pub certificate_healthy: Gauge,
    pub registration_healthy: Gauge,
}

/// The pair that new connections get: the last good one.
#[derive(Debug)]
pub struct Serving {
    key: ArcSwapOption<CertifiedKey>,
    gauges: Gauges,
}

impl Serving {
    pub fn new(gauges: Gauges) -> Self {
        // It stays so where something else keeps the registrations.
        gauges.registration_healthy.set(1);
        Self { key: ArcSwapOption::empty(), gauges }
    }

    pub fn is_loaded(&self) -> bool {
        self.key.load().is_some()
    }

    fn serve(&self, pair: &Pair) -> Result<(), Error> {
        let (key, expiry) = (pair.signing_key()?, pair.validity()?.end);
        // An expired pair fails every call, so it does not replace one that is still good.
        if expiry <= pki::now() && self.gauges.expiry.get() > pki::now() {
            return Err(Error("tls.crt has expired".to_owned()));
        }
        if self.key.load().as_ref().is_none_or(|served| served.cert != key.cert) {
            tracing::info!(expires = %k8s_openapi::jiff::Timestamp::from_second(expiry).unwrap_or_default(), "serving a new certificate");
            self.key.store(Some(Arc::new(key)));
        }
        self.gauges.expiry.set(expiry);
        Ok(())
    }
}

impl ResolvesServerCert for Serving {
    fn resolve(&self, _: ClientHello) -> Option<Arc<CertifiedKey>> {
        self.key.load_full()
    }
}

/// A call that hangs must not end the upkeep.
async fn in_time<T>(call: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
    let late = |_| Err(Error("the API server did not answer in time".to_owned()));
    tokio::time::timeout(TIMEOUT, call).await.unwrap_or_else(late)
}
