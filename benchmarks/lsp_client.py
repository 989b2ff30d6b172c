"""A small client of the language server, for its tests and its benchmark."""
import json
import pathlib
import signal
import subprocess
from typing import Any

Message = dict[str, Any]

# Only a hung server comes near it.
PATIENCE_SECONDS = 300


class Client:
    def __init__(self, *command: str, initialize: bool = True) -> None:
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.server.stdin and self.server.stdout
        self.input, self.output = self.server.stdin, self.server.stdout
        self.last_id = 0
        self.notifications: list[Message] = []
        if initialize:
            self.initialize()

    def initialize(self, **offered: Any) -> None:
        answer = self.request("initialize", capabilities=offered)
        self.capabilities = answer["result"]["capabilities"]
        self.notify("initialized")

    def write(self, data: bytes) -> None:
        self.input.write(data)
        self.input.flush()

    def write_body(self, body: bytes) -> None:
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def read(self) -> Message:
        signal.alarm(PATIENCE_SECONDS)
        length = int(self.output.readline().split(b":")[1])
        self.output.readline()
        message: Message = json.loads(self.output.read(length))
        signal.alarm(0)
        return message

    def notify(self, method: str, **params: Any) -> None:
        self.write_body(json.dumps(dict(jsonrpc="2.0", method=method, params=params)).encode())

    def request(self, method: str, **params: Any) -> Message:
        self.last_id += 1
        self.write_body(json.dumps(
            dict(jsonrpc="2.0", id=self.last_id, method=method, params=params)).encode())
        while (message := self.read()).get("id") != self.last_id:
            self.notifications.append(message)
        return message

    def open(self, path: pathlib.Path, text: str, language: str = "c") -> None:
        self.notify("textDocument/didOpen", textDocument=dict(
            uri=path.as_uri(), languageId=language, version=1, text=text))

    def change(self, path: pathlib.Path, text: str, version: int) -> None:
        # Without wantDiagnostics, clangd would first wait for more typing.
        self.notify("textDocument/didChange", contentChanges=[dict(text=text)],
                    wantDiagnostics=True,
                    textDocument=dict(uri=path.as_uri(), version=version))

    def wait_for(self, method: str) -> Message:
        """The parameters of the next notification, which must be of this method."""
        message = self.notifications.pop(0) if self.notifications else self.read()
        assert message.get("method") == method, message
        params: Message = message["params"]
        return params

    def published(self) -> Message:
        return self.wait_for("textDocument/publishDiagnostics")

    def stop(self) -> int:
        self.request("shutdown")
        return self.exit()

    def exit(self) -> int:
        self.notify("exit")
        self.input.close()
        self.output.close()
        return self.server.wait()
