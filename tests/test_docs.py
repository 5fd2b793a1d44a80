"""The examples of the manual run as written, in a folder with the files that they name."""

import re
import shlex

import pandas as pd
import pytest

import kmerspace as ks
from kmerspace._core import cache, places
from kmerspace.compendium.command import main

PAGES = [places.ROOT / "README.md", *sorted((places.ROOT / "docs").glob("*.md"))]
EXAMPLES = {
    f"{page.stem}-{number}": (language, code)
    for page in PAGES
    for number, (language, code) in enumerate(
        re.findall(r"```(python|sh)\n(.*?)```", page.read_text("utf-8"), re.S)
    )
    if language == "python" or code.startswith("kmerspace")
}


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cache, "_active", [])
    data = ks.datasets.load("influenza-dated").labelled(["2002", "2006"])
    genomes = ks.draw_genomes(data.genomes, data.labels, 20)
    table = data.metadata.loc[genomes.ids]
    for name in ("genomes.fasta", "queries.fasta"):
        ks.write_fasta(genomes, name)
    for name in ("groups.csv", "samples.csv"):
        table.to_csv(name)
    text = str(genomes[0]).lower()
    (tmp_path / "reference.gb").write_text(
        f"LOCUS       HA1 {len(text)} bp DNA linear VRL 01-JAN-2002\n"
        "FEATURES             Location/Qualifiers\n"
        f"     CDS             1..{len(text)}\n"
        '                     /gene="HA1"\n'
        f"ORIGIN\n        1 {text}\n//\n"
    )
    for seed in range(3):
        ks.write_fasta(
            ks.simulate.sequences("((a:.02,b:.02):.02,(c:.02,d:.02):.02,e:.03);", 300, seed=seed),
            f"my-loci/{seed}.fasta",
        )
    pd.DataFrame({"individual": list("abcde"), "population": list("ABCDD")}).to_csv(
        "populations.tsv", sep="\t", index=False
    )


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(files, name):
    language, code = EXAMPLES[name]
    if language == "python":
        exec(code, {})
    else:
        for line in code.replace("\\\n", "").splitlines():
            assert main(shlex.split(line, comments=True)[1:]) == 0


def test_the_api_page_names_everything_and_links_resolve():
    page = (places.ROOT / "docs" / "api.md").read_text("utf-8")
    assert not set(ks.__all__) - set(re.findall(r"`(?:ks\.)?(\w+)`", page))
    for source in PAGES:
        for target in re.findall(r"\]\((?!http)([^)#]+)", source.read_text("utf-8")):
            assert (source.parent / target).exists(), target
