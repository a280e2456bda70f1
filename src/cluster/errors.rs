//! The client's errors, in words for a user.

use std::error::Error;

use rustls::CertificateError;

use crate::text::excerpt;

/// The HTTP status with which the API server refused.
pub fn status_code(error: &kube::Error) -> Option<u16> {
    if let kube::Error::Api(status) = error { Some(status.code) } else { None }
}

/// The cause of an error in one line, without the client's wrapping.
pub fn describe(error: &(dyn Error + 'static)) -> String {
    let chain = std::iter::successors(Some(error), |error| Error::source(*error));
    if let Some(explained) = chain.clone().find_map(explain_tls) {
        return explained.to_owned();
    }
    let status = chain.clone().find_map(|error| match error.downcast_ref() {
        Some(kube::Error::Api(status)) => Some(status.message.clone()),
        _ => None,
    });
    let cause = status.or_else(|| chain.last().map(ToString::to_string)).unwrap_or_default();
    excerpt(cause.trim(), 400)
}

/// The cause and the cure, for a certificate that kubectl takes and rustls does not.
fn explain_tls(error: &(dyn Error + 'static)) -> Option<&'static str> {
    let mut error = error;
    // An I/O error leaves what it wraps out of the chain of sources.
    while let Some(wrapped) = error.downcast_ref::<std::io::Error>().and_then(std::io::Error::get_ref) {
        error = wrapped;
    }
    let rustls::Error::InvalidCertificate(fault) = error.downcast_ref()? else { return None };
    let webpki_fault = match fault {
        CertificateError::Other(other) => other.0.downcast_ref::<webpki::Error>(),
        _ => None,
    };
    match (fault, webpki_fault) {
        (CertificateError::UnknownIssuer, _) => Some(
            "no CA in the kubeconfig signed the server's certificate. podmend cannot trust the server's own \
             certificate in place of its CA, as kubectl does; set certificate-authority to the CA that signed it",
        ),
        (_, Some(webpki::Error::CaUsedAsEndEntity)) => Some(
            "the server uses a CA's certificate as its own, which kubectl takes and podmend cannot; give it one that \
             this CA signed, or run `kubectl proxy` and use a kubeconfig with the server http://127.0.0.1:8001",
        ),
        (_, Some(webpki::Error::UnsupportedCertVersion)) => Some(
            "a certificate is X.509 version 1, as MicroK8s makes them for clients, and podmend reads only version 3; \
             use a kubeconfig user that has only a token (`kubectl create token ACCOUNT`), or \
             run `kubectl proxy` and use a kubeconfig with the \
             server http://127.0.0.1:8001",
        ),
        _ => None,
    }
}
