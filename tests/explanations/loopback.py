"""A chat endpoint on a free loopback port."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "made-up-key-5150"


def by_length(sentence, wants_scores):
    """Longer words score more, and every sentence is positive."""
    return "\n".join(f"{w}: {min(len(w), 5)}" for w in sentence.split()) if wants_scores else "1"


class ChatServer(ThreadingHTTPServer):
    """`answer` returns the reply's text, a whole body as bytes, or a status with a body."""

    def __init__(self, answer=by_length):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.answer, self.asked, self.keys = answer, [], set()
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A client that timed out has hung up."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        instruction, sentence = request["messages"][-1]["content"].split("\nSentence: ")
        self.server.asked.append(asked := (sentence, "Step 1" in instruction))
        self.server.keys.add(self.headers["Authorization"])
        answer = self.server.answer(*asked) if self.path == "/v1/chat/completions" else (404, b"")
        if isinstance(answer, str):
            answer = json.dumps({"choices": [{"message": {"content": answer}}]}).encode()
        status, body = (200, answer) if isinstance(answer, bytes) else answer
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
