"""Brownian motion on an unrooted binary tree: likelihood, branch lengths and tree search.

Nodes 0 to n - 1 are tips, and the others have three neighbours. The half-branch ``3 * node + slot``
leaves a node; ``mates`` gives the half that faces it (-1 for none), and ``lengths`` the length on
both halves. Row h of ``messages`` sums up the part of the tree behind half h, as Felsenstein's
pruning does: a weighted mean of its tips, that mean's variance, and the cost of the contrasts
within. A cost is -2 lnL / df, and squared distances between the points are already divided by df.
"""

import numpy as np

from .._core.jit import kernel, vector_kernel

_VARIANCE, _COST = -2, -1
_GAIN = 1e-9
# A move is tried with new branch lengths if, without them, it costs at most this much more.
_NEAR = 0.25


@kernel
def _turn(half: int) -> int:
    return half + 1 if half % 3 < 2 else half - 2


@kernel
def _join(mates: np.ndarray, lengths: np.ndarray, a: int, b: int, length: float) -> None:
    mates[a], mates[b], lengths[a], lengths[b] = b, a, length, length


@vector_kernel
def _distances(messages: np.ndarray, a: int, b: int, c: int) -> tuple[float, float, float]:
    """The squared distances ab, ac and bc."""
    ab = ac = bc = 0.0
    for at in range(messages.shape[1] - 2):
        x, y, z = messages[a, at], messages[b, at], messages[c, at]
        ab, ac, bc = ab + (x - y) ** 2, ac + (x - z) ** 2, bc + (y - z) ** 2
    return ab, ac, bc


@vector_kernel
def _send(mates: np.ndarray, lengths: np.ndarray, messages: np.ndarray, half: int) -> None:
    """Update the message of an inner node's half from the two that enter the node behind it."""
    a, b = mates[_turn(half)], mates[_turn(_turn(half))]
    u, v = messages[a, _VARIANCE] + lengths[a], messages[b, _VARIANCE] + lengths[b]
    share, total = u / (u + v), 0.0
    first, second, out = messages[a], messages[b], messages[half]
    for at in range(len(out) - 2):
        step = second[at] - first[at]
        total += step * step
        out[at] = first[at] + share * step
    out[_VARIANCE] = share * v
    out[_COST] = first[_COST] + second[_COST] + np.log(u + v) + total / (u + v)


