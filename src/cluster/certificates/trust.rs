//! Which CAs `caBundle` holds beside a replica's own. During an upgrade or a rollback, other replicas serve under them.

use std::collections::HashMap;

use rustls::pki_types::CertificateDer;

use super::pki;

/// Seconds for every other replica to be replaced, or to see a new Secret.
const GRACE: i64 = 600;
const MAX_OTHER_AUTHORITIES: usize = 3;

/// `held` if it is right. Else `own`, and after it those of `held` that are valid and that `keeps` picks.
pub fn merged(own: &str, held: &str, now: i64, keeps: impl Fn(&CertificateDer<'static>) -> bool) -> String {
    let (ours, all) = (pki::certificates(own), pki::certificates(held));
    let is_valid = |authority: &CertificateDer| pki::validity(authority).is_some_and(|span| span.end > now);
    let others: Vec<_> = all.iter().filter(|other| !ours.contains(other) && is_valid(other) && keeps(other)).collect();
    if ours.iter().all(|authority| all.contains(authority)) && all.len() == ours.len() + others.len() {
        return held.to_owned();
    }
    ours.iter().chain(others.into_iter().take(MAX_OTHER_AUTHORITIES)).map(pki::to_pem).collect()
}

/// When each CA in the registrations was first seen there, or was last the one that this replica served under.
#[derive(Default)]
pub struct Needed(HashMap<CertificateDer<'static>, i64>);

impl Needed {
    pub fn note(
        &mut self,
        held: Vec<CertificateDer<'static>>,
        served_under: Option<CertificateDer<'static>>,
        now: i64,
    ) {
        self.0.retain(|authority, _| held.contains(authority));
        for authority in held {
            self.0.entry(authority).or_insert(now);
        }
        self.0.extend(served_under.map(|authority| (authority, now)));
    }

    pub fn is_recent(&self, authority: &CertificateDer<'static>, now: i64) -> bool {
        self.0.get(authority).is_none_or(|since| now - since < GRACE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: i64 = 1_800_000_000;

    fn authority() -> String {
        pki::issue(&["podmend.podmend.svc".into()], START, pki::DAY).unwrap().0
    }

    /// One round of a replica that serves under `own`.
    fn round(needed: &mut Needed, own: &str, held: &str, seconds: i64) -> Vec<CertificateDer<'static>> {
        let now = START + seconds;
        needed.note(pki::certificates(held), pki::certificates(own).pop(), now);
        pki::certificates(&merged(own, held, now, |other| needed.is_recent(other, now)))
    }

    #[test]
    fn a_strange_ca_stays_for_ten_minutes_from_when_it_was_first_seen() {
        let (own, other, mut needed) = (authority(), authority(), Needed::default());
        let both = own.clone() + &other;
        assert_eq!(round(&mut needed, &own, &own, 0), pki::certificates(&own));
        assert_eq!(round(&mut needed, &own, &other, 5000), pki::certificates(&both));
        assert_eq!(round(&mut needed, &own, &both, 5599), pki::certificates(&both));
        assert_eq!(round(&mut needed, &own, &both, 5600), pki::certificates(&own));
    }

    #[test]
    fn the_ca_that_it_served_under_outlasts_a_replaced_secret() {
        let (old, new, mut needed) = (authority(), authority(), Needed::default());
        round(&mut needed, &old, &old, 0);
        round(&mut needed, &old, &old, 5000);
        assert_eq!(round(&mut needed, &new, &old, 5003), pki::certificates(&(new + &old)));
    }

    #[test]
    fn what_has_expired_or_is_no_certificate_goes_at_once() {
        let (own, other) = (authority(), authority());
        assert_eq!(merged(&own, "not PEM", START, |_| true), own);
        assert_eq!(merged(&own, &other, START + 2 * pki::DAY, |_| true), own);
    }
}
