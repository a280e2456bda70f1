//! `podmend check`.

use std::collections::BTreeSet;
use std::process::ExitCode;

use json_patch::PatchOperation;
use serde_json::Value;

use super::args::{Check, Format};
use super::connect::with_cluster;
use super::outcome::{Entry, Judged, Outcome};
use super::{Failure, output};
use crate::config::Config;
use crate::engine::{Engine, Finding, SavedReview, Verdict};
use crate::facts::{Facts, NOT_FOUND};
use crate::input::Inputs;
use crate::input::locate::Locator;
use crate::input::manifest::{Manifest, Problem, name_of};
use crate::k8s::object::Kind;
use crate::platforms::arc::runner::SCALE_SET_NAMESPACE_LABEL;
use crate::rules::RULES;
use crate::server::ConfigFile;

const NOTHING_TO_JUDGE: &str = "there is no scale set, workspace, devfile, runner pod or workspace pod in the input; \
     for a Helm release run `helm template NAME CHART -f VALUES | podmend check -`, and for a cluster `podmend scan`";

pub fn run(arguments: &Check) -> Result<ExitCode, Failure> {
    let config = ConfigFile { path: arguments.reporting.config.clone(), mode: None }.load()?;
    let inputs = Inputs::read(&arguments.inputs, arguments.reporting.output == Format::Yaml);
    let mut outcome = Outcome::default();
    let (facts, namespace) = starting_facts(arguments, &inputs, &config, &mut outcome)?;
    outcome.problems = [inputs.problems.clone(), inputs.add_facts(&facts, &namespace)].concat();
    outcome.notes.extend(inputs.skipped.iter().map(|skipped| format!("skipped {skipped}")));
    outcome.notes.extend(inputs.conflicts(&namespace));
    if inputs.has_legacy_runners {
        outcome.notes.push("legacy runners are judged only as pods; run `podmend scan` on their cluster".to_owned());
    }

    let engine = Engine { rules: RULES, config: &config, facts: &facts };
    let mut locator = Locator::default();
    let no_review = SavedReview::default();
    // Each is dropped as its findings are kept.
    for manifest in inputs.manifests {
        let (namespace, written) = (manifest.namespace().unwrap_or(&namespace), manifest.object());
        let review = manifest.review.as_deref().unwrap_or(&no_review);
        let mut repaired = None;
        match manifest.kind.map(|kind| (kind, engine.check(kind, namespace, &written, review))) {
            Some((kind, Ok(Some((verdict, object))))) => {
                outcome.results.push(judged(&manifest, &written, kind, namespace, verdict, &mut locator));
                repaired = Some(object);
            }
            Some((_, Err(cause))) => outcome.problems.push(manifest.problem(&cause, &mut locator)),
            Some((_, Ok(None))) | None => {}
        }
        if arguments.reporting.output == Format::Yaml {
            let object = repaired.as_ref().unwrap_or(&written);
            outcome.manifests.push(match manifest.own_text().filter(|_| *object == written) {
                Some(text) => text.to_owned(),
                None => output::to_yaml(manifest.written(object))?,
            });
        }
    }
    outcome.judged = outcome.results.len();
    if outcome.judged == 0 && outcome.problems.is_empty() {
        if inputs.count == 0 {
            // A `helm template` that failed leaves an empty pipe, which must not pass.
            let names: Vec<String> = arguments.inputs.iter().map(|path| path.display().to_string()).collect();
            outcome.problems.push(Problem {
                source: names.join(" "),
                line: None,
                cause: format!("nothing to judge: {NOTHING_TO_JUDGE}"),
            });
        } else {
            outcome.notes.push(format!("nothing to judge: {NOTHING_TO_JUDGE}"));
        }
    }
    if !arguments.cluster
        && outcome.results.iter().flat_map(|result| &result.notes).any(|note| note.contains(NOT_FOUND))
    {
        outcome.hint =
            Some("add the missing objects to the input, or pass --cluster to read them from the current cluster");
    }
    output::write(&outcome, arguments.reporting.output)?;
    Ok(outcome.exit_code(arguments.reporting.fail_on))
}

/// The cluster's facts if they are asked for, and the namespace of objects that name none.
fn starting_facts(
    arguments: &Check,
    inputs: &Inputs,
    config: &Config,
    outcome: &mut Outcome,
) -> Result<(Facts, String), Failure> {
    let chosen = arguments.namespace.as_deref().or(inputs.only_namespace());
    if !arguments.cluster {
        if arguments.connection.context.is_some() || arguments.connection.kubeconfig.is_some() {
            return Err("check reads a cluster only with --cluster".to_owned());
        }
        return Ok((Facts::default(), chosen.unwrap_or("default").to_owned()));
    }
    with_cluster(&arguments.connection, async |cluster| {
        let namespace = chosen.unwrap_or(&cluster.namespace);
        let judged = || inputs.manifests.iter().filter(|manifest| manifest.kind.is_some());
        // A listener's scale set is in another namespace.
        let of_scale_sets = judged().filter_map(|manifest| {
            manifest
                .object()
                .get("metadata")?
                .get("labels")?
                .get(SCALE_SET_NAMESPACE_LABEL)?
                .as_str()
                .map(str::to_owned)
        });
        let namespaces: BTreeSet<String> = judged()
            .map(|manifest| manifest.namespace().unwrap_or(namespace).to_owned())
            .chain(of_scale_sets)
            .collect();
        let read = cluster.lister.facts(Some(&Vec::from_iter(namespaces.iter().map(String::as_str))), config).await;
        let (facts, notes) = read.map_err(|error| format!("cannot read {}: {error}", cluster.url))?;
        outcome.notes.extend(notes);
        Ok((facts, namespace.to_owned()))
    })
}

fn judged(
    manifest: &Manifest,
    object: &Value,
    kind: Kind,
    namespace: &str,
    verdict: Verdict,
    locator: &mut Locator,
) -> Judged {
    let entry = |mut finding: Finding| {
        finding.path = manifest.written_path(&finding.path);
        for operation in &mut finding.patch {
            if let PatchOperation::Add(json_patch::AddOperation { path, .. })
            | PatchOperation::Remove(json_patch::RemoveOperation { path }) = operation
            {
                *path = manifest.written_path(path);
            }
        }
        let location = locator.locate(&manifest.origin, &manifest.path_in_document(&finding.path));
        Entry { location: Some(location), ..Entry::new(finding, manifest.written(object)) }
    };
    let mut entries: Vec<Entry> = verdict.findings.into_iter().map(entry).collect();
    entries.shrink_to_fit();
    Judged {
        source: manifest.origin.source.name.clone(),
        kind: if manifest.is_devfile { "Devfile" } else { kind.name() }.to_owned(),
        namespace: if manifest.is_devfile { "" } else { namespace }.to_owned(),
        name: name_of(object),
        entries,
        notes: verdict.notes,
    }
}
