//! A workspace's containers must keep running, and an image of tools starts a shell that has no input.

use serde_json::Value;

use crate::finding::report::Report;
use crate::finding::rule::{Action, Check, Rule};
use crate::k8s::image::split_image;
use crate::k8s::json::{entries, field, text_at};
use crate::platforms::devworkspace::editor::is_editors_component;
use crate::platforms::devworkspace::flat::Component;
use crate::platforms::devworkspace::overrides::Target;
use crate::platforms::devworkspace::resolved::{Resolved, Sight};
use crate::platforms::devworkspace::workspace::Workspace;
use crate::text::{matches, plain, quoted};

static RULE: Rule = Rule {
    id: "container-exits",
    symptom: "A workspace fails with `Container tools has state CrashLoopBackOff`",
    default: Action::Warn,
    supports: &[],
    doc: include_str!("../../../../docs/rules/container-exits.md"),
    symptom_file: include_str!("container_exits.symptoms.yaml"),
};

const NO_COMMAND: Check = RULE.warning("no-command");
const BARE_IMAGE: Check = RULE.warning("bare-image");

pub const CHECKS: &[Check] = &[NO_COMMAND, BARE_IMAGE];

/// Docker's official images that start a shell, an interpreter or a build tool.
#[rustfmt::skip]
const OFFICIAL: &[&str] = &[
    "almalinux", "alpine", "amazonlinux", "archlinux", "bash", "buildpack-deps", "busybox", "centos", "debian", "fedora",
    "oraclelinux", "rockylinux", "ubuntu",
    "amazoncorretto", "clojure", "dart", "eclipse-temurin", "elixir", "erlang", "gcc", "golang", "gradle", "groovy",
    "haskell", "ibm-semeru-runtimes", "julia", "maven", "node", "openjdk", "perl", "php", "pypy", "python", "r-base",
    "ruby", "rust", "sapmachine", "swift",
];
/// Where those are served.
const LIBRARIES: &[&str] =
    &["", "library/", "docker.io/", "docker.io/library/", "mirror.gcr.io/library/", "public.ecr.aws/docker/library/"];

const RED_HAT_REGISTRIES: &[&str] = &["registry.access.redhat.com/", "registry.redhat.io/"];
/// Base images, and builders that print their usage.
#[rustfmt::skip]
const RED_HAT: &[&str] = &[
    "ubi8", "ubi9", "ubi10", "ubi8-minimal", "ubi9-minimal", "ubi10-minimal", "ubi*/ubi", "ubi*/ubi-minimal",
    "ubi*/ubi-micro", "ubi*/go-toolset", "ubi*/nodejs-*", "ubi*/openjdk-*", "ubi*/python-*", "ubi*/ruby-*",
];
const OTHERS: &[&str] =
    &["quay.io/devfile/golang", "quay.io/centos/centos", "quay.io/fedora/fedora", "mcr.microsoft.com/dotnet/sdk"];

pub fn check(workspace: &Workspace, resolved: &Resolved, report: &mut Report) {
    if resolved.is_for_import {
        return;
    }
    check_editors_host(resolved, report);
    let mut contributions = resolved.flat.components.iter().filter(|component| component.is_contribution());
    // Che's editors start from a postStart command, and leave the container's own alone.
    let may_get_command = has_unseen_plugin(workspace, resolved) || contributions.any(keeps_running);
    let host = resolved.flat.host().filter(|_| may_get_command);
    for (component, entry) in resolved.containers() {
        let (name, image) = (component.name, text_at(&component.container, "/image"));
        let is_main = !component.is_contribution() && !resolved.init_containers.contains(name);
        if !is_main
            || component.is_patch_alone
            || host == Some(name)
            || keeps_running(component)
            || !exits_at_once(image)
        {
            continue;
        }
        let message = format!(
            "container {} has no lasting command, and its image {} exits at once, so the workspace fails to start",
            quoted(name),
            plain(image)
        );
        report
            .at(NO_COMMAND, entry.field(&["container", "image"]).trail.path(), message)
            .about(name)
            .fix("set command: [tail, -f, /dev/null]");
    }
}

/// Che's editors need a shell and the libraries of Node.js or Java in the container that they join.
fn check_editors_host(resolved: &Resolved, report: &mut Report) {
    let has_editor =
        resolved.lacks_editor() || resolved.flat.components.iter().any(|own| is_editors_component(own.name));
    let host = resolved.flat.host().filter(|_| has_editor && resolved.knows_host());
    let Some((component, entry)) = resolved.containers().find(|(component, _)| Some(component.name) == host) else {
        return;
    };
    let image = text_at(&component.container, "/image");
    let (repository, _) = split_image(image);
    if repository.contains("distroless/") || matches!(repository.rsplit('/').next(), Some("ubi-micro" | "busybox")) {
        let message = format!(
            "the editor joins container {}, whose image {} lacks what it needs to start",
            quoted(component.name),
            plain(image)
        );
        report
            .at(BARE_IMAGE, entry.field(&["container", "image"]).trail.path(), message)
            .about(component.name)
            .fix("put a container with a fuller image first, such as quay.io/devfile/base-developer-image");
    }
}

fn has_unseen_plugin(workspace: &Workspace, resolved: &Resolved) -> bool {
    resolved.sight == Sight::Part && workspace.imports().count() > usize::from(workspace.has_parent())
}

/// As far as its author has seen to it. An open standard input keeps a shell waiting.
fn keeps_running(component: &Component) -> bool {
    let patch = component.attribute(Target::Container.attribute()).map_or(&Value::Null, |patch| patch.value);
    let mut words = ["command", "args"].into_iter().flat_map(|key| entries(&component.container, key));
    words.any(|(_, word)| !matches!(word.as_str().and_then(|word| word.rsplit('/').next()), Some("sh" | "bash")))
        || ["stdin", "tty"].iter().any(|key| *field(patch, key) == true)
}

fn exits_at_once(image: &str) -> bool {
    let (repository, tag) = split_image(image);
    let is_among = |prefixes: &[&str], patterns: &[&str]| {
        let mut names = prefixes.iter().filter_map(|prefix| repository.strip_prefix(prefix));
        names.any(|name| patterns.iter().any(|pattern| matches(pattern, name)))
    };
    // PHP has variants that are servers, and an image that is pinned by digest alone may be one.
    let may_serve =
        repository.ends_with("php") && (tag.contains("apache") || tag.contains("fpm") || image.contains("php@"));
    !may_serve
        && (is_among(LIBRARIES, OFFICIAL) || is_among(RED_HAT_REGISTRIES, RED_HAT) || OTHERS.contains(&repository))
}
