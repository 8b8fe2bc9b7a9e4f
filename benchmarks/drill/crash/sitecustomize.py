"""Python imports this into each process of the drill. It makes one home's window kill the classifier."""

import os
import sys

if "classifier" in sys.orig_argv:
    from hearthlog.classifier import service

    decode = service.decode

    def decode_or_die(work, home, *others):
        if home.name == "poison" and work.window:
            os._exit(1)
        return decode(work, home, *others)

    service.decode = decode_or_die
