//! Makes and reads certificates.

use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use rcgen::{
    BasicConstraints, CertificateParams, CertifiedIssuer, DnType, ExtendedKeyUsagePurpose, IsCa, KeyPair,
    KeyUsagePurpose,
};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::sign::CertifiedKey;
use time::OffsetDateTime;

use super::error::Error;

pub const DAY: i64 = 24 * 60 * 60;
/// Clocks differ, among API servers too, and most often by a time zone.
const CLOCK_SKEW: i64 = DAY;

/// A serving certificate and its key, in PEM.
#[derive(Clone, Default, PartialEq)]
pub struct Pair {
    pub certificate: String,
    pub key: String,
}

/// Seconds since 1970.
pub fn now() -> i64 {
    OffsetDateTime::now_utc().unix_timestamp()
}

/// A new CA and the one pair that it ever signs. Its key is thrown away, so it cannot be stolen.
pub fn issue(names: &[String], now: i64, lifetime: i64) -> Result<(String, Pair), Error> {
    let at = |seconds: i64| OffsetDateTime::from_unix_timestamp(seconds).map_err(|error| Error(error.to_string()));
    let parameters = |names: &[String], common_name: String| -> Result<CertificateParams, Error> {
        let mut parameters = CertificateParams::new(names)?;
        (parameters.not_before, parameters.not_after) = (at(now - CLOCK_SKEW)?, at(now + lifetime)?);
        parameters.distinguished_name.push(DnType::CommonName, common_name);
        Ok(parameters)
    };
    let mut authority = parameters(&[], format!("podmend CA {now}"))?;
    authority.is_ca = IsCa::Ca(BasicConstraints::Constrained(0));
    authority.key_usages = vec![KeyUsagePurpose::KeyCertSign];
    let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate()?)?;
    let mut leaf = parameters(names, "podmend".to_owned())?;
    leaf.key_usages = vec![KeyUsagePurpose::DigitalSignature];
    leaf.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
    leaf.use_authority_key_identifier_extension = true;
    let key = KeyPair::generate()?;
    Ok((authority.pem(), Pair { certificate: leaf.signed_by(&key, &authority)?.pem(), key: key.serialize_pem() }))
}

impl Pair {
    pub fn signing_key(&self) -> Result<CertifiedKey, Error> {
        let key = PrivateKeyDer::from_pem_slice(self.key.as_bytes())
            .map_err(|_| Error("tls.key holds no PEM key".to_owned()))?;
        self.validity()?;
        CertifiedKey::from_der(certificates(&self.certificate), key, &rustls::crypto::aws_lc_rs::default_provider())
            .map_err(|error| Error(format!("tls.key does not go with tls.crt: {error}")))
    }

    pub fn validity(&self) -> Result<Range<i64>, Error> {
        certificates(&self.certificate)
            .first()
            .and_then(validity)
            .ok_or_else(|| Error("tls.crt holds no PEM certificate".to_owned()))
    }

    /// The first certificate of `bundle` by which a client would accept this pair for `name`.
    pub fn authority(&self, bundle: &str, name: &str, now: i64) -> Option<CertificateDer<'static>> {
        self.signing_key().ok()?;
        let chain = certificates(&self.certificate);
        let (leaf, intermediates) = chain.split_first()?;
        let leaf = rustls::server::ParsedCertificate::try_from(leaf).ok()?;
        rustls::client::verify_server_name(&leaf, &ServerName::try_from(name).ok()?).ok()?;
        let now = UnixTime::since_unix_epoch(std::time::Duration::from_secs(now.try_into().ok()?));
        let algorithms = rustls::crypto::aws_lc_rs::default_provider().signature_verification_algorithms.all;
        certificates(bundle).into_iter().find(|candidate| {
            let mut roots = rustls::RootCertStore::empty();
            roots.add(candidate.clone()).is_ok()
                && rustls::client::verify_server_cert_signed_by_trust_anchor(
                    &leaf,
                    &roots,
                    intermediates,
                    now,
                    algorithms,
                )
                .is_ok()
        })
    }
}

pub fn certificates(pem: &str) -> Vec<CertificateDer<'static>> {
    CertificateDer::pem_slice_iter(pem.as_bytes()).map_while(Result::ok).collect()
}

pub fn validity(certificate: &CertificateDer) -> Option<Range<i64>> {
    let (_, certificate) = x509_parser::parse_x509_certificate(certificate).ok()?;
    Some(certificate.validity().not_before.timestamp()..certificate.validity().not_after.timestamp())
}

pub fn to_pem(certificate: &CertificateDer) -> String {
    let lines: Vec<String> = certificate.chunks(48).map(|bytes| BASE64_STANDARD.encode(bytes)).collect();
    format!("-----BEGIN CERTIFICATE-----\n{}\n-----END CERTIFICATE-----\n", lines.join("\n"))
}
