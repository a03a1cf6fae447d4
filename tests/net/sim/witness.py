"""Any machine, made to remember which intents its state has taken in."""

from dataclasses import dataclass

from net.machine import Acted, Rejection


@dataclass(frozen=True)
class Witnessed:
    inner: object
    history: tuple = ()


class Witness:
    """An intent is `[its name, the inner machine's intent]`."""

    def __init__(self, machine):
        self.machine, self.version = machine, machine.version

    def start(self, seed):
        return Witnessed(self.machine.start(seed))

    def apply(self, state, event, now):
        history = state.history
        if isinstance(event, Acted):
            name, body = event.body
            assert name not in history, f"applied twice: {name}"
            event, history = Acted(event.device, body, event.by_host), (*history, name)
        inner = self.machine.apply(state.inner, event, now)
        return inner if isinstance(inner, Rejection) else Witnessed(inner, history)

    def deadline(self, state):
        return self.machine.deadline(state.inner)

    def standing(self, state):
        return self.machine.standing(state.inner)

    def bars(self, state, device):
        return self.machine.bars(state.inner, device)

    def encode(self, state):
        return {"inner": self.machine.encode(state.inner), "history": state.history}

    def decode(self, value):
        return Witnessed(self.machine.decode(value["inner"]), tuple(value["history"]))
