"""One process of a consumer, as told by tab-separated lines on standard input. Its argument is the client."""

import importlib
import logging
import os
import sys
import threading

from application import Application, say


def main(client: str) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    library = importlib.import_module("on_" + client.replace("-", "_"))
    say("client", client, library.VERSION)
    say("ready")
    for line in sys.stdin:
        command, *words = line.rstrip("\n").split("\t")
        if command == "start":
            application = Application(words)
            threading.Thread(target=application.supervise, args=[library.live]).start()
        elif command == "close":
            application.is_closing = True
        else:
            application.is_stalled = command == "stall"
    # Input ends when the recorder does, however it ends.
    os._exit(0)


if __name__ == "__main__":
    main(sys.argv[1])
