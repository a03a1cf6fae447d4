"""A LAN with no way out, made of network namespaces (Linux, as root). This machine's network is untouched.

    with Network() as network:
        laptop, tv = network.machine(), network.machine()
        process = laptop.start([*HUDDLE, "pipe", "room", "--offline"], stdin=PIPE, stdout=PIPE)

Each namespace lives only as long as its processes, so a test that dies leaves no interface behind.
"""

import subprocess
from contextlib import ExitStack

from tests.servers import ROOT, running


class Machine:
    """A namespace with loopback, and `eth0` at `address` once it is plugged in. It has no default route."""

    def __init__(self, stack):
        self._stack = stack
        self.address = None
        hold = ["unshare", "--net", "sh", "-c", "ip link set lo up && echo up && exec cat"]
        holder = stack.enter_context(running(hold, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        assert holder.stdout.readline() == b"up\n", "cannot make a network namespace"
        self.pid = holder.pid
        self.prefix = ["nsenter", f"--net=/proc/{holder.pid}/ns/net"]

    def start(self, command, **options):
        """A process on this machine, killed when the network is taken down."""
        return self._stack.enter_context(running([*self.prefix, *command], cwd=ROOT, **options))

    def run(self, *command):
        """Run a command to its end, which must be a success, and return what it printed."""
        return subprocess.check_output([*self.prefix, *command], cwd=ROOT, text=True, timeout=120)


class Network(ExitStack):
    def __enter__(self):
        self._switch = Machine(self)
        self._switch.run("ip", "link", "add", "switch", "up", "type", "bridge", "mcast_snooping", "0")
        self._plugged = 0
        return self

    def machine(self, *, plugged=True):
        machine = Machine(self)
        if plugged:
            self.plug(machine)
        return machine

    def plug(self, machine, address=None, device="eth0"):
        """Join a machine to the switch, at the next address of 192.168.77.0/24 unless told another."""
        self._plugged += 1
        machine.address = address or f"192.168.77.{self._plugged}"
        port = f"port{self._plugged}"
        self._switch.run(*f"ip link add {port} type veth peer name {device} netns {machine.pid}".split())
        self._switch.run(*f"ip link set {port} master switch up".split())
        machine.run(*f"ip address add {machine.address}/24 dev {device}".split())
        machine.run("ip", "link", "set", device, "up")

    def unplug(self, machine):
        machine.run("ip", "link", "delete", "eth0")
        machine.address = None