@kernel
def _behind(mates: np.ndarray, start: int) -> np.ndarray:
    """The halves that point towards ``start`` from behind it, in preorder, itself first."""
    order, stack = np.empty(len(mates) // 3, np.int64), np.empty(len(mates) // 3, np.int64)
    stack[0], depth, count = start, 1, 0
    while depth:
        depth -= 1
        half = order[count] = stack[depth]
        count += 1
        if mates[_turn(half)] >= 0:
            stack[depth], stack[depth + 1] = mates[_turn(half)], mates[_turn(_turn(half))]
            depth += 2
    return order[:count]


@kernel
def _gather(mates: np.ndarray, lengths: np.ndarray, messages: np.ndarray, start: int) -> None:
    for half in _behind(mates, start)[::-1]:
        if mates[_turn(half)] >= 0:
            _send(mates, lengths, messages, half)


@kernel
def _spread(mates: np.ndarray, lengths: np.ndarray, messages: np.ndarray, start: int) -> np.ndarray:
    """Update the messages that point away from ``start``, behind it; return ``_behind``."""
    order = _behind(mates, start)
    for half in order[1:]:
        _send(mates, lengths, messages, mates[half])
    return order


@kernel
def _refresh(mates: np.ndarray, lengths: np.ndarray, messages: np.ndarray) -> np.ndarray:
    """Update all messages, and return one half of each branch."""
    _gather(mates, lengths, messages, mates[0])
    return _spread(mates, lengths, messages, mates[0])


@kernel
def _cost(mates: np.ndarray, lengths: np.ndarray, messages: np.ndarray) -> float:
    other = mates[0]
    variance = messages[0, _VARIANCE] + messages[other, _VARIANCE] + lengths[0]
    square = _distances(messages, 0, other, other)[0]
    return messages[other, _COST] + np.log(variance) + square / variance


@kernel
def _best_arm(u: float, v: float, uv: float, uw: float, vw: float) -> float:
    """The best variance of a star's third arm, given the others and the squared distances."""
    return (v * uw + u * vw - u * v * uv / (u + v) - u * v) / (u + v)


@kernel
def _star(
    messages: np.ndarray, a: int, b: int, c: int, x: float, y: float, z: float, limit: float
) -> tuple[float, float, float, float]:
    """The cost and best lengths of three branches that meet, searching from x, y and z.

    If even negative lengths would cost more than ``limit``, the cost is infinite.
    """
    ab, ac, bc = _distances(messages, a, b, c)
    least_u, least_v, least_w = (
        messages[a, _VARIANCE],
        messages[b, _VARIANCE],
        messages[c, _VARIANCE],
    )
    u, v, w = (ab + ac - bc) / 2, (ab + bc - ac) / 2, (ac + bc - ab) / 2
    within = messages[a, _COST] + messages[b, _COST] + messages[c, _COST]
    if within + np.log(u * v + u * w + v * w) + 2 > limit:
        return np.inf, x, y, z
    if u < least_u or v < least_v or w < least_w:
        if x < 0:  # There are no earlier lengths.
            u, v, w = max(u, least_u), max(v, least_v), max(w, least_w)
        else:
            u, v, w = least_u + x, least_v + y, least_w + z
        for _ in range(3):
            w = max(_best_arm(u, v, ab, ac, bc), least_w)
            u = max(_best_arm(v, w, bc, ab, ac), least_u)
            v = max(_best_arm(u, w, ac, ab, bc), least_v)
    volume = u * v + u * w + v * w
    cost = within + np.log(volume) + (u * bc + v * ac + w * ab) / volume
    return cost, u - least_u, v - least_v, w - least_w


@kernel
def smooth(
    mates: np.ndarray,
    lengths: np.ndarray,
    messages: np.ndarray,
    sweeps: int,
    tolerance: float,
    goal: float,
) -> float:
    """Optimize the three branches at each inner node in turn, and return the cost.

    It gives up once a sweep gains less than is still needed to reach the cost ``goal``.
    """
    _gather(mates, lengths, messages, mates[0])
    cost = _cost(mates, lengths, messages)
    for _ in range(sweeps):
        # A walk around the tree keeps the messages that enter the present node up to date.
        half = mates[0]
        while half != 0:
            if mates[_turn(half)] >= 0:
                p, q, r = half, _turn(half), _turn(_turn(half))
                if p % 3 == 0:
                    _, x, y, z = _star(
                        messages,
                        mates[p],
                        mates[q],
                        mates[r],
                        lengths[p],
                        lengths[q],
                        lengths[r],
                        np.inf,
                    )
                    _join(mates, lengths, p, mates[p], x)
                    _join(mates, lengths, q, mates[q], y)
                    _join(mates, lengths, r, mates[r], z)
                _send(mates, lengths, messages, q)
                half = q
            half = mates[half]
        before, cost = cost, _cost(mates, lengths, messages)
        if before - cost < max(tolerance, cost - goal):
            break
    return cost


@kernel
def _graft(
    mates: np.ndarray, lengths: np.ndarray, stem: int, target: int, x: float, y: float, z: float
) -> None:
    """Put the node of the half ``stem``, with what hangs on it, into the branch of ``target``."""
    other = mates[target]
    _join(mates, lengths, _turn(stem), target, x)
    _join(mates, lengths, _turn(_turn(stem)), other, y)
    _join(mates, lengths, stem, mates[stem], z)


@kernel
def _places(
    mates: np.ndarray, messages: np.ndarray, targets: np.ndarray, moved: int, limit: float
) -> np.ndarray:
    """For each target branch, the cost and the three lengths if ``moved`` is grafted there."""
    table = np.empty((len(targets), 4))
    for at, half in enumerate(targets):
        cost, x, y, z = _star(messages, half, mates[half], moved, -1.0, 0.0, 0.0, limit)
        table[at, 0], table[at, 1], table[at, 2], table[at, 3] = cost, x, y, z
    return table


@kernel
def add_tips(messages: np.ndarray, order: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Stepwise addition, in an order of all tips that starts with tip 0."""
    mates, lengths = np.full(len(messages), -1), np.zeros(len(messages))
    _join(mates, lengths, 0, 3 * order[1], 0.0)
    for added in range(2, len(order)):
        stem, tip = 3 * (len(order) + added - 2), 3 * order[added]
        targets = _refresh(mates, lengths, messages)
        table = _places(mates, messages, targets, tip, np.inf)
        best = np.argmin(table[:, 0])
        _join(mates, lengths, stem, tip, 0.0)
        _graft(mates, lengths, stem, targets[best], table[best, 1], table[best, 2], table[best, 3])
        smooth(mates, lengths, messages, 1, 0.0, np.inf)
    return mates, lengths


@kernel
def regraft(mates: np.ndarray, lengths: np.ndarray, messages: np.ndarray, tries: int) -> float:
    """One round of pruning each subtree and grafting it where it fits best; returns the cost.

    Every place is scored with only its own three branches optimized. If none is better, the
    ``tries`` next best get all branches optimized.
    """
    cost = smooth(mates, lengths, messages, 100, 1e-7, np.inf)
    _refresh(mates, lengths, messages)
    scratch = messages.copy()
    for stem in range(3 * (len(mates) // 6 + 1), len(mates)):
        moved, a, b = mates[stem], mates[_turn(stem)], mates[_turn(_turn(stem))]
        cut, cut_lengths = mates.copy(), lengths.copy()
        _join(cut, cut_lengths, a, b, lengths[a] + lengths[b])
        targets = np.concatenate(
            (_spread(cut, cut_lengths, scratch, a)[1:], _spread(cut, cut_lengths, scratch, b)[1:])
        )
        table = _places(cut, scratch, targets, moved, cost + (_NEAR if tries else 0.0))
        changed = cut[targets]
        for rank, at in enumerate(np.argsort(table[:, 0])[: max(tries, 1)]):
            if table[at, 0] > cost + (_NEAR if rank < tries else -_GAIN):
                break
            new, new_lengths = cut.copy(), cut_lengths.copy()
            _graft(new, new_lengths, stem, targets[at], table[at, 1], table[at, 2], table[at, 3])
            trial = smooth(new, new_lengths, scratch, 4, 1e-4, cost)
            changed = np.arange(len(mates))
            if trial < cost - _GAIN:
                mates[:], lengths[:], cost = new, new_lengths, trial
                _refresh(mates, lengths, messages)
                break
        for half in changed:
            for at in range(messages.shape[1]):
                scratch[half, at] = messages[half, at]
    return cost
