"""Write r-values.json: what R's caret, stats, ape and seqinr give on simulated input.

Run `python -m tests.reference.make_r_values` from the repository's root. It needs Debian's
r-cran-caret, r-cran-ape and r-cran-seqinr.
"""

import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from tests.helpers import bases, mutate

SCRIPT = """
save <- function(x, name) writeLines(sprintf("%.15g", as.numeric(t(x))), paste0(name, ".out"))
counts <- as.matrix(read.table("counts"))
metrics <- caret::nearZeroVar(counts, saveMetrics = TRUE)
save(metrics$nzv, "near_zero")
save(metrics$freqRatio, "frequency_ratio")
save(metrics$percentUnique, "percent_unique")

points <- as.matrix(read.table("points"))
ward <- hclust(dist(points), method = "ward.D")
save(ward$height, "ward_heights")
save(cophenetic(ward), "ward_cophenetic")
save(cutree(ward, 4), "ward_clusters")
pca <- prcomp(points, center = TRUE, scale. = TRUE)
save(pca$x, "pca_scores")
save(pca$sdev^2 / sum(pca$sdev^2), "pca_shares")

alignment <- ape::read.dna("alignment", format = "fasta")
logdet <- ape::dist.dna(alignment, model = "logdet")
save(logdet, "logdet")
save(ape::dist.dna(alignment, model = "paralin"), "paralinear")
save(as.dist(cophenetic(ape::nj(logdet))[labels(logdet), labels(logdet)]), "nj_paths")

genes <- seqinr::read.fasta("genes")
save(t(sapply(genes, seqinr::uco, index = "rscu", NA.rscu = 0)), "rscu")

packages <- c("stats", "caret", "ape", "seqinr")
cat(paste(packages, sapply(packages, function(p) format(packageVersion(p))), collapse = ", "))
"""


def simulate():
    random = np.random.default_rng(5)
    columns = [random.poisson(mean, 100) for mean in np.geomspace(0.005, 30, 20)]
    columns += [np.full(100, 3)]
    # Either side of each threshold: ratios of 19 and 24, and 10 and 11 distinct values.
    columns += [np.arange(100) < rare for rare in (4, 5)]
    columns += [np.maximum(np.arange(100) - 100 + distinct, 0) for distinct in (10, 11)]
    family = [bases(random, 400, [0.35, 0.15, 0.2, 0.3])]
    for _ in range(7):
        family.append(mutate(random, family[random.integers(len(family))], 0.06))
    family = [mutate(random, member, 0.05) for member in family]
    family[1] = family[1][:30] + "-" * 9 + family[1][39:]
    family[4] = family[4][:200] + "NNRY" + family[4][204:]
    sense = [a + b + c for a in "ACGT" for b in "ACGT" for c in "ACGT"]
    sense = [codon for codon in sense if codon not in ("TAA", "TAG", "TGA")]
    genes = {
        f"g{size}": "ATG" + "".join(random.choice(sense, size, p=random.dirichlet([1] * 61))) + stop
        for size, stop in ((12, "TAA"), (90, "TGA"), (600, "TAG"))
    }
    return {
        "counts": np.column_stack(columns).tolist(),
        "points": (random.normal(size=(24, 5)) * [1, 2, 3, 4, 5]).round(4).tolist(),
        "alignment": {f"s{at}": member for at, member in enumerate(family)},
        "genes": genes,
    }


def main():
    given = simulate()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for table in ("counts", "points"):
            np.savetxt(folder / table, given[table])
        for fasta in ("alignment", "genes"):
            (folder / fasta).write_text("".join(f">{n}\n{s}\n" for n, s in given[fasta].items()))
        (folder / "script.R").write_text(SCRIPT)
        versions = subprocess.check_output(["Rscript", "script.R"], cwd=folder, text=True)
        values = {path.stem: np.loadtxt(path).tolist() for path in sorted(folder.glob("*.out"))}
    about = f"Computed in R ({versions}) on simulated input, by make_r_values.py."
    text = json.dumps({"about": about, "input": given, **values})
    Path(__file__).with_name("r-values.json").write_text(text + "\n")


if __name__ == "__main__":
    main()
