use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use crate::support::server::{Server, review_of};
use crate::support::{eventually, example, podmend, run};

fn is_refused(server: &Server) -> bool {
    server.review("validate", &review_of(&example("runner-hides-home")))["allowed"] == false
}

#[test]
fn the_first_start_makes_a_private_key_and_prints_a_curl_command_that_works() {
    let server = Server::start("", &[]);
    assert_eq!(fs::metadata(server.folder.path().join("certs/tls.key")).unwrap().permissions().mode() & 0o777, 0o600);
    let command = server.logged(&["try it with curl"])["command"].as_str().unwrap().to_owned();
    let mut shell = Command::new("sh");
    let answer = run(shell.args(["-c", &command]).env("no_proxy", "*").current_dir(&server.folder), "").ok().json();
    assert_eq!(answer["response"]["patchType"], "JSONPatch");
    assert_eq!(server.get("/healthz").0, 200);
}

#[test]
fn what_stops_start_up_is_named_and_nothing_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bad.yaml"), "mode: audit\nrule: {}\n").unwrap();
    fs::create_dir(folder.path().join("half")).unwrap();
    fs::write(folder.path().join("half/tls.crt"), "mine").unwrap();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let taken = format!("--listen={}", taken.local_addr().unwrap());
    for (flags, cause) in [
        (&["--config=bad.yaml"][..], "bad.yaml:2: unknown field `rule`"),
        (&["--config=none.yaml"], "none.yaml: No such file"),
        (&["--facts=bad.yaml"], "bad.yaml:1: document 1"),
        (&["--cert-dir=half", "--listen=127.0.0.1:0"], "half/tls.key: No such file"),
        (&["--cert-secret=s", "--service=s", "--listen=127.0.0.1:0"], "--cert-secret needs a cluster"),
        (&[&taken], "choose another with --listen"),
    ] {
        let run = run(podmend().current_dir(&folder).args(["serve", "--admin-listen=127.0.0.1:0"]).args(flags), "");
        assert!(run.code == 2 && run.stderr.contains(cause), "{flags:?}: {run:?}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("half/tls.crt")).unwrap(), "mine");
}

#[test]
fn the_configuration_reloads_and_a_bad_edit_keeps_the_last_good_one() {
    let server = Server::start("", &[]);
    assert!(is_refused(&server));
    server.reconfigure("mode: audit");
    eventually("audit mode", || !is_refused(&server));
    server.reconfigure("mode: enforce\nrules: {no-such-rule: deny}");
    server.logged(&["config.yaml:2", "last good configuration"]);
    assert!(!is_refused(&server) && server.metric("podmend_config_healthy") == 0.0);
    server.reconfigure("mode: enforce");
    eventually("enforce mode", || is_refused(&server) && server.metric("podmend_config_healthy") == 1.0);
}

/// The kubelet points `..data` at a new folder, and each file is a link through it.
fn swap(volume: &Path, target: &Path) {
    symlink(target, volume.join("..data_tmp")).unwrap();
    fs::rename(volume.join("..data_tmp"), volume.join("..data")).unwrap();
}

#[test]
fn certificates_reload_on_a_symlink_swap_and_the_last_good_pair_is_kept() {
    let makers = [Server::start("", &[]), Server::start("", &[])];
    let [first, second] = makers.each_ref().map(|maker| maker.folder.path().join("certs"));
    let (volume, mismatched) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::copy(first.join("tls.crt"), mismatched.path().join("tls.crt")).unwrap();
    fs::copy(second.join("tls.key"), mismatched.path().join("tls.key")).unwrap();
    swap(volume.path(), &first);
    for name in ["tls.crt", "tls.key"] {
        symlink(format!("..data/{name}"), volume.path().join(name)).unwrap();
    }
    let server = Server::start("", &["--cert-dir", volume.path().to_str().unwrap()]);
    let connect = |folder: &Path| server.connect_trusting(&fs::read(folder.join("ca.crt")).unwrap());
    let serves = |folder: &Path| connect(folder).request("GET", "/", b"").is_ok();
    let mut old_connection = connect(&first);
    old_connection.request("GET", "/", b"").unwrap();
    assert!(!serves(&second));

    swap(volume.path(), &second);
    eventually("the second pair", || serves(&second));
    old_connection.request("GET", "/", b"").unwrap();
    swap(volume.path(), mismatched.path());
    server.logged(&["tls.key does not go with tls.crt", "last good certificate"]);
    assert!(serves(&second) && server.metric("podmend_certificate_healthy") == 0.0);
    assert!(server.metric("podmend_certificate_expiry_timestamp_seconds") > 0.0);
}

#[test]
fn a_pair_that_is_not_valid_yet_replaces_no_good_one_and_shows_in_the_gauge() {
    let server = Server::start("", &[]);
    let (key, mut parameters) = (rcgen::KeyPair::generate().unwrap(), rcgen::CertificateParams::default());
    parameters.not_before = time::OffsetDateTime::now_utc() + time::Duration::hours(2);
    let certs = server.folder.path().join("certs");
    fs::write(certs.join("tls.crt"), parameters.self_signed(&key).unwrap().pem()).unwrap();
    fs::write(certs.join("tls.key"), key.serialize_pem()).unwrap();
    server.logged(&["tls.crt is not valid until", "last good certificate"]);
    assert!(is_refused(&server) && server.metric("podmend_certificate_healthy") == 0.0);

    let restarted = Server::start("", &["--cert-dir", certs.to_str().unwrap()]);
    restarted.logged(&["tls.crt is not valid until", "no client accepts it"]);
    assert_eq!(restarted.metric("podmend_certificate_healthy"), 0.0);
}

#[test]
fn after_sigterm_it_is_unready_but_serves_and_then_finishes_what_it_began() {
    let mut server = Server::start("", &["--shutdown-delay=4"]);
    let review = review_of(&example("runner-hides-home")).to_string();
    let (begun, rest) = review.split_at(100);
    let mut slow = server.connect();
    slow.send(format!("POST /validate HTTP/1.1\r\nContent-Length: {}\r\n\r\n{begun}", review.len()).as_bytes())
        .unwrap();
    server.signal("TERM");
    eventually("/readyz to fail", || server.get("/readyz").0 == 503);
    assert!(is_refused(&server));
    eventually("the port to close", || std::net::TcpStream::connect(server.address).is_err());
    slow.send(rest.as_bytes()).unwrap();
    assert_eq!(slow.receive().unwrap().0, 200);
    assert!(server.process.wait().unwrap().success());
}
