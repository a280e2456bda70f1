"""Records what a real API server sends for the objects in objects/, into reviews/."""

import json
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from harness import BENCH, cluster, podmend, until

received: dict[str, bytes] = {}
called = threading.Event()


class Recorder(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        review = json.loads(body)
        request = review.pop("request")
        called.set()
        if not request["dryRun"]:
            received.setdefault(request["name"], body)
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        response = {"uid": request["uid"], "allowed": True}
        self.wfile.write(json.dumps({**review, "response": response}).encode())

    def log_message(self, format: str, *args: object) -> None:
        """Keeps the terminal quiet."""


def run() -> None:
    # podmend runs only to make a certificate.
    with podmend() as maker, cluster() as api, ThreadingHTTPServer(("127.0.0.1", 0), Recorder) as recorder:
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(maker.authority.with_name("tls.crt"), maker.authority.with_name("tls.key"))
        recorder.socket = tls.wrap_socket(recorder.socket, server_side=True)
        threading.Thread(target=recorder.serve_forever, daemon=True).start()
        api.register(recorder.server_port, maker.authority)
        until("a call", lambda: api.kubectl("create", "--dry-run=server", "-f", BENCH / "objects") and called.is_set())
        for path in sorted((BENCH / "objects").iterdir()):
            name = api.kubectl("create", "-f", path, "-ojsonpath={.metadata.name}")
            (BENCH / "reviews" / f"{path.stem}.json").write_bytes(received[name])
