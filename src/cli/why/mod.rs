//! `podmend why`.

mod json;
#[cfg(test)]
mod recorded_tests;
mod text;

use std::collections::BTreeSet;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use k8s_openapi::jiff::Timestamp;

use super::args::{AnswerFormat, Why};
use super::connect::{Cluster, with_cluster};
use super::kubectl;
use super::output::stream::write_json;
use super::terminal::{FAILED, Failure, REFUSED, print, print_with};
use crate::cluster::facts::read_facts;
use crate::cluster::list::ListError;
use crate::cluster::trace::{Target, gather, read_imports};
use crate::config::{Config, Mode};
use crate::diagnosis::{Diagnosis, Finder, Grounds, diagnose};
use crate::engine::Engine;
use crate::facts::Facts;
use crate::platforms::JudgedKind;
use crate::scene::object::namespace;
use crate::scene::{Health, Scene};
use crate::server::ConfigFile;
use crate::text::{is_object_name, quoted};

/// The least between two looks. ARC leaves a failed pod for about a second.
const PAUSE: Duration = Duration::from_millis(300);
/// A container that will crash is ready until it does.
const STEADY: Duration = Duration::from_secs(15);

pub fn run(arguments: &Why) -> Result<ExitCode, Failure> {
    let target = Target::parse(&arguments.target.join("/"))?;
    if let Some(bad) =
        arguments.namespace.iter().chain(&arguments.controller_namespace).find(|name| !is_object_name(name))
    {
        return Err(format!("{} is no name of a namespace", quoted(bad)));
    }
    // A fault is no less one where it is only audited.
    let mut config = ConfigFile { path: arguments.config.clone(), mode: Some(Mode::Enforce) }.load()?;
    config.audit_namespaces.clear();
    let (scene, diagnosis) =
        with_cluster(&arguments.connection, async |cluster| ask(arguments, &target, &config, cluster).await)?;
    match arguments.output {
        AnswerFormat::Text => print(&text::answer(&scene.subject, &diagnosis))?,
        AnswerFormat::Json => print_with(|output| write_json(output, &json::answer(&scene.subject, &diagnosis)))?,
    }
    Ok(match diagnosis.health {
        Health::Healthy | Health::Stopped => ExitCode::SUCCESS,
        Health::Starting | Health::Failing => REFUSED.into(),
        Health::Unknown => FAILED.into(),
    })
}

async fn ask(
    arguments: &Why,
    target: &Target,
    config: &Config,
    cluster: &Cluster,
) -> Result<(Scene, Diagnosis), Failure> {
    let (began, finder) = (Instant::now(), Finder::new()?);
    let failed = |error: ListError| format!("cannot read {}: {error}", cluster.url);
    let look = async || {
        let namespace = arguments.namespace.as_deref().unwrap_or(&cluster.namespace);
        let subject =
            target.find(&cluster.lister, namespace).await.map_err(|cause| format!("{}: {cause}", cluster.url))?;
        let (kubectl, controller) = (kubectl::command(&arguments.connection, []), &arguments.controller_namespace);
        gather(&cluster.lister, subject, controller.as_deref(), Timestamp::now(), kubectl).await.map_err(failed)
    };
    let mut scene = look().await?;
    let (facts, unread) = facts_for(&scene, config, cluster).await.map_err(failed)?;
    let imports = read_imports(&cluster.lister, scene.source(), &facts).await;
    let grounds = Grounds { engine: Engine::new(config, &facts), imports, is_partial: !unread.is_empty() };
    let mut diagnosis = diagnose(&scene, &grounds, &finder);
    let (mut last_unhealthy, mut pause) = (began, PAUSE);
    while !diagnosis.is_settled() && began.elapsed() < arguments.wait {
        tokio::time::sleep(pause).await;
        let looked = Instant::now();
        let later = match look().await {
            Ok(later) => later,
            // What was last seen of an object that is gone is all that there is to say.
            Err(cause) => {
                diagnosis.notes.push(format!("--wait ended early, and this is what was seen before: {cause}"));
                break;
            }
        };
        // In a large namespace a look is slow, and the API server is left alone for as long again.
        pause = PAUSE.max(looked.elapsed());
        let next = diagnose(&later, &grounds, &finder);
        if next.health != Health::Healthy {
            last_unhealthy = Instant::now();
        } else if last_unhealthy.elapsed() >= STEADY {
            return Ok((later, next));
        }
        if next.is_settled() || next.worth() >= diagnosis.worth() {
            (scene, diagnosis) = (later, next);
        }
    }
    Ok((scene, diagnosis))
}

async fn facts_for(scene: &Scene, config: &Config, cluster: &Cluster) -> Result<(Facts, Vec<String>), ListError> {
    let source = scene.source();
    let namespaces = Vec::from_iter(scene.objects().chain([source]).map(namespace).collect::<BTreeSet<_>>());
    let (facts, unread) = read_facts(&cluster.lister, Some(&namespaces), config).await?;
    let config_maps = JudgedKind::of(source).map(|kind| kind.config_map_keys(source, namespace(source)));
    cluster.lister.add_config_maps(&facts, config_maps.into_iter().flatten().collect()).await?;
    Ok((facts, unread))
}
