//! A step's script is not on its command line. An init container writes it to a file, from base64.

use ahash::HashSet;
use base64::prelude::{BASE64_STANDARD, Engine};

use crate::k8s::pod_view::PodView;
use crate::pod::{OWNERSHIP_TOOLS, Preparation};

/// Many Tasks begin with a step that hands the workspace to the user of the next.
pub fn preparation<'a>(pod: &PodView<'a>) -> Preparation<'a> {
    let mut preparation = Preparation::by_commands(pod);
    let Some(placer) = pod.containers().find(|container| container.is_init() && container.name == "place-scripts")
    else {
        return preparation;
    };
    let mut files = HashSet::default();
    for entry in placer.get().args.iter().flat_map(|argument| argument.split("scriptfile=\"").skip(1)) {
        if let Some((file, rest)) = entry.split_once('"')
            && sets_owners(rest)
        {
            files.insert(file);
        }
    }
    let menders = pod.containers().filter(|container| container.words().any(|word| files.contains(word)));
    preparation.menders.extend(menders.map(|container| container.get().name.as_str()));
    preparation
}

/// `placing` holds the script on the line after the start of a here-document.
fn sets_owners(placing: &str) -> bool {
    let encoded = placing.lines().skip_while(|line| !line.contains("<<")).nth(1).unwrap_or_default();
    let Ok(script) = BASE64_STANDARD.decode(encoded) else { return false };
    let script = String::from_utf8_lossy(&script);
    // To make a file executable opens nothing.
    let mut lines = script.lines().filter(|line| !line.trim_start().starts_with('#') && !line.contains("chmod +x"));
    lines.any(|line| line.split(|c: char| !c.is_alphanumeric()).any(|word| OWNERSHIP_TOOLS.contains(&word)))
}
