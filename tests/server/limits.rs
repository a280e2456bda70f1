use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::support::objects::{with, workspace};
use crate::support::server::{Server, review_of};
use crate::support::{capped, eventually, example};

const MIB: usize = 1 << 20;

/// Its data may take 256 MiB, half of what the chart allows, and it may open 256 files.
fn capped_server() -> Server {
    Server::spawn(capped("ulimit -d 262144 -n 256"), "", &[]).ready()
}

fn small_review() -> Value {
    review_of(&example("runner-hides-home"))
}

/// An update whose two objects are 3 MiB each, and whose new one hides /projects.
fn largest_legal_review() -> Value {
    let command = |index: usize| json!({"id": format!("c{index}"), "exec": {"component": "tools", "commandLine": "x".repeat(140)}});
    let commands: Value = (0..15_000).map(command).collect();
    let [mut old, mut new] = [workspace("{}"), example("workspace-hides-projects")];
    old["spec"]["template"]["commands"] = commands.clone();
    new["spec"]["template"]["commands"] = commands;
    let mut review = with(review_of(&new), "request: {operation: UPDATE}");
    review["request"]["oldObject"] = old;
    assert!((5 * MIB + MIB / 2..6 * MIB + MIB / 2).contains(&review.to_string().len()));
    review
}

#[test]
fn many_of_the_largest_legal_reviews_at_once_are_judged_or_told_to_wait() {
    let (server, body) = (capped_server(), largest_legal_review().to_string());
    let mut healthy = server.connect();
    let answers: Vec<_> = std::thread::scope(|scope| {
        let send = |_| scope.spawn(|| server.connect().request("POST", "/validate", body.as_bytes()));
        let clients: Vec<_> = (0..48).map(send).collect();
        assert_eq!(healthy.review("validate", &small_review())["allowed"], false);
        clients.into_iter().filter_map(|client| client.join().unwrap().ok()).collect()
    });
    assert!(answers.iter().all(|(status, answer)| *status == 503 || answer.contains("/projects")));
    assert!(answers.iter().any(|(status, _)| *status == 200));
    assert_eq!(healthy.review("validate", &small_review())["allowed"], false);
}

#[test]
fn a_body_past_the_limit_is_refused_before_it_is_read() {
    let server = capped_server();
    let mut connection = server.connect();
    connection.send(b"POST /mutate HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n{").unwrap();
    assert_eq!(connection.receive().unwrap(), (413, "the body is larger than 8 MiB\n".to_owned()));

    let mut chunked = server.connect();
    chunked.send(b"POST /mutate HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n").unwrap();
    let chunk = format!("{MIB:x}\r\n{}\r\n", " ".repeat(MIB));
    assert!((0..300).any(|_| chunked.send(chunk.as_bytes()).is_err()));
    assert_eq!(server.metric("podmend_rejected_requests_total{reason=\"too_large\"}"), 2.0);
}

#[test]
fn an_object_too_deep_or_too_dense_is_allowed_unchecked() {
    let server = capped_server();
    let review = review_of(&workspace("attributes: {pod-overrides: HOLE}")).to_string();
    for (filling, cause) in [
        ("[".repeat(MIB) + &"]".repeat(MIB), "more than"),
        ("[".repeat(1000) + &"]".repeat(1000), "levels deep"),
        (format!("[{}0]", "0,".repeat(3 * MIB)), "more than"),
    ] {
        let (status, answer) =
            server.connect().request("POST", "/validate", review.replace("\"HOLE\"", &filling).as_bytes()).unwrap();
        assert!(status == 200 && answer.contains("\"allowed\":true") && answer.contains(cause), "{answer}");
    }
}

#[test]
fn idle_and_broken_clients_neither_lock_out_nor_close_a_healthy_one() {
    let server = capped_server();
    let mut healthy = server.connect();
    healthy.review("validate", &small_review());
    let misbehave = |index: usize| {
        let mut socket = TcpStream::connect(server.address).unwrap();
        // Silence, half a ClientHello, or plain HTTP.
        let _ = socket.write_all([&b""[..], b"\x16\x03\x01\x02\x00\x01", b"GET / HTTP/1.1\r\n\r\n"][index % 3]);
        socket
    };
    let crowd: Vec<TcpStream> = (0..600).map(misbehave).collect();
    assert_eq!(server.review("validate", &small_review())["allowed"], false);
    assert_eq!(healthy.review("validate", &small_review())["allowed"], false);
    assert_eq!(server.get("/healthz").0, 200);

    let mut slow_head = server.connect();
    slow_head.send(b"POST /mutate HTTP/1.1\r\nHost: l").unwrap();
    let mut slow_body = server.connect();
    slow_body.review("validate", &small_review());
    slow_body.send(b"POST /mutate HTTP/1.1\r\nContent-Length: 100\r\n\r\n{").unwrap();
    for mut slow in [slow_head, slow_body] {
        let closed = slow.0.read(&mut [0]).map_err(|error| error.kind());
        assert!(matches!(closed, Ok(0) | Err(std::io::ErrorKind::UnexpectedEof)), "{closed:?}");
    }
    eventually("the crowd to be closed", || server.metric("podmend_connections") == 1.0);
    // It has been idle for longer than the slow ones were given.
    assert_eq!(healthy.review("validate", &small_review())["allowed"], false);
    drop(crowd);
}

#[test]
fn a_blocked_log_pipe_costs_lines_and_no_review() {
    let server = Server::start("", &[]);
    let mut object = workspace("attributes: {pod-overrides: {spec: {}}}");
    object["spec"]["template"]["attributes"]["pod-overrides"]["spec"]["volumes"] =
        (0..100).map(|index| json!({"name": format!("v{index}"), "secret": {"secretName": "s"}})).collect();
    let (mut connection, review) = (server.connect(), review_of(&object));
    let blocked = server.lines.lock().unwrap();
    for _ in 0..200 {
        assert_eq!(connection.review("mutate", &review)["patchType"], "JSONPatch");
    }
    let dropped = server.metric("podmend_log_lines_dropped_total");
    assert!(dropped > 0.0);
    drop(blocked);
    let written = || server.lines.lock().unwrap().iter().filter(|line| line["message"] == "decision").count();
    eventually("every line to be written or counted", || written() as f64 + dropped == 200.0);
}

#[test]
fn clients_that_go_idle_after_a_good_request_lock_nobody_out() {
    let server = capped_server();
    let connect = |_| {
        let mut connection = server.connect();
        connection.review("mutate", &small_review());
        connection
    };
    // More than it has file descriptors for.
    let mut crowd: Vec<_> = (0..300).map(connect).collect();
    assert_eq!(crowd[0].review("validate", &small_review())["allowed"], false);
}

#[test]
fn stalled_uploads_give_way_to_a_large_review() {
    let server = capped_server();
    let stall = |_| {
        let mut connection = server.connect();
        let head = format!("POST /mutate HTTP/1.1\r\nContent-Length: {}\r\n\r\n", 8 * MIB);
        connection.send(format!("{head}{}", " ".repeat(8 * MIB - 1)).as_bytes()).unwrap();
        connection
    };
    let _stalled = [0, 1].map(stall);
    let mut review = small_review();
    review["request"]["object"]["metadata"]["annotations"] = json!({"padding": "x".repeat(MIB)});
    assert_eq!(server.review("validate", &review)["allowed"], false);
}
