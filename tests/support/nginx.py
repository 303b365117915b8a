"""The example files in docs/deploy, run with only their addresses and paths changed."""

import re
import ssl
import subprocess
from contextlib import contextmanager

from tests.support import services
from tests.support.processes import ROOT

EXAMPLES = ROOT / "docs" / "deploy"
_MAIN = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
%s
http {
    access_log off;
    client_body_temp_path scratch; proxy_temp_path scratch; fastcgi_temp_path scratch;
    uwsgi_temp_path scratch; scgi_temp_path scratch;
    include site.conf;
}
"""


def production_settings():
    found = dict(re.findall(r"^(\w+)=(.*)", (EXAMPLES / "samedeal.env").read_text(), re.M))
    del found["SAMEDEAL_DATA_DIR"]
    return found


@contextmanager
def nginx_before(sites, folder, **settings):
    """Serve one or two installations behind nginx with TLS. Gives its address and a TLS context."""
    port, plain = services.free_port(), services.free_port()
    url = f"https://localhost:{port}"
    settings = {**production_settings(), "SAMEDEAL_PUBLIC_URL": url, **settings}
    services.make_certificate(folder)
    upstreams = zip(("server 127.0.0.1:8001", "# server 127.0.0.1:8002"), sites, strict=False)
    text = (EXAMPLES / "nginx.conf").read_text()
    for example, ours in {
        "/etc/ssl/cards.example.org": str(folder),
        "/var/log/nginx": str(folder),
        "cards.example.org": "localhost",
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{port}",
        **{line: f"server 127.0.0.1:{site.serve(**settings).port}" for line, site in upstreams},
    }.items():
        assert example in text
        text = text.replace(example, ours)
    (folder / "site.conf").write_text(text)
    # The example's first comment gives the lines for the main file.
    asked_for = re.findall(r"^#     (.*)", text, re.M)
    (folder / "nginx.conf").write_text(_MAIN % "\n".join(asked_for))
    command = [services.program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as nginx:
        try:
            services.wait_for(lambda: services.is_listening(port))
            yield url, ssl.create_default_context(cafile=folder / "fullchain.pem")
        finally:
            nginx.kill()
