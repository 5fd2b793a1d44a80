"""Where the nodes of a tree go on the page, and which clades are collapsed."""

import heapq
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from skbio import TreeNode


@dataclass(eq=False)
class Place:
    """A node on the page. One without children is a row: a tip, or a collapsed clade."""

    node: TreeNode
    x: float
    far: float
    """The depth of its deepest tip."""
    groups: Counter[str | None]
    y: float = 0
    children: list["Place"] = field(default_factory=list)

    @property
    def size(self) -> int:
        return self.groups.total()

    @property
    def only_group(self) -> str | None:
        return next(iter(self.groups)) if len(self.groups) == 1 else None


def lay_out(
    tree: TreeNode, groups: Mapping[str, str], most_rows: int, *, ladderize: bool = True
) -> list[Place]:
    """The visible nodes, parents first. No step recurses, so a ladder of any depth is fine.

    If the tips do not fit, clades are opened from the root, the most mixed first.
    """
    has_lengths = any(node.length is not None for node in tree.traverse(include_self=False))
    places: dict[int, Place] = {}
    for node in tree.preorder():
        step = (node.length or 0.0) if has_lengths else 1.0
        x = 0.0 if node is tree else places[id(node.parent)].x + step
        places[id(node)] = Place(
            node, x, x, Counter([] if node.children else [groups.get(node.name)])
        )
    for node in tree.postorder(include_self=False):
        place, parent = places[id(node)], places[id(node.parent)]
        parent.groups.update(place.groups)
        parent.far = max(parent.far, place.far)

    root = places[id(tree)]
    order = {key: at for at, key in enumerate(places)}
    waiting, rows = [(0, 0, 0, id(tree))], 1
    while waiting:
        mixed, _, _, key = heapq.heappop(waiting)
        place = places[key]
        is_summary = groups and root.size > most_rows and not mixed and place is not root
        if is_summary or (rows + len(place.node.children) - 1 > most_rows and place is not root):
            continue
        rows += len(place.node.children) - 1
        place.children = [places[id(child)] for child in place.node.children]
        if ladderize:
            place.children.sort(key=lambda child: child.size)
        for child in place.children:
            if child.node.children:
                mixed = child.size - max(child.groups.values())
                heapq.heappush(
                    waiting, (-mixed, -child.size, order[id(child.node)], id(child.node))
                )

    visible, stack, row = [], [root], 0
    while stack:
        visible.append(place := stack.pop())
        stack += reversed(place.children)
        if not place.children:
            place.y, row = row, row + 1
    for place in reversed(visible):
        if place.children:
            place.y = (place.children[0].y + place.children[-1].y) / 2
    return visible
