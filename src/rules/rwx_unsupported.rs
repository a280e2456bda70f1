//! Kubernetes accepts any access mode. A driver that cannot give it leaves the claim Pending for ever.

use crate::finding::report::Report;
use crate::finding::rule::{Action, Check, Rule};
use crate::pod::Pod;
use crate::rules::context::Context;
use crate::rules::inspection::{PodInspection, Reads};
use crate::storage::drivers::Sharing;

static RULE: Rule = Rule {
    id: "rwx-unsupported",
    symptom: "A ReadWriteMany claim stays Pending, and its pod with it",
    default: Action::Warn,
    supports: &[Action::Deny],
    doc: include_str!("../../docs/rules/rwx-unsupported.md"),
};

const ACCESS_MODE: Check = RULE.check("access-mode");

pub const INSPECTION: PodInspection = PodInspection { checks: &[ACCESS_MODE], reads: Reads::Any, run: check };

fn check(pod: &Pod, context: &Context, report: &mut Report) {
    for usage in context.storage(pod, report).iter().filter(|usage| !usage.backend.is_provisioned) {
        let (modes, sharing) = (usage.backend.modes, usage.backend.driver.sharing);
        let fault = match sharing {
            Sharing::NoReadWriteMany if modes.write_many => {
                "cannot give a ReadWriteMany file system, so the claim stays Pending"
            }
            Sharing::OnlyReadWriteOnce if modes.write_many || modes.read_many || modes.once_pod => {
                "gives only ReadWriteOnce, so the claim stays Pending"
            }
            Sharing::RarelyReadWriteMany if modes.write_many => {
                "gives ReadWriteMany only with sharedFileSystemPath, so the claim will probably stay Pending"
            }
            _ => continue,
        };
        usage
            .report(ACCESS_MODE, report, format!("{} {fault}", usage.describe()))
            .fix("ask for ReadWriteOnce, or use a class that is a file share")
            .sure_if(sharing != Sharing::RarelyReadWriteMany);
    }
}
