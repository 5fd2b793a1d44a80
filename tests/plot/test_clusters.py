import numpy as np
import pandas as pd
from matplotlib.colors import to_rgb

import kmerspace as ks
from kmerspace.plot.style import png_bytes


def test_the_heat_map_sorts_blocks_and_survives_a_ladder():
    carriers = np.arange(1400) % 2
    counts = pd.DataFrame({"AAAA": carriers, "CCCC": 1 - carriers}).rename(index=str)
    figure = ks.plot.clustered_counts(
        counts, ks.ward_dendrogram(counts), ks.ward_dendrogram(counts.T)
    )
    (cells,) = [image.get_array() for axis in figure.axes for image in axis.images]
    assert np.count_nonzero(np.diff(cells, axis=1), axis=1).tolist() == [1, 1]
    assert png_bytes(figure).startswith(b"\x89PNG")


def test_bands_follow_the_tips_of_the_tree():
    tree = ks.parse_newick("((a:1,(c:1,d:1):1):1,b:1);")
    clusters = pd.Series({"a": "1", "b": "2", "c": "1"})
    bands = ks.plot.painted_tree(tree, {"x": clusters}, title="t").axes[1].images[0].get_array()
    inks = ks.plot.group_colours(clusters)
    expected = [to_rgb(ink) for ink in (inks["2"], inks["1"], inks["1"], "white")]
    np.testing.assert_allclose(bands[:, 0], expected)


def test_undated_genomes_are_left_out_of_time_plots(random):
    table = pd.DataFrame(random.normal(size=(6, 3)), list("abcdef"))
    dates = ks.parse_dates(
        dict(zip("abcdef", ["2019", "2020", "2021", "", "2022", "?"], strict=True))
    ).date
    by_date = ks.plot.components_by_date(ks.principal_components(table), dates, title="t")
    assert [len(axis.collections[0].get_offsets()) for axis in by_date.axes] == [4, 4, 4]
    figure = ks.plot.clusters_by_date(ks.ward_dendrogram(table).cut(2), dates, title="t")
    assert len(figure.axes[0].collections[-1].get_offsets()) == 4
