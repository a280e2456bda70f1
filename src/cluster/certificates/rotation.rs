//! What the shared Secret should hold next. The API server must trust a CA before any replica serves under it.
//!
//! Stage: a new pair waits in `next.*`, and its CA joins the bundle. Promote: it becomes `tls.*`. Prune: the old CA goes.

use std::time::Duration;

use super::error::Error;
use super::pki::{self, DAY, Pair};

const LIFETIME: i64 = 365 * DAY;
/// Time for every API server to see a changed registration.
const PROMOTE_AFTER: Duration = Duration::from_secs(10);
/// Time for every replica to see the promoted pair.
const PRUNE_AFTER: Duration = Duration::from_secs(600);
/// Rotations in quick succession keep at most this many old CAs.
const MAX_OLD_AUTHORITIES: usize = 3;

#[derive(Clone, Default, PartialEq)]
pub struct Contents {
    pub bundle: String,
    pub current: Pair,
    pub next: Option<Pair>,
}

pub struct Situation<'a> {
    /// The DNS names to certify; the API server asks for the first.
    pub names: &'a [String],
    pub now: i64,
    /// How long both registrations have held the bundle while the Secret stayed as it is.
    pub trusted_for: Duration,
    pub is_rotation_asked: bool,
}

impl Contents {
    /// A client that has the bundle accepts the current pair.
    pub fn is_usable(&self, situation: &Situation) -> bool {
        self.current.authority(&self.bundle, situation.name(), situation.now).is_some()
    }

    /// The next step and its result; `None` if there is nothing to do yet.
    pub fn advance(&self, situation: &Situation) -> Result<Option<(&'static str, Self)>, Error> {
        let Situation { names, now, trusted_for, is_rotation_asked } = *situation;
        let next = self.next.as_ref().filter(|next| next.authority(&self.bundle, situation.name(), now).is_some());
        let promoted = |next: &Pair| {
            ("promoted the new certificate", Self { bundle: self.bundle.clone(), current: next.clone(), next: None })
        };
        let Some(authority) = self.current.authority(&self.bundle, situation.name(), now) else {
            if let Some(next) = next {
                return Ok(Some(promoted(next)));
            }
            let (bundle, current) = pki::issue(names, now, LIFETIME)?;
            return Ok(Some(("made a CA and a certificate", Self { bundle, current, next: None })));
        };
        let validity = self.current.validity()?;
        let is_due = validity.end - now < (validity.end - validity.start) / 3;
        let mut others = pki::certificates(&self.bundle);
        others.retain(|other| *other != authority);
        Ok(match next {
            Some(next) => (trusted_for >= PROMOTE_AFTER).then(|| promoted(next)),
            None if is_due || is_rotation_asked => {
                let (new_authority, next) = pki::issue(names, now, LIFETIME)?;
                let kept = others.iter().take(MAX_OLD_AUTHORITIES - 1);
                let bundle =
                    [new_authority].into_iter().chain([&authority].into_iter().chain(kept).map(pki::to_pem)).collect();
                Some(("staged a new certificate", Self { bundle, current: self.current.clone(), next: Some(next) }))
            }
            None if !others.is_empty() && trusted_for >= PRUNE_AFTER => Some((
                "dropped the old CA",
                Self { bundle: pki::to_pem(&authority), current: self.current.clone(), next: None },
            )),
            None => None,
        })
    }
}

impl Situation<'_> {
    fn name(&self) -> &str {
        self.names.first().map_or("", String::as_str)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: i64 = 1_800_000_000;
    const NAME: &str = "podmend.podmend.svc";

    fn step(contents: &Contents, day: i64, trusted_seconds: u64) -> Option<Contents> {
        let trusted_for = Duration::from_secs(trusted_seconds);
        let situation =
            Situation { names: &[NAME.into()], now: START + day * DAY, trusted_for, is_rotation_asked: false };
        contents.advance(&situation).unwrap().map(|(_, contents)| contents)
    }

    fn trusts(bundle: &Contents, served: &Contents, day: i64) -> bool {
        served.current.authority(&bundle.bundle, NAME, START + day * DAY).is_some()
    }

    #[test]
    fn a_renewal_never_serves_what_the_bundle_before_or_after_it_distrusts() {
        let first = step(&Contents::default(), 0, 0).unwrap();
        assert!(step(&first, 240, 100_000).is_none());
        let staged = step(&first, 245, 0).unwrap();
        assert!(staged.current == first.current);
        assert!(step(&staged, 245, 9).is_none());
        let promoted = step(&staged, 245, 10).unwrap();
        assert!(trusts(&staged, &promoted, 245) && trusts(&promoted, &first, 245) && !trusts(&first, &promoted, 245));
        assert!(step(&promoted, 245, 599).is_none());
        let pruned = step(&promoted, 245, 600).unwrap();
        assert!(trusts(&pruned, &promoted, 245) && !trusts(&pruned, &first, 245));
        assert!(step(&pruned, 245, 100_000).is_none());
    }

    #[test]
    fn a_replica_whose_clock_is_hours_behind_takes_what_another_made() {
        let behind = |contents: &Contents, day: i64| {
            let now = START + day * DAY - 2 * 60 * 60;
            let situation =
                Situation { names: &[NAME.into()], now, trusted_for: Duration::ZERO, is_rotation_asked: false };
            contents.advance(&situation).unwrap().map(|(done, _)| done)
        };
        let first = step(&Contents::default(), 0, 0).unwrap();
        let staged = step(&first, 300, 0).unwrap();
        let promoted = step(&staged, 300, 10).unwrap();
        assert_eq!([behind(&first, 0), behind(&staged, 300), behind(&promoted, 300)], [None; 3]);
    }

    #[test]
    fn a_staged_pair_is_promoted_at_once_when_the_current_one_expires() {
        let staged = step(&step(&Contents::default(), 0, 0).unwrap(), 300, 0).unwrap();
        assert!(step(&staged, 366, 0).unwrap().current == staged.next.unwrap());
    }

    #[test]
    fn what_no_client_would_accept_is_replaced() {
        let good = step(&Contents::default(), 0, 0).unwrap();
        let (bundle, current) = pki::issue(&["other.svc".into()], START, LIFETIME).unwrap();
        let wrong_key = Pair { key: current.key.clone(), ..good.current.clone() };
        for (broken, day) in [
            (good.clone(), 366),
            (Contents { bundle: bundle.clone(), ..good.clone() }, 1),
            (Contents { current: wrong_key, ..good.clone() }, 1),
            (Contents { bundle, current, next: None }, 1),
        ] {
            let mended = step(&broken, day, 0).unwrap();
            assert!(trusts(&mended, &mended, day));
        }
    }
}
