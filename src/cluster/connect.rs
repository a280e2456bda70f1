//! Reads a kubeconfig as kubectl does, where kube differs, and explains what kube cannot take.

use std::net::IpAddr;
use std::path::{Path, PathBuf};

use kube::client::AuthError;
use kube::config::{KubeConfigOptions, Kubeconfig, KubeconfigError};
use kube::{Client, Config};

use super::errors::describe;
use crate::text::{excerpt, quoted};

/// With no file and no options, and no kubeconfig to be found, it is the pod's own service account.
pub async fn configure(file: Option<&Path>, options: &KubeConfigOptions) -> Result<Config, String> {
    let is_chosen = file.is_some() || options.context.is_some() || options.user.is_some();
    let kubeconfig = match file.map_or_else(read_default, Kubeconfig::read_from) {
        Ok(kubeconfig) => kubeconfig,
        Err(error) if is_chosen || !is_missing(&error) => return Err(error.to_string()),
        Err(error) => return Config::incluster().map_err(|_| error.to_string()),
    };
    let name = options.context.as_ref().or(kubeconfig.current_context.as_ref());
    let context = kubeconfig.contexts.iter().find(|context| Some(&context.name) == name);
    if let (Some(name), None) = (name, context) {
        return Err(format!("the kubeconfig has no context {}", quoted(name)));
    }
    let cluster_name = context.and_then(|named| named.context.as_ref()).map(|context| &context.cluster);
    let cluster = kubeconfig.clusters.iter().find(|named| Some(&named.name) == cluster_name);
    let proxy = cluster.and_then(|named| named.cluster.as_ref()?.proxy_url.as_ref());
    let names_context = name.is_some_and(|name| !name.is_empty());
    let names_proxy = proxy.is_some_and(|url| !url.is_empty());
    let mut config = match Config::from_custom_kubeconfig(kubeconfig, options).await {
        Ok(config) => config,
        Err(error) if is_chosen || names_context => return Err(error.to_string()),
        Err(error) => return Config::incluster().map_err(|_| error.to_string()),
    };
    // kubectl never sends a loopback address to the proxy of the environment.
    if !names_proxy && config.cluster_url.host().is_some_and(is_loopback) {
        config.proxy_url = None;
    }
    Ok(config)
}

fn is_missing(error: &KubeconfigError) -> bool {
    match error {
        KubeconfigError::ReadConfig(cause, _) => cause.kind() == std::io::ErrorKind::NotFound,
        error => matches!(error, KubeconfigError::FindPath),
    }
}

/// kubectl passes over the files in `KUBECONFIG` that do not exist.
fn read_default() -> Result<Kubeconfig, KubeconfigError> {
    let listed = std::env::var_os("KUBECONFIG").unwrap_or_default();
    let files: Vec<PathBuf> = std::env::split_paths(&listed).filter(|path| path.exists()).collect();
    if files.is_empty() {
        return Kubeconfig::read();
    }
    files.iter().try_fold(Kubeconfig::default(), |merged, file| merged.merge(Kubeconfig::read_from(file)?))
}

fn is_loopback(host: &str) -> bool {
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host.eq_ignore_ascii_case("localhost") || address.is_ok_and(|address| address.is_loopback())
}

pub fn client(config: Config) -> Result<Client, String> {
    let plugin = config.auth_info.exec.clone();
    Client::try_from(config).map_err(|error| match (&error, plugin) {
        (kube::Error::Auth(AuthError::AuthExecStart(cause)), Some(plugin)) => {
            let command = plugin.command.unwrap_or_default();
            let hint = plugin.install_hint.unwrap_or_else(|| "install it, or put it on PATH".to_owned());
            let hint = hint.split_whitespace().collect::<Vec<_>>().join(" ");
            format!(
                "the kubeconfig's exec plugin \"{}\" cannot be run: {cause}; {}",
                excerpt(&command, 200),
                excerpt(&hint, 600)
            )
        }
        _ => describe(&error),
    })
}
