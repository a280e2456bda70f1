//! A running `podmend serve`, and a client that calls it as the API server does.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{eventually, podmend};

pub struct Server {
    pub process: Child,
    pub address: SocketAddr,
    pub admin: SocketAddr,
    /// Its working folder, with `config.yaml` and `certs`.
    pub folder: TempDir,
    /// Holding this lock blocks the server's log pipe.
    pub lines: Arc<Mutex<Vec<Value>>>,
}

impl Server {
    /// With no cluster.
    pub fn start(config: &str, flags: &[&str]) -> Self {
        Self::spawn(podmend(), config, flags).ready()
    }

    pub fn spawn(mut command: Command, config: &str, flags: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("config.yaml"), config).unwrap();
        command
            .args(["serve", "--listen=127.0.0.1:0", "--admin-listen=127.0.0.1:0", "--config=config.yaml"])
            .args(flags);
        let mut process = command.current_dir(&folder).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let parse = |line: std::io::Result<String>| {
            line.map(|line| serde_json::from_str(&line).unwrap_or(Value::String(line))).ok()
        };
        let mut log = BufReader::new(process.stderr.take().unwrap()).lines().map_while(parse);
        let mut lines: Vec<Value> = Vec::new();
        while lines.last().is_none_or(|line| line["message"] != "listening") {
            lines.push(log.next().unwrap_or_else(|| panic!("podmend did not start: {lines:?}")));
        }
        let [address, admin] =
            ["listen", "admin"].map(|key| lines.last().unwrap()[key].as_str().unwrap().parse().unwrap());
        let lines = Arc::new(Mutex::new(lines));
        let sink = lines.clone();
        std::thread::spawn(move || log.for_each(|line| sink.lock().unwrap().push(line)));
        Self { process, address, admin, folder, lines }
    }

    pub fn ready(self) -> Self {
        eventually("/readyz", || self.get("/readyz").0 == 200);
        self
    }

    pub fn get(&self, path: &str) -> (u16, String) {
        Connection(BufReader::new(TcpStream::connect(self.admin).unwrap())).request("GET", path, b"").unwrap()
    }

    /// The sum of the series whose line starts with `prefix`. There must be one.
    #[track_caller]
    pub fn metric(&self, prefix: &str) -> f64 {
        self.metric_if_any(prefix).unwrap_or_else(|| panic!("no series starts with {prefix}"))
    }

    /// A counter with labels has no series until it first counts.
    pub fn metric_if_any(&self, prefix: &str) -> Option<f64> {
        let (_, text) = self.get("/metrics");
        let lines = text.lines().filter(|line| line.starts_with(prefix));
        lines.map(|line| line.rsplit(' ').next().unwrap().parse::<f64>().unwrap()).reduce(|sum, value| sum + value)
    }

    /// Waits for a log line whose JSON holds every text.
    #[track_caller]
    pub fn logged(&self, texts: &[&str]) -> Value {
        let find = || {
            self.lines
                .lock()
                .unwrap()
                .iter()
                .find(|line| texts.iter().all(|text| line.to_string().contains(text)))
                .cloned()
        };
        eventually(&format!("a log line with {texts:?}"), || find().is_some());
        find().unwrap()
    }

    pub fn connect(&self) -> Tls {
        self.connect_trusting(&std::fs::read(self.folder.path().join("certs/ca.crt")).unwrap())
    }

    pub fn connect_trusting(&self, bundle: &[u8]) -> Tls {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(CertificateDer::pem_slice_iter(bundle).map(Result::unwrap));
        let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
        let config = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions().unwrap();
        let config = config.with_root_certificates(roots).with_no_client_auth();
        let socket = TcpStream::connect(self.address).unwrap();
        socket.set_nodelay(true).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(90))).unwrap();
        let client = ClientConnection::new(Arc::new(config), "localhost".try_into().unwrap()).unwrap();
        Connection(BufReader::new(StreamOwned::new(client, socket)))
    }

    /// The `response` of the answer.
    #[track_caller]
    pub fn review(&self, route: &str, review: &Value) -> Value {
        self.connect().review(route, review)
    }

    pub fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    /// Replaces the configuration in one step, as the kubelet does.
    pub fn reconfigure(&self, config: &str) {
        let folder: &Path = self.folder.path();
        std::fs::write(folder.join("new.yaml"), config).unwrap();
        std::fs::rename(folder.join("new.yaml"), folder.join("config.yaml")).unwrap();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub type Tls = Connection<StreamOwned<ClientConnection, TcpStream>>;

/// One HTTP/1.1 keep-alive connection. Tests need to see when it closes, which a pooling client hides.
pub struct Connection<S>(pub BufReader<S>);

impl<S: Read + Write> Connection<S> {
    pub fn send(&mut self, bytes: &[u8]) -> std::io::Result<()> {
        self.0.get_mut().write_all(bytes)?;
        self.0.get_mut().flush()
    }

    pub fn request(&mut self, method: &str, path: &str, body: &[u8]) -> std::io::Result<(u16, String)> {
        let head = format!("{method} {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n", body.len());
        self.send(&[head.as_bytes(), body].concat())?;
        self.receive()
    }

    pub fn receive(&mut self) -> std::io::Result<(u16, String)> {
        let head = (&mut self.0).lines().take_while(|line| !line.as_ref().is_ok_and(String::is_empty));
        let head = head.collect::<Result<Vec<_>, _>>()?;
        let status = head
            .first()
            .and_then(|line| line.split(' ').nth(1)?.parse().ok())
            .ok_or(std::io::ErrorKind::UnexpectedEof)?;
        let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok()).unwrap_or(0);
        let mut body = vec![0; length];
        self.0.read_exact(&mut body)?;
        Ok((status, String::from_utf8(body).unwrap()))
    }

    #[track_caller]
    pub fn review(&mut self, route: &str, review: &Value) -> Value {
        let (status, body) = self.request("POST", &format!("/{route}"), review.to_string().as_bytes()).unwrap();
        assert_eq!(status, 200, "{body}");
        let answer: Value = serde_json::from_str(&body).unwrap();
        assert_eq!((&answer["apiVersion"], &answer["kind"]), (&review["apiVersion"], &review["kind"]));
        assert_eq!(answer["response"]["uid"], review["request"]["uid"]);
        answer["response"].clone()
    }
}

/// The JSON Patch of a response; empty if it has none.
pub fn patch_of(response: &Value) -> Value {
    let Some(patch) = response["patch"].as_str() else { return json!([]) };
    serde_json::from_slice(&BASE64_STANDARD.decode(patch).unwrap()).unwrap()
}

/// The review of a create.
pub fn review_of(object: &Value) -> Value {
    let api_version = object["apiVersion"].as_str().unwrap();
    let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
    json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": {
        "uid": "7e1c9a40-52d6-4b8f-9c33-0a6d1f4e8b27",
        "kind": {"group": group, "version": version, "kind": object["kind"]},
        "operation": "CREATE",
        "namespace": object["metadata"]["namespace"],
        "object": object,
    }})
}
