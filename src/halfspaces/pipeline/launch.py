"""Starts one job of the workflow: `python -m halfspaces.pipeline.launch ORDER LOG MINUTES`.

Loading the libraries takes longer than most jobs. So if the process of `pipeline.warm` is there and takes
the job, this one only waits for the exit status. That is why it imports so little.
"""

import os
import socket
import sys

ADDRESS = "HALFSPACES_WARM_PROCESS"  # the environment variable that names its socket


def launch(arguments: list[str]) -> int:
    if ADDRESS in os.environ:
        with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as warm:
            if warm.connect_ex("\0" + os.environ[ADDRESS]) == 0 and warm.recv(16) == b"ready":
                warm.send(os.fsencode("\0".join(arguments)))
                if not (status := warm.recv(16)):
                    sys.exit(f"error: the job of {arguments[1]} crashed or was killed")
                return int(status)
    from halfspaces.pipeline import job

    return job.main(*arguments)


if __name__ == "__main__":
    sys.exit(launch(sys.argv[1:]))
