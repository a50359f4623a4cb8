"""Runs before a generator, and makes the random module ask Lockstep for each number.

Standard input is a socket. A question is a place in the code and two bounds, and the answer is a
number between them. An answer of TOO_MANY is followed by a seed, for all the rest.

A Random's state is a hash of its seed and its draws so far, and each state is asked about once.
So two with one seed, or one whose state is set back, give the same numbers again.
"""
from __future__ import annotations

import itertools
import os
import random
import sys
from collections.abc import MutableSequence, Sequence
from random import Random
from struct import Struct

QUESTION = Struct("=Qqq")
ANSWER = Struct("=q")
LIMIT = 1 << 62
TOO_MANY = -1 << 63
WIDEST = 1024  # bits; a wider number comes from one seed

channel = os.dup(0)
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
own_seed: int | None = None
answers: dict = {}
states_by_seed: dict = {}
unseeded = itertools.count(-2, -1)


def place() -> int:
    """Several callers count, since many generators draw through a function of their own."""
    frame, where, depth = sys._getframe(2), 0, 0
    while frame and depth < 3:
        if frame.f_globals is not globals() and frame.f_globals is not vars(random):
            where = where * 1_000_003 + frame.f_code.co_firstlineno * 4099 + frame.f_lasti
            depth += 1
        frame = frame.f_back
    return where % LIMIT + 1


def receive() -> int:
    return ANSWER.unpack(os.read(channel, ANSWER.size))[0]


def spread(seed: int, low: int, high: int) -> int:
    width = high - low + 1
    if width < 1 << 40:
        return low + (seed % (1 << 64) * width >> 64)
    return low + Random.__base__(seed).getrandbits(width.bit_length() + 32) % width


def ask(state: int, low: int, high: int, is_noise: bool) -> int:
    global own_seed
    if own_seed is None:
        os.write(channel, QUESTION.pack(0 if is_noise else place(), low, high))
        if (answer := receive()) != TOO_MANY:
            answers[state] = answer
            return answer
        own_seed = receive()
    return spread(hash((state, own_seed)), low, high)


def draw(self: Random, low: int, high: int, is_noise: bool = False) -> int:
    if low < -LIMIT or high > LIMIT:
        if max(-low, high).bit_length() > WIDEST:
            seed = draw(self, 0, LIMIT)
            return spread(seed, low, high) if seed else min(max(low, 0), high)
        base = draw(self, low // LIMIT, high // LIMIT) * LIMIT
        return base + draw(self, max(low - base, 0), min(high - base, LIMIT - 1))
    # Python gives -1 and -2 the same hash, so the bounds are made positive.
    state = self.drawn_ = hash((getstate(self), low + LIMIT, high + LIMIT))
    answer = answers.get(state)
    return ask(state, low, high, is_noise) if answer is None else answer


def seed(self: Random, a: object = None, version: int = 2) -> None:
    key = bytes(a) if isinstance(a, bytearray) else a
    number = states_by_seed.setdefault(key, len(states_by_seed))
    self.drawn_ = next(unseeded) if a is None else number
    self.gauss_next = None


def getstate(self: Random) -> int:
    if not hasattr(self, "drawn_"):
        self.drawn_ = next(unseeded)
    return self.drawn_


def setstate(self: Random, state: int) -> None:
    self.drawn_ = state
    self.gauss_next = None


def fraction(self: Random) -> float:
    """In two parts, so that it shrinks to a short decimal."""
    return (draw(self, 0, 999) + draw(self, 0, (1 << 40) - 1, is_noise=True) / (1 << 40)) / 1000


def randrange(self: Random, start: int, stop: int | None = None, step: int = 1) -> int:
    if type(start) is int and type(stop) is int and step == 1 and start < stop:
        return draw(self, start, stop - 1)
    return plain_randrange(self, start, stop, step)


def randint(self: Random, a: int, b: int) -> int:
    """Newer Pythons draw only the offset from `a`, which would shrink to `a` and not to 0."""
    return self.randrange(a, b + 1)


def choices(self: Random, population: Sequence, weights: Sequence | None = None,
            **options: object) -> list:
    if weights is None and set(options) <= {"k"}:
        return [self.choice(population) for _ in range(options.get("k", 1))]
    return plain_choices(self, population, weights, **options)


def sample(self: Random, population: Sequence, k: int, **options: object) -> list:
    """The simplest draws take the first items, in order."""
    if options or not isinstance(population, Sequence) or not 0 <= k <= len(population):
        return plain_sample(self, population, k, **options)
    moved: dict = {}
    taken = []
    for i in range(k):
        j = draw(self, i, len(population) - 1)
        taken.append(population[moved.get(j, j)])
        moved[j] = moved.get(i, i)
    return taken


def shuffle(self: Random, items: MutableSequence) -> None:
    for i in range(len(items)):
        j = draw(self, i, len(items) - 1)
        items[i], items[j] = items[j], items[i]


plain_randrange, plain_choices, plain_sample = Random.randrange, Random.choices, Random.sample
Random._randbelow = lambda self, count: draw(self, 0, count - 1)
for name, method in {"random": fraction, "randrange": randrange, "randint": randint,
                     "choices": choices, "sample": sample, "shuffle": shuffle,
                     "seed": seed, "getstate": getstate, "setstate": setstate,
                     "getrandbits": lambda self, bits: draw(self, 0, (1 << bits) - 1)}.items():
    setattr(Random, name, method)
    setattr(random, name, getattr(random._inst, name))
