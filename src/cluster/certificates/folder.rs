//! A certificate in a folder: one made for development, or a Secret that the kubelet mounts.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tokio_util::task::task_tracker::TaskTrackerToken;

use super::error::{Error, INTERVAL, in_time};
use super::pki::{self, DAY, Pair};
use super::registration::Registrations;
use super::serving::Serving;
use super::trust;
use crate::cluster::condition::Condition;

/// The longest that macOS accepts.
const DEVELOPMENT_LIFETIME: i64 = 823 * DAY;

#[derive(Clone)]
pub struct Folder {
    pub path: PathBuf,
    pub serving: Arc<Serving>,
}

impl Folder {
    /// Serves the folder's pair, after making one if it has none of the three files.
    pub fn open(&self) -> Result<(), Error> {
        if ["ca.crt", "tls.crt", "tls.key"].iter().all(|name| self.path.join(name).symlink_metadata().is_err()) {
            let names = ["localhost", "127.0.0.1", "::1"].map(String::from);
            let (authority, pair) = pki::issue(&names, pki::now(), DEVELOPMENT_LIFETIME)?;
            fs::create_dir_all(&self.path).map_err(|error| self.error("", &error))?;
            self.create("tls.key", &pair.key, 0o600)?;
            self.create("tls.crt", &pair.certificate, 0o644)?;
            self.create("ca.crt", &authority, 0o644)?;
            tracing::info!(folder = %self.path.display(), "made a CA and a certificate for localhost");
        }
        self.serve(&self.pair()?)?;
        self.serving.gauges.certificate_healthy.set(self.serving.check(pki::now()).is_ok().into());
        Ok(())
    }

    /// Compares content rather than times or inodes, so a kubelet's swap of symlinks is seen like any other edit.
    pub async fn follow(self) {
        let mut condition =
            Condition::new("reloading the certificate", self.serving.gauges.certificate_healthy.clone());
        let mut served = None;
        loop {
            let loaded = self.pair().and_then(|pair| {
                if served.as_ref() != Some(&pair) {
                    self.serve(&pair)?;
                }
                Ok(pair)
            });
            match (loaded, self.serving.check(pki::now())) {
                (Ok(pair), Ok(())) => {
                    served = Some(pair);
                    condition.works();
                }
                (Ok(_), Err(error)) => {
                    condition.fails(error.0, "no client accepts it: renew it, or empty the folder and restart");
                }
                (Err(error), _) => condition.fails(error.0, "the last good certificate is still served"),
            }
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    }

    /// Adds the folder's `ca.crt` to the registrations. Other CAs stay, since other replicas may still need them.
    ///
    /// `pending` is dropped once they are seen to hold it, or cannot be written.
    pub async fn register(self, registrations: Registrations, pending: TaskTrackerToken) {
        let mut condition = Condition::new("keeping caBundle", self.serving.gauges.registration_healthy.clone());
        let mut pending = Some(pending);
        loop {
            let published = in_time(async {
                let own = self.read("ca.crt")?;
                if pki::certificates(&own).is_empty() {
                    return Err(self.error("ca.crt", &"it holds no PEM certificate"));
                }
                registrations.read().await.publish(|held| trust::merged(&own, held, pki::now(), |_| true)).await
            });
            let published = published.await;
            pending = pending.filter(|_| matches!(published, Ok(false)));
            match published {
                Ok(_) => condition.works(),
                Err(error) => condition.fails(error.0, "the API server may not trust podmend; trying again"),
            }
            tokio::time::sleep(if pending.is_some() { INTERVAL / 3 } else { INTERVAL }).await;
        }
    }

    fn serve(&self, pair: &Pair) -> Result<(), Error> {
        self.serving.serve(pair, pki::now()).map_err(|error| self.error("", &error))
    }

    fn pair(&self) -> Result<Pair, Error> {
        Ok(Pair { certificate: self.read("tls.crt")?, key: self.read("tls.key")? })
    }

    fn read(&self, name: &str) -> Result<String, Error> {
        fs::read_to_string(self.path.join(name)).map_err(|error| self.error(name, &error))
    }

    fn create(&self, name: &str, text: &str, mode: u32) -> Result<(), Error> {
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode);
        let file = options.write(true).create_new(true).open(self.path.join(name));
        file.and_then(|mut file| file.write_all(text.as_bytes())).map_err(|error| self.error(name, &error))
    }

    fn error(&self, name: &str, cause: &dyn std::fmt::Display) -> Error {
        Error(format!("{}: {cause}", self.path.join(name).display()))
    }
}
