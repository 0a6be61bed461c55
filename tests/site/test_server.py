import socket

from shoal.site.server import SiteServer


def test_a_download_that_the_browser_drops_prints_nothing(tmp_path, capsys):
    (tmp_path / "large.bin").write_bytes(bytes(30_000_000))
    with SiteServer(tmp_path) as server:
        server.daemon_threads = False  # so that closing waits for the handler
        with socket.create_connection(server.server_address) as tab:
            tab.sendall(b"GET /large.bin HTTP/1.0\r\n\r\n")
            server.handle_request()
            assert tab.recv(12) == b"HTTP/1.0 200"
    assert capsys.readouterr().err == ""
