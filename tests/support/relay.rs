//! A TCP relay on loopback in front of the real API server, to break connections as networks do.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use super::cluster::Cluster;

pub struct Relay {
    /// The administrator's, by way of the relay.
    pub kubeconfig: PathBuf,
    is_silent: Arc<AtomicBool>,
    clients: Arc<Mutex<Vec<TcpStream>>>,
}

impl Relay {
    pub fn start(cluster: &Cluster) -> Self {
        let direct = std::fs::read_to_string(cluster.kubeconfig("admin")).unwrap();
        let target = direct.split("https://").nth(1).unwrap().lines().next().unwrap().to_owned();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let kubeconfig = cluster.kubeconfig("relayed");
        std::fs::write(&kubeconfig, direct.replace(&target, &listener.local_addr().unwrap().to_string())).unwrap();
        let relay = Self { kubeconfig, is_silent: Arc::default(), clients: Arc::default() };
        let (is_silent, clients) = (relay.is_silent.clone(), relay.clients.clone());
        std::thread::spawn(move || {
            for client in listener.incoming().map_while(Result::ok) {
                let Ok(server) = TcpStream::connect(&target) else { return };
                clients.lock().unwrap().push(client.try_clone().unwrap());
                for (from, to) in [(client.try_clone().unwrap(), server.try_clone().unwrap()), (server, client)] {
                    let is_silent = is_silent.clone();
                    std::thread::spawn(move || pass(from, to, &is_silent));
                }
            }
        });
        relay
    }

    /// A connection that carries anything while it is silent stays open, and never carries anything again.
    pub fn set_silent(&self, is_silent: bool) {
        self.is_silent.store(is_silent, SeqCst);
    }

    pub fn close_connections(&self) {
        self.clients.lock().unwrap().drain(..).for_each(|client| drop(client.shutdown(Shutdown::Both)));
    }
}

fn pass(mut from: TcpStream, mut to: TcpStream, is_silent: &AtomicBool) {
    let mut buffer = [0; 16384];
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        if is_silent.load(SeqCst) || to.write_all(&buffer[..length]).is_err() {
            return;
        }
    }
}
