"""Downloads, against a server on loopback."""

import gzip
import hashlib
import os
import socket
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from lncgraph.errors import InputError
from lncgraph.loaders import download, limits, transfer
from lncgraph.loaders.download import fetch
from lncgraph.loaders.records import SourceSpec

OLD, NEW = b"FAKE1\tFAKE2\n", b"FAKE1\tFAKE3\n"


class Publisher(BaseHTTPRequestHandler):
    """Gives its queued answers, each (status, body, headers), in turn, and then the last one again."""

    def do_GET(self):
        answers = self.server.answers
        status, body, headers = answers.pop(0) if len(answers) > 1 else answers[0]
        self.server.requests += 1
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Publisher) as server:
        server.answers, server.requests, server.waits = [ok(OLD)], 0, []
        server.spec = SourceSpec("ppi", "Net", url=f"http://127.0.0.1:{server.server_port}/net.tsv?x=1")
        monkeypatch.setattr(transfer, "sleep", server.waits.append)
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield server
        server.shutdown()
        thread.join()


def ok(body, **headers):
    return 200, body, {name.replace("_", "-"): value for name, value in headers.items()}


def test_only_refresh_renews_the_cache(server, tmp_path):
    server.answers = [ok(OLD), ok(NEW)]
    first = fetch(server.spec, tmp_path)
    assert first == replace(server.spec, path=first.path) == fetch(server.spec, tmp_path)
    assert (first.path.read_bytes(), server.requests) == (OLD, 1)
    assert fetch(server.spec, tmp_path, refresh=True).path.read_bytes() == NEW


FAILURES = {
    "404 Not Found": (404, b"", {}),
    "503 Service Unavailable, at the last of 3": (503, b"", {}),
    "429 Too Many Requests, at the last of 6": (429, b"", {}),
    "asks to wait 7200 s": (429, b"", {"Retry-After": "7200"}),
    "web page": ok(b"<html><body>We have moved</body></html>"),
    "is empty": ok(b""),
    "broke off": ok(NEW, Content_Length=999),
    "truncated": ok(gzip.compress(NEW)[:-4]),
    "past the limit": ok(NEW, Content_Length=limits.DOWNLOAD_BYTES + 1),
    "can be followed": (302, b"", {"Location": "/net.tsv"}),
}


@pytest.mark.parametrize("cause", FAILURES)
def test_a_failure_names_the_source_and_the_way_out_and_leaves_the_cache_alone(server, tmp_path, cause):
    server.answers = [FAILURES[cause]]
    with pytest.raises(InputError, match=rf'^Net could not .*net.tsv\?x=1 .*{cause}.*path = "FILE"'):
        fetch(server.spec, tmp_path)
    assert not list(tmp_path.iterdir())
    server.answers = [ok(OLD), FAILURES[cause]]
    path = fetch(server.spec, tmp_path).path
    with pytest.raises(InputError, match="earlier download is kept"):
        fetch(server.spec, tmp_path, refresh=True)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], OLD)


def test_a_sentence_under_a_normal_header_is_no_data(server, tmp_path):
    server.answers = [ok(b"#please cite:\nmiRNAname\tgeneName\tclipExpNum\nThat parameter is not set!\n")]
    with pytest.raises(InputError, match="That parameter is not set"):
        fetch(replace(server.spec, kind="mirna-targets"), tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_large_file_is_checked_for_its_end(server, tmp_path, monkeypatch):
    monkeypatch.setattr(download, "_READ_IN_FULL_BELOW", 0)
    content = gzip.compress(OLD * 50_000)
    server.answers = [ok(content[:-4]), ok(content)]
    with pytest.raises(InputError, match="truncated"):
        fetch(server.spec, tmp_path)
    assert fetch(server.spec, tmp_path).path.read_bytes() == content


def test_retries_wait_as_long_as_the_server_asks(server, tmp_path):
    server.answers = [ok(OLD, Content_Length=99), (429, b"", {"Retry-After": "42"}), (429, b"", {}), ok(NEW)]
    assert fetch(server.spec, tmp_path).path.read_bytes() == NEW
    assert server.waits == [1, 42, 30]


def test_a_server_that_is_down_is_reported(server, tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="could not be reached"):
            fetch(replace(server.spec, url=f"http://127.0.0.1:{silent.getsockname()[1]}/x"), tmp_path)


def test_the_checksum_holds_for_downloads_the_cache_and_local_files(server, tmp_path):
    right, wrong = (
        replace(server.spec, sha256=hashlib.sha256(data).hexdigest().upper()) for data in (OLD, NEW)
    )
    with pytest.raises(InputError, match="has the sha256"):
        fetch(wrong, tmp_path)
    assert not list(tmp_path.iterdir())
    path = fetch(right, tmp_path).path
    with pytest.raises(InputError, match="--refresh"):
        fetch(wrong, tmp_path)
    with pytest.raises(InputError, match="has the sha256"):
        fetch(replace(wrong, path=path), tmp_path)


def test_a_gz_file_keeps_its_bytes_when_the_server_calls_them_an_encoding(server, tmp_path):
    packed = gzip.compress(OLD)
    server.answers = [ok(packed, Content_Encoding="gzip")]
    assert fetch(server.spec, tmp_path).path.read_bytes() == OLD
    named = replace(server.spec, url=server.spec.url.replace(".tsv", ".tsv.gz"))
    assert fetch(named, tmp_path).path.read_bytes() == packed


def test_a_path_wins_over_the_url(server, tmp_path):
    spec = replace(server.spec, path=tmp_path / "mine.tsv")
    with pytest.raises(InputError, match=r"Net: .*mine.tsv does not exist"):
        fetch(spec, tmp_path)
    spec.path.write_bytes(NEW)
    assert (fetch(spec, tmp_path, refresh=True), server.requests) == (spec, 0)


def test_an_atlas_and_its_samples_are_renewed_together_or_not_at_all(server, tmp_path):
    spec = replace(server.spec, kind="expression", samples_url=server.spec.url + "&samples")
    matrix = b"gene,s1,s2\nFAKE1,1,2\n"
    server.answers = [ok(matrix), ok(b"s1,liver\ns2,lung\n"), ok(matrix + b"FAKE2,3,4\n"), (404, b"", {})]
    local = fetch(spec, tmp_path)
    with pytest.raises(InputError, match='samples = "FILE"'):
        fetch(spec, tmp_path, refresh=True)
    assert (local.path.read_bytes(), local.samples.read_bytes()) == (matrix, b"s1,liver\ns2,lung\n")


def test_what_a_killed_download_left_is_cleared_once_it_is_old(server, tmp_path):
    for name in ("partial-old", "partial-running"):
        (tmp_path / name).mkdir()
    os.utime(tmp_path / "partial-old", (0, 0))
    fetch(server.spec, tmp_path)
    assert [path.name for path in tmp_path.glob("partial-*")] == ["partial-running"]
