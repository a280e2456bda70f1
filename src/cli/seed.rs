//! `podmend seed-webhooks`.

use std::process::ExitCode;

use crate::cli::args::Connection;
use crate::cli::connect::with_cluster;
use crate::cli::terminal::Failure;
use crate::cluster::certificates::Registrations;

pub fn run(name: String, webhooks: &[String], connection: &Connection) -> Result<ExitCode, Failure> {
    with_cluster(connection, async |cluster| {
        let registrations = Registrations { client: cluster.lister.client.clone(), name, early_name: None };
        registrations.seed(webhooks).await.map_err(|error| format!("cannot add the webhooks: {error}"))?;
        Ok(ExitCode::SUCCESS)
    })
}
