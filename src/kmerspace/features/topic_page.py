"""An interactive pyLDAvis page of one locus's topics, which works offline."""

import html
from pathlib import Path
from typing import Any

import numpy as np

from .._core.errors import InputError
from .._core.files import PathLike, write_text
from .._core.limits import check_integer
from ..sequences.loci import LociLike, as_loci
from .topics import fit_models, topic_settings, usable_words
from .words import make_corpus

_PAGE = """<!DOCTYPE html>
<html><head><meta charset="utf-8"><title>{title}</title><style>{style}</style></head>
<body><h1>{title}</h1><div id="topics"></div>
<script>{d3}</script>
<script>{ldavis}</script>
<script>new LDAvis("#topics", {data});</script>
</body></html>
"""


def write_topic_page(
    loci: LociLike,
    locus: str | int,
    path: PathLike,
    preset: str | None = None,
    seed: int = 0,
    **options: Any,
) -> None:
    """Write the pyLDAvis page of a locus, given by name or position, as one HTML file.

    It shows the first restart of the model that ``topic_tree`` fits with the same arguments.
    """
    try:
        import pyLDAvis
    except ImportError:
        raise InputError("Topic pages need the ldavis extra: pip install '.[ldavis]'.") from None

    loci = as_loci(loci)
    settings = topic_settings(preset, options).sized(loci)
    everything = make_corpus(loci[locus], settings)
    name = locus if isinstance(locus, str) else loci.names[locus]
    words = usable_words(everything, settings, merge=False)
    if len(words) < 2:
        raise InputError(f"The locus {name!r} has too few usable words for a page of topics.")
    is_merged = settings.engine == "compiled"
    corpus = usable_words(everything, settings, merge=is_merged)
    model = fit_models(corpus, settings, check_integer("seed", seed, 0), 0)[0]
    _, totals, patterns = words.describe()
    columns = np.searchsorted(corpus.describe()[2], patterns) if is_merged else slice(None)
    strengths = model.strengths[:, columns].astype(float)
    prepared = pyLDAvis.prepare(
        strengths / strengths.sum(axis=1, keepdims=True), model.frequencies, words.tokens(),
        words.vocabulary(), totals, mds=lambda topics: pyLDAvis.js_PCoA(topics).real,
        n_jobs=1, sort_topics=False,
    )  # fmt: skip
    urls = pyLDAvis.urls
    files = {"style": urls.LDAVIS_CSS_LOCAL, "d3": urls.D3_LOCAL, "ldavis": urls.LDAVIS_LOCAL}
    inline = {key: Path(file).read_text(encoding="utf-8") for key, file in files.items()}
    page = _PAGE.format(title=html.escape(f"Topics of {name}"), data=prepared.to_json(), **inline)
    write_text(Path(path).expanduser(), page)
