//! What a pod does by itself to make its volumes writable.

use ahash::HashSet;

use crate::k8s::pod_view::PodView;

pub const OWNERSHIP_TOOLS: [&str; 3] = ["chown", "chgrp", "chmod"];

pub struct Preparation<'a> {
    /// The containers that set owners or modes on what they mount, if they have the right to.
    pub menders: HashSet<&'a str>,
    /// The volumes in which root makes folders that are open to all, so that no user needs anything of their storage.
    pub opened_volumes: Vec<&'a str>,
}

impl<'a> Preparation<'a> {
    /// As far as the containers' command lines show.
    pub fn by_commands(pod: &PodView<'a>) -> Self {
        let menders = pod.containers().filter(|container| OWNERSHIP_TOOLS.iter().any(|tool| container.runs(tool)));
        Self { menders: menders.map(|container| container.get().name.as_str()).collect(), opened_volumes: Vec::new() }
    }
}
