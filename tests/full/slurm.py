"""A real single-node Slurm, on loopback, with all its files in one folder."""
import contextlib
import getpass
import os
import shutil
import socket
import subprocess

from harness import wait_until

PATH = os.environ["PATH"] + ":/usr/sbin"

CONFIGURATION = """ClusterName=lockstep
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthType=auth/munge
AuthInfo=socket={folder}/munge.socket,cred_expire=10
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldLogFile={folder}/slurmctld.log
SlurmdLogFile={folder}/slurmd.log
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
NodeName={host} NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes={host} Default=YES
"""


def is_installed():
    return all(shutil.which(it, path=PATH) for it in ("munged", "slurmctld", "slurmd", "sbatch"))


def free_ports():
    with socket.socket() as one, socket.socket() as other:
        for it in (one, other):
            it.bind(("127.0.0.1", 0))
        return [it.getsockname()[1] for it in (one, other)]


@contextlib.contextmanager
def cluster(folder):
    """Yields a function that runs a Slurm command there and returns what it printed."""
    folder.mkdir()
    environment = {**os.environ, "PATH": PATH, "SLURM_CONF": str(folder / "slurm.conf")}
    (folder / "slurm.conf").write_text(CONFIGURATION.format(
        folder=folder, host=socket.gethostname().split(".")[0], user=getpass.getuser(),
        ports=free_ports()))
    key = folder / "munge.key"
    key.write_bytes(os.urandom(128))
    key.chmod(0o600)

    def run(*words, check=True):
        return subprocess.run([str(it) for it in words], env=environment, cwd=folder, text=True,
                              check=check, stdout=subprocess.PIPE).stdout.strip()

    with contextlib.ExitStack() as daemons:
        def start(*words):
            daemon = daemons.enter_context(subprocess.Popen(
                words, env=environment, cwd=folder, stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL))
            daemons.callback(daemon.terminate)

        start("munged", "--foreground", "--force", f"--key-file={key}",
              *(f"--{name}={folder}/munge.{name}" for name in ("socket", "pid-file", "seed-file")))
        wait_until((folder / "munge.socket").exists, "munged")
        start("slurmctld", "-D", "-c")
        start("slurmd", "-D", "-c")
        wait_until(lambda: run("sinfo", "-h", "--format=%t", check=False) == "idle", "Slurm")
        daemons.callback(run, "scancel", "--partition=all")
        yield run
