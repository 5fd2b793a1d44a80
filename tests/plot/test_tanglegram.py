import numpy as np

import kmerspace as ks


def drawn(left, right):
    figure = ks.plot.tanglegram(left, right)
    *trees, links = figure.axes[0].collections
    own = [sum(width > 1 for width in tree.get_linewidths()) for tree in trees]
    return figure.get_suptitle(), own, np.array(links.get_segments())[:, :, 1]


def test_one_topology_has_no_crossing_line_however_it_is_rooted():
    tree = ks.simulate.random_tree(30, height=1)
    before = ks.format_newick(tree)
    title, own, rows = drawn(ks.root_tree(tree, "t07"), tree)
    assert "RF 0 of 54" in title and own == [0, 0] and (rows[:, 0] == rows[:, 1]).all()
    assert ks.format_newick(tree) == before


def test_branches_of_one_tree_are_marked():
    title, own, _ = drawn(*map(ks.parse_newick, ["(((a,b),c),d,e);", "((((a,c),b),d),e);"]))
    assert "RF 2 of 4" in title and own == [1, 1]
