//! Reaches a cluster the way kubectl would.

use std::io::IsTerminal;
use std::time::Duration;

use kube::config::{KubeConfigOptions, Kubeconfig};

use super::args::Connection;
use super::{Failure, tell};
use crate::cluster::describe;
use crate::cluster::list::Lister;
use crate::model::text::quoted;

pub struct Cluster {
    pub lister: Lister,
    pub url: String,
    /// The context's.
    pub namespace: String,
}

/// Runs `work` against the cluster, with progress on a terminal.
pub fn with_cluster<T>(
    connection: &Connection,
    work: impl AsyncFnOnce(&Cluster) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let result = runtime
        .map_err(|error| format!("cannot start: {error}"))?
        .block_on(async { work(&connect(connection).await?).await });
    show_progress("");
    result
}

async fn connect(connection: &Connection) -> Result<Cluster, Failure> {
    let mut config = configure(connection).await.map_err(|cause| format!("no cluster to read: {cause}"))?;
    if connection.impersonate.is_some() {
        config.auth_info.impersonate.clone_from(&connection.impersonate);
        config.auth_info.impersonate_groups = Some(connection.as_group.clone());
    }
    let (url, namespace) = (config.cluster_url.to_string(), config.default_namespace.clone());
    let lister = Lister {
        client: kube::Client::try_from(config).map_err(|error| format!("cannot use {url}: {}", describe(&error)))?,
        page_size: connection.chunk_size,
        timeout: if connection.request_timeout.is_zero() { Duration::MAX } else { connection.request_timeout },
        progress: |resource, count| show_progress(&format!("reading {resource}: {count}")),
    };
    Ok(Cluster { lister, url, namespace })
}

async fn configure(connection: &Connection) -> Result<kube::Config, String> {
    let options =
        KubeConfigOptions { context: connection.context.clone(), user: connection.user.clone(), cluster: None };
    let kubeconfig = connection.kubeconfig.as_ref().map_or_else(Kubeconfig::read, Kubeconfig::read_from);
    let is_chosen = connection.kubeconfig.is_some() || options.context.is_some() || options.user.is_some();
    match kubeconfig {
        Ok(kubeconfig)
            if let Some(name) = &options.context
                && kubeconfig.contexts.iter().all(|context| context.name != *name) =>
        {
            Err(format!("the kubeconfig has no context {}", quoted(name)))
        }
        Ok(kubeconfig) => {
            kube::Config::from_custom_kubeconfig(kubeconfig, &options).await.map_err(|error| error.to_string())
        }
        Err(error) if is_chosen => Err(error.to_string()),
        Err(error) => kube::Config::incluster().map_err(|_| error.to_string()),
    }
}

fn show_progress(text: &str) {
    if std::io::stderr().is_terminal() {
        tell(&format!("\r{text:60}\r"));
    }
}
