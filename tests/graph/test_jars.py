"""The server's download, against a repository on loopback."""

import hashlib
import http.server
import logging
import os
import socket
import threading
import traceback

import pytest

from lncgraph.errors import ServerError
from lncgraph.graph.jars import jar_folder, verified_jars

JAR = b"the bytes of a jar" * 1000


@pytest.fixture
def answers(tmp_path, monkeypatch):
    """The bodies that the repository will send for the jar, in turn. Each claims the true length."""
    bodies = []

    class Repository(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            if not (bodies and self.path == "/org/demo/part/1.0/part-1.0.jar"):
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Length", str(len(JAR)))
            self.end_headers()
            return self.wfile.write(bodies.pop(0))

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Repository) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("LNCGRAPH_MAVEN_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("LNCGRAPH_SERVER_CACHE", str(tmp_path / "cache"))
        yield bodies
        server.shutdown()


@pytest.fixture
def listing(tmp_path):
    (tmp_path / "demo.sha256").write_text(f"{hashlib.sha256(JAR).hexdigest()}  org.demo:part:1.0\n")
    return tmp_path / "demo.sha256"


def test_an_interrupted_or_corrupted_download_is_tried_again(answers, listing):
    answers += [JAR[:100], JAR[::-1], JAR]
    assert [jar.read_bytes() for jar in verified_jars(listing)] == [JAR]
    assert [jar.read_bytes() for jar in verified_jars(listing)] == [JAR]  # with nothing left to fetch


def test_a_jar_damaged_on_disk_is_replaced(answers, listing):
    answers += [JAR, JAR]
    verified_jars(listing)[0].write_bytes(b"damaged")
    assert verified_jars(listing)[0].read_bytes() == JAR


def test_a_failing_mirror_is_named_without_its_password(answers, listing, monkeypatch, caplog):
    caplog.set_level(logging.INFO)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        causes = {
            os.environ["LNCGRAPH_MAVEN_MIRROR"]: "broke off",
            os.environ["LNCGRAPH_MAVEN_MIRROR"] + "/elsewhere": "lacks it",
            f"http://127.0.0.1:{unused.getsockname()[1]}": "cannot be reached",
            "http://127.0.0.1:port": "address cannot be used",
        }
        answers += [JAR[:100]] * 3
        for mirror, cause in causes.items():
            monkeypatch.setenv("LNCGRAPH_MAVEN_MIRROR", mirror.replace("://", "://me:s3cret-word@"))
            with pytest.raises(ServerError, match=cause) as failure:
                verified_jars(listing)
            assert (
                "s3cret-word" not in "".join(traceback.format_exception(failure.value, limit=0)) + caplog.text
            )


def test_what_a_killed_download_left_is_not_used(answers, listing):
    answers += [JAR]
    left = jar_folder(listing) / f"{listing.read_text()[:12]}.partial" / "org/demo/part/1.0/part-1.0.jar"
    left.parent.mkdir(parents=True)
    left.write_bytes(JAR[:100])
    assert [jar.read_bytes() for jar in verified_jars(listing)] == [JAR]
    assert not left.exists()


def test_a_jar_with_the_wrong_checksum_is_never_kept(answers, listing, tmp_path):
    answers += [JAR[::-1]] * 3
    with pytest.raises(ServerError, match=r"org\.demo:part:1\.0.*checksum is wrong"):
        verified_jars(listing)
    assert not list(tmp_path.rglob("*.jar"))
