//! The pod that the operator makes of a workspace, in its own steps. tests/predictions holds it against real ones.

mod automounts;
mod claims;
mod configured;
mod containers;
mod contributions;
mod environment;
mod gaps;
mod home;
mod resources;
mod storage;
mod template;
mod trace;

use serde_json::Value;

use self::containers::Containers;
use self::storage::Provisioner;
use self::template::Defaults;
use super::automount::Automount;
use super::devfile::{Devfile, Storage};
use super::flat::{Component, Flat, Layer};
use super::flatten::{flatten, with_defaults};
use super::names::{CHE_CLAIM, COMMON_CLAIM, STORAGE_TYPE};
use super::pods::WORKSPACE_POD;
use super::settings::Settings;
use super::variables;
use super::workspace::Workspace;
use crate::finding::origin::{Origin, Origins};
use crate::k8s::json::{append, entries};
use crate::k8s::pointer::path;
use crate::k8s::shape;
use crate::platforms::platform::{Forecast, Purpose, Written};
use crate::pod::Prediction;
use crate::text::quoted;

/// A container takes some kilobytes, however little its component says.
const MAX_COMPONENTS: usize = 2000;
/// In place of the id that the operator takes from a workspace's uid.
const UNKNOWN_ID: &str = "workspacexxxxxxxxxxxxxxxx";

pub fn predict(source: &Workspace, purpose: Purpose) -> Forecast {
    let (workspace, devfile, settings): (Written, &Devfile, _) = (source.written, source, source.settings());
    let mut flat = flatten(devfile, &source.templates);
    let mut unknown: Vec<String> =
        flat.left_out.iter().filter(|_| purpose == Purpose::Show).map(gaps::of_import).collect();
    add_default_components(&mut flat, devfile, settings);
    let is_partial = devfile.is_template || flat.is_partial;
    if flat.components.len() > MAX_COMPONENTS {
        return Forecast {
            failure: Some(format!("it has more than {MAX_COMPONENTS} components")),
            ..Forecast::default()
        };
    }
    match variables::fill(&mut flat).filter(|_| !is_partial) {
        Some(name) => {
            unknown.push(format!("variable {} has no value, so the operator merges no contribution", quoted(&name)))
        }
        None => contributions::merge(&mut flat, settings),
    }
    let (storage, operator) =
        (storage_type(&flat, devfile, settings, &mut unknown), Origin::Controller(devfile.body_path.clone()));
    let has_home = !devfile.is_template && home::add_volume(&mut flat, storage, settings, &operator);

    let id = workspace_id(workspace);
    let defaults = Defaults::of(settings);
    let mut containers = Containers::of(&flat, settings, &defaults.container_context, &mut unknown);
    if containers.main.is_empty() && (purpose == Purpose::Show || !is_partial) {
        unknown.push("no container of it is known, so there is no pod to show".to_owned());
        return Forecast { unknown, ..Forecast::default() };
    }
    let stock_containers = containers.init.iter().take_while(|container| container.component.is_none()).count();
    if has_home {
        home::add_init_container(&mut containers, settings, &defaults.container_context);
    }
    if purpose == Purpose::Show {
        environment::add(&mut containers, &flat, workspace, &id, &mut unknown);
    }
    let provisioner = Provisioner { storage, id: &id, common_claim: common_claim(workspace, settings) };
    let mut volumes = provisioner.provision(&flat, &mut containers);
    let mounted: Vec<&Automount> = source.automounts().iter().filter(|automount| automount.is_mounted()).collect();
    if !mounted.is_empty() {
        automounts::add(&mounted, &mut containers, &mut volumes, purpose);
    }
    if purpose == Purpose::Show {
        environment::add_metadata(&mut containers);
        unknown.extend(gaps::of_operator(&flat, id != UNKNOWN_ID, settings));
    }

    let mut origins = Origins::new(operator);
    origins.has_every_author = !is_partial;
    let built = template::build(workspace, &id, defaults, volumes);
    let mut pod = template::with_overrides(built, &flat, &mut origins, &mut unknown);
    trace::volumes(&mut origins, &pod, &flat);
    add_containers(&mut pod, containers, &flat, &mut origins);
    if purpose == Purpose::Show {
        shape::pod_template().prune(&mut pod);
    }
    let pod = template::into_pod(pod, workspace, &id);
    configured::trace(&mut origins, &pod, settings, &devfile.body_path);
    // A parent that was not seen may choose other storage.
    let own_claim = provisioner.claim().filter(|_| !source.has_unseen_parent() || devfile.storage != Storage::Unknown);
    let claims = claims::of(source, own_claim, &mounted, &pod, &mut origins);
    // Automounts that were not seen, and the routing class, add to any workspace.
    let prediction = Prediction {
        pod,
        origins,
        claims,
        is_complete: false,
        is_only_one: true,
        is_beside_source: !devfile.is_template,
        stock_containers,
        maker: None,
    };
    Forecast { pods: vec![(&WORKSPACE_POD, prediction)], unknown, ..Forecast::default() }
}

/// The operator gives them to a workspace that has none.
fn add_default_components<'a>(flat: &mut Flat<'a>, devfile: &Devfile, settings: &'a Settings) {
    if !devfile.is_template && !devfile.has_parent() && entries(devfile.body, "components").next().is_none() {
        let template =
            Layer { value: settings.get("defaultTemplate"), trail: Origin::Config(devfile.body_path.clone()).into() };
        flat.components.extend(template.entries("components").map(|layer| with_defaults(Component::new(layer))));
    }
}

fn common_claim<'a>(workspace: Written, settings: &'a Settings) -> &'a str {
    match workspace.facts.claim(workspace.namespace, CHE_CLAIM) {
        Some(_) => CHE_CLAIM,
        None => settings.get("pvcName").as_str().unwrap_or(COMMON_CLAIM),
    }
}

fn workspace_id(workspace: Written) -> String {
    let digits: String = workspace.metadata.uid.chars().filter(char::is_ascii_hexdigit).take(16).collect();
    match workspace.metadata.annotations.get("controller.devfile.io/devworkspace_id_override") {
        // The operator takes none that is longer than its own.
        Some(id) if (1..=UNKNOWN_ID.len()).contains(&id.len()) => id.to_owned(),
        _ if digits.len() == 16 => format!("workspace{digits}"),
        _ => UNKNOWN_ID.to_owned(),
    }
}

fn storage_type(flat: &Flat, devfile: &Devfile, settings: &Settings, unknown: &mut Vec<String>) -> Storage {
    let storage = match flat.text_attribute(STORAGE_TYPE) {
        "" if devfile.is_template => return Storage::Unknown,
        "" if devfile.is_for_che => Storage::named(settings.che_strategy().unwrap_or_default()),
        name => Storage::named(name),
    };
    if storage == Storage::Unknown {
        unknown.push("the operator fails on its storage type, so its volumes show as emptyDirs".to_owned());
    }
    storage
}

fn add_containers(pod: &mut Value, containers: Containers, flat: &Flat, origins: &mut Origins) {
    let Some(spec) = pod.get_mut("spec") else { return };
    for (list, containers) in [("initContainers", containers.init), ("containers", containers.main)] {
        for (index, container) in containers.iter().enumerate() {
            if let Some(component) = container.component {
                trace::container(origins, &path!("spec", list, index), &container.value, component, flat);
            }
        }
        append(spec, list, containers.into_iter().map(|container| container.value));
    }
}
