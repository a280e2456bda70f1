use std::io::ErrorKind::{BrokenPipe, ConnectionReset};
use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::support::check::results;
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

/// It hides /projects, and each of its volumes needs a repair.
fn with_volumes(count: usize) -> Value {
    let mut object = example("workspace-hides-projects");
    object["spec"]["template"]["attributes"]["pod-overrides"]["spec"]["volumes"] =
        (0..count).map(|index| json!({"name": format!("v{index}"), "secret": {"secretName": "s"}})).collect();
    object
}

#[test]
fn many_of_the_largest_legal_reviews_at_once_are_judged_or_told_to_wait() {
    let (server, body) = (capped_server(), largest_legal_review().to_string());
    let mut healthy = server.connect();
    let answers: Vec<_> = std::thread::scope(|scope| {
        let send = |_| scope.spawn(|| server.connect().request("POST", "/validate?timeout=30s", body.as_bytes()));
        let clients: Vec<_> = (0..48).map(send).collect();
        assert_eq!(healthy.review("validate", &small_review())["allowed"], false);
        clients.into_iter().map(|client| client.join().unwrap()).collect()
    });
    let mut turned_away = 0;
    for answer in &answers {
        match answer {
            Ok((200, answer)) => assert!(answer.contains("/projects"), "{answer}"),
            Ok((status, answer)) => assert_eq!(*status, 503, "{answer}"),
            // The server answers before it has read the body, so the client may fail while it still sends.
            Err(error) => assert!(matches!(error.kind(), BrokenPipe | ConnectionReset), "{error}"),
        }
        turned_away += usize::from(!matches!(answer, Ok((200, _))));
    }
    assert!(turned_away < answers.len());
    let counted = server.metric_if_any("podmend_rejected_requests_total{reason=\"busy\"}");
    assert_eq!(counted, (turned_away > 0).then_some(turned_away as f64), "a connection was lost for another reason");
    assert_eq!(healthy.review("validate", &small_review())["allowed"], false);
}

#[test]
fn a_review_that_is_too_much_work_is_allowed_with_a_warning_and_check_judges_it() {
    let server = capped_server();
    let mut long = example("workspace-hides-projects");
    long["spec"]["template"]["commands"] = vec![0; 100_001].into();
    for (object, query, cause) in [
        (with_volumes(3000), "?timeout=30s", "its overrides have more than 10000 values"),
        (long, "?timeout=30s", "its spec has more than 100000 values"),
        (example("workspace-hides-projects"), "?timeout=0s", "its time ran out"),
    ] {
        for route in ["mutate", "validate"] {
            let response = server.review(&format!("{route}{query}"), &review_of(&object));
            assert_eq!((&response["allowed"], response.get("patch")), (&json!(true), None));
            assert!(response["warnings"][0].as_str().unwrap().contains(cause), "{response}");
        }
        assert_eq!(results("", &[object])[0]["allowed"], false);
    }
    let counted = "podmend_reviews_total{route=\"validate\",kind=\"DevWorkspace\",outcome=\"over_budget\"}";
    assert_eq!(server.metric(counted), 2.0);
}

#[test]
fn ordinary_reviews_overtake_a_queue_of_costly_ones_that_are_not_large() {
    const COSTLY: usize = 8;
    let (server, body) = (capped_server(), review_of(&with_volumes(2400)).to_string());
    assert!(body.len() < 256 << 10);
    let mut ordinary = server.connect();
    let request = format!("POST /mutate?timeout=30s HTTP/1.1\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    let mut costly = [(); COSTLY].map(|()| server.connect());
    costly.iter_mut().for_each(|connection| connection.send(request.as_bytes()).unwrap());
    for _ in 0..COSTLY {
        assert_eq!(ordinary.review("validate", &small_review())["allowed"], false);
    }
    let costly_answers = || server.metric_if_any("podmend_reviews_total{route=\"mutate\"");
    assert!(costly_answers().is_none_or(|count| count < COSTLY as f64), "they waited for all the costly ones");
    assert!(costly.iter_mut().all(|connection| connection.receive().unwrap().1.contains("JSONPatch")));
    assert_eq!(costly_answers(), Some(COSTLY as f64));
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
        let (status, answer) = server
            .connect()
            .request("POST", "/validate?timeout=30s", review.replace("\"HOLE\"", &filling).as_bytes())
            .unwrap();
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
    let (mut connection, review) = (server.connect(), review_of(&with_volumes(100)));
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

#[test]
fn a_long_text_that_a_prediction_would_repeat_costs_no_memory() {
    let (server, long) = (capped_server(), "x".repeat(MIB));
    let overridden = |index: usize| json!({"name": format!("c{index}"), "attributes": {"container-overrides": {}}});
    let keys: Value = (0..2000).map(|index| (format!("k{index}"), 0)).collect();
    let mut object = with(example("workspace-hides-projects"), "spec: {contributions: [{name: editor, uri: e.yaml}]}");
    object["spec"]["contributions"][0]["components"] =
        json!([{"name": "editor", "container": {"sourceMapping": long}}]);
    let template = &mut object["spec"]["template"];
    template["parent"] = json!({"uri": "p.yaml", "components": (0..1500).map(overridden).collect::<Value>()});
    template["projects"] = json!([{"name": "shop", "clonePath": long}]);
    template["attributes"]["pod-overrides"]["spec"] =
        json!({"volumes": [{"name": "a", "persistentVolumeClaim": {"claimName": "a"}}], long.clone(): keys});
    assert_eq!(server.review("validate?timeout=30s", &review_of(&object))["allowed"], false);
}
