//! The certificate that new connections get.

use std::ops::Range;
use std::sync::Arc;

use arc_swap::ArcSwapOption;
use k8s_openapi::jiff::Timestamp;
use prometheus_client::metrics::gauge::Gauge;
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;

use super::error::Error;
use super::pki::Pair;

#[derive(Clone, Debug, Default)]
pub struct Gauges {
    pub expiry: Gauge,
    pub certificate_healthy: Gauge,
    pub registration_healthy: Gauge,
}

/// The pair that new connections get: the last good one.
#[derive(Debug)]
pub struct Serving {
    served: ArcSwapOption<Served>,
    pub(super) gauges: Gauges,
}

#[derive(Debug)]
struct Served {
    key: Arc<CertifiedKey>,
    validity: Range<i64>,
}

impl Serving {
    pub fn new(gauges: Gauges) -> Self {
        // It stays so where something else keeps the registrations.
        gauges.registration_healthy.set(1);
        Self { served: ArcSwapOption::empty(), gauges }
    }

    pub fn is_loaded(&self) -> bool {
        self.served.load().is_some()
    }

    /// A pair that is not valid at `now` fails every call, so it does not replace one that is.
    pub(super) fn serve(&self, pair: &Pair, now: i64) -> Result<(), Error> {
        let (key, validity) = (pair.signing_key()?, pair.validity()?);
        let served = self.served.load();
        if served.as_ref().is_some_and(|served| served.validity.contains(&now)) {
            check_validity(&validity, now)?;
        }
        if served.as_ref().is_none_or(|served| served.key.cert != key.cert) {
            tracing::info!(expires = %timestamp(validity.end), "serving a new certificate");
            self.gauges.expiry.set(validity.end);
            self.served.store(Some(Arc::new(Served { key: Arc::new(key), validity })));
        }
        Ok(())
    }

    pub(super) fn check(&self, now: i64) -> Result<(), Error> {
        self.served.load().as_ref().map_or(Ok(()), |served| check_validity(&served.validity, now))
    }
}

fn check_validity(validity: &Range<i64>, now: i64) -> Result<(), Error> {
    if now < validity.start {
        return Err(Error(format!("tls.crt is not valid until {}", timestamp(validity.start))));
    }
    if now >= validity.end {
        return Err(Error("tls.crt has expired".to_owned()));
    }
    Ok(())
}

fn timestamp(seconds: i64) -> Timestamp {
    Timestamp::from_second(seconds).unwrap_or_default()
}

impl ResolvesServerCert for Serving {
    fn resolve(&self, _: ClientHello) -> Option<Arc<CertifiedKey>> {
        self.served.load().as_ref().map(|served| served.key.clone())
    }
}
