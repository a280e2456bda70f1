//! Follows the configuration file. A bad edit keeps the last good configuration.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use arc_swap::ArcSwap;
use prometheus_client::metrics::gauge::Gauge;

use crate::cluster::condition::Condition;
use crate::config::{Config, Mode};

pub struct ConfigFile {
    pub path: Option<PathBuf>,
    /// From the command line; it beats the file's.
    pub mode: Option<Mode>,
}

/// A file, and the configuration from it that is in force.
pub(super) struct OpenConfig {
    file: ConfigFile,
    first_read: Vec<u8>,
    pub current: Arc<ArcSwap<Config>>,
}

impl ConfigFile {
    pub(super) fn open(self) -> Result<OpenConfig, String> {
        let first_read = self.read()?;
        let current = Arc::new(ArcSwap::from_pointee(self.parse(&first_read)?));
        Ok(OpenConfig { file: self, first_read, current })
    }

    pub fn load(&self) -> Result<Config, String> {
        self.parse(&self.read()?)
    }

    fn read(&self) -> Result<Vec<u8>, String> {
        let read = |path: &PathBuf| std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()));
        self.path.as_ref().map_or(Ok(Vec::new()), read)
    }

    fn parse(&self, bytes: &[u8]) -> Result<Config, String> {
        let path = self.path.clone().unwrap_or_default();
        let mut config =
            Config::parse(bytes).map_err(|error| format!("{}:{}: {}", path.display(), error.line, error.cause))?;
        config.mode = self.mode.or(config.mode);
        Ok(config)
    }
}

impl OpenConfig {
    pub async fn follow(self, healthy: Gauge, on_change: impl Fn()) {
        let Self { file, first_read, current } = self;
        let mut condition = Condition::new("reloading the configuration", healthy);
        condition.works();
        // A pipe can be read only once.
        if !file.path.as_ref().is_some_and(|path| path.is_file()) {
            return;
        }
        let (mut seen, mut applied) = (file.read(), Ok(first_read));
        loop {
            tokio::time::sleep(Duration::from_millis(500)).await;
            // Only content that was there twice counts: a file half written could be valid, and end audit mode.
            let previous = std::mem::replace(&mut seen, file.read());
            if seen != previous || applied == seen {
                continue;
            }
            match previous.and_then(|bytes| file.parse(&bytes)) {
                Ok(config) => {
                    tracing::info!(audit = config.mode == Some(Mode::Audit), "the configuration is in force");
                    current.store(Arc::new(config));
                    on_change();
                    condition.works();
                }
                Err(cause) => condition.fails(cause, "the last good configuration stays in force"),
            }
            applied = seen.clone();
        }
    }
}
