"""A name server on loopback, in place of the engine's own."""

import socket
import struct
import threading
from socketserver import BaseRequestHandler, UDPServer

from fieldnote.cli.stack.processes import LOOPBACK

_HEADER_BYTES = 12
_A_RECORD = 1
_ANSWERED = 0x8180
_NAME_IN_QUESTION = 0xC00C


class NameServer(UDPServer):
    """Answers with the IPv4 addresses that `addresses` lists for a name's first label."""

    def __init__(self, addresses):
        super().__init__((LOOPBACK, 0), _Query)
        self.addresses = addresses
        self.address = f"{LOOPBACK}:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Query(BaseRequestHandler):
    def handle(self):
        query, connection = self.request
        question = query[_HEADER_BYTES : query.index(0, _HEADER_BYTES) + 5]
        label, (kind,) = (
            question[1 : 1 + question[0]].decode(),
            struct.unpack("!H", question[-4:-2]),
        )
        found = self.server.addresses.get(label, []) if kind == _A_RECORD else []
        header = query[:2] + struct.pack("!5H", _ANSWERED, 1, len(found), 0, 0)
        record = struct.pack("!3HIH", _NAME_IN_QUESTION, _A_RECORD, 1, 1, 4)
        answers = b"".join(record + socket.inet_aton(address) for address in found)
        connection.sendto(header + question + answers, self.client_address)
