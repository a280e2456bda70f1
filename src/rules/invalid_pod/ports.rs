//! A container's ports.

use std::ops::RangeInclusive;

use ahash::HashSet;

use super::field::Field;
use super::forms::PORT_NAME;
use super::judge::Judge;

pub const NUMBERS: RangeInclusive<i64> = 1..=65535;

/// The protocol, the address and the number.
type HostPort<'a> = (&'a str, &'a str, i64);

pub fn check(judge: &mut Judge, spec: &Field) {
    let is_on_host = spec.get("hostNetwork").is_true();
    // Init containers run in turn, so each has the node's ports to itself.
    for container in spec.list("initContainers") {
        check_container(judge, &container, is_on_host, &mut HashSet::default());
    }
    let mut taken = HashSet::default();
    for container in spec.list("containers") {
        check_container(judge, &container, is_on_host, &mut taken);
    }
}

fn check_container<'a>(judge: &mut Judge, container: &Field<'a>, is_on_host: bool, taken: &mut HashSet<HostPort<'a>>) {
    let mut names = HashSet::default();
    for port in container.list("ports") {
        let (name, inner, outer) = (port.get("name"), port.get("containerPort"), port.get("hostPort"));
        judge.form(&name, &PORT_NAME);
        judge.unique(&name, &mut names);
        judge.required_range(&inner, NUMBERS);
        judge.choice(&port.get("protocol"), &["TCP", "UDP", "SCTP"]);

        let is_published = outer.is_set() && outer.number() != Some(0);
        if !is_published && !is_on_host {
            continue;
        }
        // On the node's network, a port with no hostPort gets its own number as one.
        let published = if is_published { &outer } else { &inner };
        let Some(number) = published.number() else { continue };
        if is_published {
            judge.range(&outer, NUMBERS);
        }
        if is_on_host && container.key() == "containers" && inner.number().is_some_and(|inner| inner != number) {
            judge.fault(&outer, "differs from containerPort under hostNetwork", "remove hostPort");
        }
        let protocol = port.get("protocol").text().map(|protocol| if protocol.is_empty() { "TCP" } else { protocol });
        if let Some((protocol, address)) = protocol.zip(port.get("hostIP").text())
            && !taken.insert((protocol, address, number))
        {
            judge.fault(published, &format!("takes the node's port {number} a second time"), "give it another number");
        }
    }
}
