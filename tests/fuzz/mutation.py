"""Changes to JSON that keep it JSON, which flipping bytes seldom does."""

import json
from copy import deepcopy

ODD = (None, True, False, 0, 1, -1, 2, 255, 2**31, 2**53, 2**63 - 1, -(2**63) + 1, 2**64, 0.5, [], {}, [[]])
ODD += ("", " ", "a", "0" * 64, "\0", "\ud800", "\u202e", "é" * 300, "http://[", "-1")


def _places(value):
    for key in value if type(value) is dict else range(len(value)):
        yield value, key
        if type(value[key]) in (dict, list):
            yield from _places(value[key])


def mutated(data, chance):
    """`data` with one value changed, dropped or repeated, or None if it is not JSON."""
    try:
        root = [json.loads(data)]
        places = list(_places(root))
    except (ValueError, RecursionError):
        return None
    parent, key = chance.choice(places)
    old = parent[key]
    match chance.randrange(6):
        case 0 if parent is not root:
            del parent[key]
        case 1 | 2:  # one of its own kind, so that it gets past the schema
            alike = [each for each in (*ODD, *(p[k] for p, k in places)) if type(each) is type(old)]
            parent[key] = deepcopy(chance.choice(alike))
        case 3 if type(old) is int:
            parent[key] = old + chance.randint(-9, 9)
        case 3 if type(old) in (list, str):
            parent[key] = chance.choice((old * 2, old[1:], old[::-1]))
        case 4 if type(parent) is dict:
            parent[chance.choice([k for p, k in places if type(k) is str] + ["?"])] = parent.pop(key)
        case _:
            parent[key] = chance.choice(ODD)
    return json.dumps(root[0]).encode()
