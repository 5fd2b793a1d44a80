import numpy as np
from skbio import DistanceMatrix

import kmerspace as ks
from kmerspace.plot.style import png_bytes


def texts(figure):
    png_bytes(figure)
    return [text.get_text() for text in figure.axes[0].texts]


def test_a_ladder_of_2000_is_built_saved_and_drawn(tmp_path):
    steps = np.arange(2000.0)
    ids = [f"t{at}" for at in range(2000)]
    distances = DistanceMatrix(np.maximum(steps[:, None], steps) * (1 - np.eye(2000)), ids)
    for method in ("upgma", "nj"):
        ks.write_newick(ks.build_tree(distances, method), tmp_path / "t.nwk")
        tree = ks.read_newick(tmp_path / "t.nwk")
        assert tree.count(tips=True) == 2000
        assert 100 < len(texts(ks.plot.tree(tree))) <= 131


def test_a_large_tree_becomes_one_row_per_group():
    clades = [f"({','.join(f'g{g}-{n}:1' for n in range(15))}):1" for g in range(80)]
    tree = ks.parse_newick(f"(({','.join(clades[:40])}):1,({','.join(clades[40:])}):1);")
    labels = {tip.name: tip.name.split("-")[0] for tip in tree.tips()}
    assert sorted(texts(ks.plot.tree(tree, labels))[:80]) == sorted(f"g{g} (15)" for g in range(80))


def test_dollars_are_not_maths():
    tree = ks.parse_newick(r"(('$\bad{$':1,b:1)97:1,c:2);")
    figure = ks.plot.tree(tree, {r"$\bad{$": r"$\worse$", "b": "_x", "c": "_x"}, title=r"$\no$")
    assert {r"$\bad{$", "97"} <= set(texts(figure))
    assert [text.get_text() for text in figure.legends[0].texts] == [r"$\worse$", "_x"]
