import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from commands import cli
from urieldb import UrielError
from urieldb.transfer.fetch import fetch
from urieldb.transfer.published import PublishedFile

CONTENT = b"target,source,score\neng,deu,1\n"
FILE = PublishedFile("task.csv", len(CONTENT), hashlib.sha256(CONTENT).hexdigest(), "owner/repo/commit")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(max(len(CONTENT), len(self.server.body))))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.status, server.body, server.asked = 200, CONTENT, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_a_file_is_downloaded_once_and_again_if_damaged(server, tmp_path):
    folder, lines = tmp_path / "new" / "folder", []
    for _ in range(2):
        fetch(folder, lines.append, server.url, [FILE])
    assert server.asked == ["/owner/repo/commit/task.csv"]

    (folder / "task.csv").write_bytes(CONTENT.upper())
    fetch(folder, lines.append, server.url, [FILE])
    assert "not the published file" in lines[-1]
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {"task.csv": CONTENT}


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (200, CONTENT[:9], "cut short.* 9 of 30 bytes"),
        (200, CONTENT.upper(), "SHA-256"),
        (200, CONTENT * 2, "SHA-256"),
        (404, CONTENT, "Could not download .*task.csv.*404"),
    ],
)
def test_a_bad_download_leaves_nothing_and_says_why(server, tmp_path, status, body, cause):
    server.status, server.body = status, body
    with pytest.raises(UrielError, match=cause):
        fetch(tmp_path / "folder", print, server.url, [FILE])
    assert not list(tmp_path.iterdir())


def test_the_command_asks_for_a_pinned_address_and_fails_plainly(server, tmp_path, monkeypatch):
    monkeypatch.setenv("URIELDB_TRANSFER_DIR", str(tmp_path))
    assert "pos.csv was cut short" in cli("fetch", "--base-url", server.url, ok=False).stderr
    assert server.asked == ["/Swithord/langrank/34914df96ca5e31f4ed7a39b716aad3c4bc78bd0/data/pos.csv"]
    assert not list(tmp_path.iterdir())
