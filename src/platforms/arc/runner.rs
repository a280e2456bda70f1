//! How Actions Runner Controller lays out a runner.

use super::names::SCALE_SET_RUNNER_LABEL;
use crate::k8s::image::split_image;
use crate::k8s::mount_path::{is_within, resolve};
use crate::k8s::pod_view::{Mount, PodView, Slot};
use crate::k8s::spec::VolumeSource;
use crate::pod::User;

pub const HOME: &str = "/home/runner";
pub const START_SCRIPT: &str = "/home/runner/run.sh";
/// The hook of version 0.7 in the stock image.
const SHARING_HOOK: &str = "/home/runner/k8s/index.js";
const USUAL_WORK: &str = "/home/runner/_work";
/// The work folder as a job pod sees it.
pub const JOB_WORK: &str = "/__w";
/// The user of the stock image, and so of most images built on it.
pub const STOCK_UID: i64 = 1001;

pub struct Runner<'a> {
    pub container: Slot<'a>,
    /// From the older `actions.summerwind.dev` controller, whose image installs itself into a volume.
    pub is_legacy: bool,
    /// Where the runner is installed.
    pub home: String,
    pub work: String,
}

impl<'a> Runner<'a> {
    /// `None` also where the spec does not tell the folders.
    pub fn of(pod: &PodView<'a>) -> Option<Self> {
        let container = pod.container("runner").filter(|_| !pod.is_windows())?;
        let is_legacy = pod.metadata.labels.get(SCALE_SET_RUNNER_LABEL).is_none();
        let (home, work) = if is_legacy {
            let home = container.env("RUNNER_HOME").or_default("/runner")?;
            (home, container.env("RUNNER_WORKDIR").or_default("_work")?)
        } else {
            (HOME, container.working_dir.non_empty().unwrap_or("_work"))
        };
        let work = if work.starts_with('/') { resolve(work).into() } else { resolve(&format!("{home}/{work}")).into() };
        Some(Self { container, is_legacy, home: resolve(home).into(), work })
    }

    /// The container hook's script, in kubernetes mode.
    pub fn hook(&self) -> Option<&'a str> {
        self.container.get().env("ACTIONS_RUNNER_CONTAINER_HOOKS").value()
    }

    /// Job pods mount the runner's claim, rather than get a copy of its files.
    pub fn has_sharing_hook(&self) -> bool {
        let is_replaced =
            || self.container.mount_holding(SHARING_HOOK).is_some_and(|mount| mount.folder().len() > HOME.len());
        !self.is_legacy && self.hook() == Some(SHARING_HOOK) && !is_replaced()
    }

    /// `workingDir` has moved the work folder off the volume that is mounted in the usual place.
    pub fn strays_from_work_volume(&self) -> bool {
        !self.is_legacy && !is_within(&self.work, USUAL_WORK) && self.container.mounts_at(USUAL_WORK).next().is_some()
    }

    pub fn has_stock_image(&self) -> bool {
        is_stock_image(&self.container.image)
    }

    /// Nothing runs before the image's own script, so nothing can prepare a folder for it.
    pub fn starts_with_stock_script(&self) -> bool {
        // The stock image has no entrypoint, so its first argument is the program.
        let first_argument = || self.container.args.first().filter(|_| self.has_stock_image());
        self.container.command.first().or_else(first_argument).is_some_and(|program| resolve(program) == START_SCRIPT)
    }

    /// The runner is installed in `/home/runner`, by every sign.
    pub fn has_stock_layout(&self) -> bool {
        !self.is_legacy && (self.has_stock_image() || self.container.words().any(|word| word == START_SCRIPT))
    }
}

/// A StatefulSet names each claim after its pod, and so does an ephemeral volume.
pub fn has_own_claim_at(pod: &PodView, mount: Mount) -> bool {
    let (VolumeSource::Claim(claim), Some(name)) = (pod.source(mount), pod.metadata.name.non_empty()) else {
        return false;
    };
    claim.claim_name.ends_with(name) || claim.claim_name.strip_prefix(name) == Some("-work")
}

/// The path is what counts, since mirrors keep it under another host.
pub fn is_stock_image(image: &str) -> bool {
    let (repository, _) = split_image(image);
    repository == "actions/actions-runner" || repository.ends_with("/actions/actions-runner")
}

/// The runner images set `USER` by name, so the pod spec shows no uid.
pub fn image_user(image: &str) -> User {
    let (repository, tag) = split_image(image);
    let mut steps = repository.rsplit('/');
    let is_legacy_image = steps.next().is_some_and(|name| name.starts_with("actions-runner"))
        && matches!(steps.next(), Some("summerwind" | "actions-runner-controller"));
    match tag {
        _ if is_stock_image(image) => User::Uid(STOCK_UID),
        _ if !is_legacy_image => User::Unknown,
        _ if tag.contains("20.04") => User::Uid(1000),
        _ if tag.contains("22.04") || tag.contains("24.04") => User::Uid(STOCK_UID),
        _ => User::NonRoot,
    }
}
