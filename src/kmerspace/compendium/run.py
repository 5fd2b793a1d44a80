"""Where a notebook saves its outputs."""

import html
import os
import warnings
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import display

from .._core import cache
from .._core.errors import InputWarning
from .._core.files import PathLike, atomic_path
from .._core.parallel import use_cluster
from ..sequences.tables import write_table
from . import claims


class Run:
    """A notebook's output folder. Each method saves one result and shows it.

    Tables and trees go into ``out``, and figures into ``out/figures``. A run also switches on the
    cache of costly results and, if ``KMERSPACE_DASK`` is set, the cluster.
    """

    def __init__(self, out: PathLike) -> None:
        self.out = Path(out).expanduser()
        self.out.mkdir(parents=True, exist_ok=True)
        cache.enable()
        use_cluster(os.environ.get("KMERSPACE_DASK"))
        self._warned: set[str] = set()
        warnings.showwarning = self._show_warning  # type: ignore[assignment]

    def _show_warning(self, message: Warning, category: type[Warning], *_: Any) -> None:
        """Show each warning once, without the path of the file that raised it."""
        is_for_developers = issubclass(category, DeprecationWarning | PendingDeprecationWarning)
        if str(message) not in self._warned and not is_for_developers:
            self._warned.add(str(message))
            self.say(f"{'Note' if category is InputWarning else category.__name__}: {message}")

    def say(self, text: str) -> None:
        """Show a computed sentence. It stays plain text, whatever names it holds."""
        markup = f'<p class="mathjax_ignore tex2jax_ignore">{html.escape(text)}</p>'
        display({"text/html": markup, "text/plain": text}, raw=True)

    def table(self, table: pd.DataFrame | pd.Series, name: str = "", *, rows: int = 30) -> None:
        """Show the first ``rows`` rows and, if it has a name, save all of it as CSV."""
        table = pd.DataFrame(table)
        if name:
            write_table(table, self.out / f"{name}.csv")
        if not rows:
            return
        style: dict[str, Any] = {"float_format": _number, "na_rep": ""}
        head = table.head(rows)
        with pd.option_context("display.html.use_mathjax", False, "display.max_colwidth", None):
            shown = {"text/html": head.to_html(**style), "text/plain": head.to_string(**style)}
        display(shown, raw=True)
        if len(table) > rows:
            self.say(
                f"The first {rows} of {len(table):,} rows{f'; all are in {name}.csv' * bool(name)}."
            )

    def figure(self, figure: Any, name: str) -> None:
        """Show a figure, and save it as PNG and PDF."""
        from ..plot.style import png_bytes

        picture = png_bytes(figure)
        with atomic_path(self.out / "figures" / f"{name}.png") as temporary:
            temporary.write_bytes(picture)
        figure.set_layout_engine("none")
        with atomic_path(self.out / "figures" / f"{name}.pdf") as temporary:
            figure.savefig(temporary)
        display({"image/png": picture, "text/plain": figure.get_suptitle()}, raw=True)

    def tree(self, tree: Any, name: str, labels: pd.Series | None = None) -> None:
        """Save a tree as Newick and, with labels, an iTOL annotation file beside it."""
        from ..plot.style import group_colours
        from ..trees.export import write_itol
        from ..trees.newick import write_newick

        write_newick(tree, self.out / f"{name}.nwk", digits=6)
        if labels is not None:
            write_itol(labels, group_colours(labels), self.out / f"{name}.itol.txt")

    def distances(self, distances: Any, name: str) -> None:
        """Save distances as CSV and as a PHYLIP matrix, and show a corner of them."""
        from ..trees.export import write_phylip

        table = distances.to_data_frame().rename_axis("id")
        self.table(table, name, rows=0)
        write_phylip(distances, self.out / f"{name}.phy")
        self.table(table.iloc[:6, :6])

    def claims(self, name: str) -> None:
        """Show a run's entry in ``claims.yml`` beside the tables saved so far, if it is named."""
        if not name:
            self.say("This run is not set to test a paper's claims.")
            return
        table = claims.judge(name, self.out).drop(columns=["source", "run"])
        self.table(table.set_index("claim"), "claims", rows=100)


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.{4 if 0.999 < value < 1 else 3}g}"
