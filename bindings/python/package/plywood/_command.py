"""The `plywood` command."""

import os
import signal
import sys

from . import _native


def main() -> int:
    # The command sees to Ctrl-C itself, where Python's handler would wait for it to return.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(sys.argv, os.path.abspath(sys.argv[0]))
