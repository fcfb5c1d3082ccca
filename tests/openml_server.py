"""A loopback server that answers the two requests of an OpenML download, with faults on demand."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HEADER = """@relation toy
@attribute serial numeric
@attribute leak {a,b}
@attribute size numeric
@attribute kind {x,y}
@attribute class {a,b}
@data
"""
ROWS = [(k, "ab"[k % 2], k % 7 + k % 2 * 3, "xy"[k % 3 == 0], "ab"[k % 2]) for k in range(80)]
DENSE = HEADER + "".join(",".join(map(str, row)) + "\n" for row in ROWS)
SPARSE = HEADER + "".join(
    "{" + ",".join(f"{j} {cell}" for j, cell in enumerate(row) if cell not in (0, "a", "x")) + "}\n"
    for row in ROWS
)


def xml(root, **children):
    body = "".join(f"<oml:{tag}>{text}</oml:{tag}>" for tag, text in children.items())
    return f'<oml:{root} xmlns:oml="http://openml.org/openml">{body}</oml:{root}>'


class OpenMLServer(ThreadingHTTPServer):
    """`fault` spoils the next `times` replies to which it applies."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.root = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.root}/api/v1/xml"
        self.fault, self.times, self.arff, self.requests = None, 10**6, DENSE, []
        self.closing = threading.Event()

    def strikes(self, fault):
        self.times -= self.fault == fault
        return self.fault == fault and self.times >= 0


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append(self.path)
        if server.strikes("500"):
            self.reply(500, "Internal Server Error")
        elif server.strikes("503"):
            self.reply(503, "<html><body>Unavailable</body></html>")
        elif self.path.endswith("/404404") or server.strikes("unknown"):
            self.reply(412, xml("error", code=111, message="Unknown dataset"))
        elif server.strikes("private"):
            self.reply(412, xml("error", code=112, message="No access granted"))
        elif not self.path.endswith(".arff"):
            self.reply(200, self.description())
        elif server.strikes("corrupt"):
            self.reply(200, server.arff.replace("7", "8"))
        else:
            self.reply(200, server.arff, server.strikes("truncated"), server.strikes("stalled"))

    def description(self):
        server = self.server
        return xml(
            "data_set_description",
            id=self.path.rsplit("/")[-1],
            name="toy",
            version=1,
            description="Made up for the tests.",
            format="Sparse_ARFF" if server.arff == SPARSE else "ARFF",
            url=f"{server.root}/toy.arff",
            default_target_attribute="class",
            row_id_attribute="serial",
            ignore_attribute="leak",
            status="deactivated" if server.strikes("deactivated") else "active",
            md5_checksum=hashlib.md5(server.arff.encode()).hexdigest(),
        )

    def reply(self, status, text, truncated=False, stalled=False):
        body = text.encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if truncated or stalled else body)
        if stalled:
            self.server.closing.wait(5)

    def log_message(self, *_):
        pass
