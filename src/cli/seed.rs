//! `podmend seed-webhooks`.

use std::process::ExitCode;

use super::args::Connection;
use super::connect::with_cluster;
use super::terminal::Failure;
use crate::cluster::certificates::Registrations;

pub fn run(name: String, webhooks: &[String], connection: &Connection) -> Result<ExitCode, Failure> {
    with_cluster(connection, async |cluster| {
        let registrations = Registrations { client: cluster.lister.client.clone(), name, early_name: None };
        registrations.seed(webhooks).await.map_err(|error| format!("cannot add the webhooks: {error}"))?;
        Ok(ExitCode::SUCCESS)
    })
}
