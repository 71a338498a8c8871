"""Start Firecon from a clone, on any system, installing it first if need be.

Arguments go to the `firecon` command: python3 tools/run.py battle siege-of-sol
"""

import os
import signal
import subprocess
import sys

from install import RUN, install_compiled, python_in

if __name__ == "__main__":
    try:
        install_compiled()
    except KeyboardInterrupt:
        sys.exit(130)
    command = [str(python_in(RUN)), "-m", "firecon", *sys.argv[1:]]
    if os.name == "posix":
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl+C reaches Firecon too, and this one waits for it.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))
