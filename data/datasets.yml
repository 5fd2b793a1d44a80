# Every dataset that a notebook can name.
#
#   relation  to the papers: paper (their own), subset, substitute or extra
#   source    bundled (in data/bundled), derived (a selection from a bundled one), ncbi or genbank
#             (downloaded and verified against data/manifests), web (files at fixed addresses),
#             local (no download; installed with `make data FROM=folder`)
#   kind      genomes (the default) or loci
#   tree      a published topology, in data/trees

rna-viruses:
  description: 3,995 RefSeq records of RNA viruses in 80 families; a segment is a record of its own. 3,986 of them are in the k-mer topology paper's NCBI 2024 All list, which also holds DNA viruses.
  relation: substitute
  source: bundled
  origin: &rnavirhost The PyPI package rnavirhost 1.0.5, through scripts/extract_bundled.py.
  credit: &rnavirhost-credit NCBI RefSeq and GenBank and their submitters, as collected by RNAVirHost.
  licence: &rnavirhost-licence Public GenBank records; the package is under the MIT licence.

paramyxoviruses:
  description: The Paramyxoviridae of rna-viruses, labelled by genus.
  relation: extra
  source: derived
  options: {parent: rna-viruses, group: Paramyxoviridae, column: genus}
  origin: *rnavirhost
  credit: *rnavirhost-credit
  licence: *rnavirhost-licence

rhinovirus-90:
  description: 90 of the 116 genomes of the k-mer topology paper's Table S5 (66 rhinovirus A, 23 B and 1 C, without the outgroup).
  relation: subset
  source: bundled
  origin: *rnavirhost
  credit: *rnavirhost-credit
  licence: *rnavirhost-licence

influenza-dated:
  description: 1,441 human influenza haemagglutinin (HA1) sequences with their places and dates, labelled by year.
  relation: substitute
  source: bundled
  origin: Benchmarks/benchmark1.xml of Debian's beast-mcmc-examples 1.10.4, through scripts/extract_bundled.py.
  credit: The BEAST developers and the sequences' submitters.
  licence: LGPL-3.0-or-later

mammal-mito:
  description: 41 mammalian mitochondrial genomes, labelled by order (k-mer topology, Table S4; its text says 42).
  relation: paper
  source: ncbi
  origin: &genbank NCBI GenBank and RefSeq, by accession.
  credit: &topology-credit GenBank's submitters; selected and labelled as in Hozumi and Wei (2024).
  licence: &public Public GenBank records.

rhinovirus:
  description: 113 rhinovirus genomes of species A, B and C, and 3 other enteroviruses (HEV) as an outgroup (k-mer topology, Table S5).
  relation: paper
  source: ncbi
  origin: *genbank
  credit: *topology-credit
  licence: *public

coronavirus:
  description: 30 coronavirus genomes in five groups, and 4 outgroup genomes (k-mer topology, Table S6).
  relation: paper
  source: ncbi
  origin: *genbank
  credit: *topology-credit
  licence: *public

influenza-na:
  description: 38 influenza A neuraminidase genes, labelled by subtype (k-mer topology, Table S7).
  relation: paper
  source: ncbi
  origin: *genbank
  credit: *topology-credit
  licence: *public

influenza-ha:
  description: 30 influenza A haemagglutinin genes of six subtypes. The k-mer topology paper lists no accessions; these are from its group's later study, and the counts agree.
  relation: paper
  source: ncbi
  origin: *genbank
  credit: &cakl-credit GenBank's submitters; selected and labelled as in Suwayyid et al. (arXiv:2508.09406).
  licence: *public

ebolavirus:
  description: 59 ebolavirus genomes of five types, with Zaire ebolavirus (EBOV) also labelled by outbreak year. The k-mer topology paper lists no accessions; these are from its group's later study, and the counts agree.
  relation: paper
  source: ncbi
  origin: *genbank
  credit: *cakl-credit
  licence: *public

hepatitis-e:
  description: 48 hepatitis E virus genomes of four genotypes. The k-mer topology paper lists no accessions; these are from its group's later study, and the counts agree.
  relation: paper
  source: ncbi
  origin: *genbank
  credit: *cakl-credit
  licence: *public

bacteria-16s:
  description: 40 bacterial 16S rDNA sequences, labelled by family (k-mer topology, Table S8).
  relation: paper
  source: ncbi
  origin: *genbank
  credit: *topology-credit
  licence: *public

bacteria-genomes:
  description: 30 bacterial chromosomes of nine families (k-mer topology, Table S9).
  relation: paper
  source: ncbi
  origin: *genbank
  credit: *topology-credit
  licence: *public

bacteria-substitute:
  description: 30 bacterial chromosomes (66 Mb) of nine genera, none of them in the k-mer topology paper's Table S9. Most groups are strains of one species, so the set is easy to cluster.
  relation: substitute
  source: ncbi
  origin: *genbank
  credit: GenBank, RefSeq and their submitters.
  licence: *public

sars-cov-2-variants:
  description: 10,338 open SARS-CoV-2 genomes of 11 variants, in place of the k-mer topology paper's 44 GISAID genomes and the KRSCU paper's 398 unlisted ones. Some are exact duplicates, and the amount of N differs by variant.
  relation: substitute
  source: ncbi
  origin: *genbank
  credit: GenBank and the submitting laboratories; variant labels from github.com/Lotion-3/Assessment-of-S.V.M.-in-SARS-CoV-2-classification-as-an-alternative-to-B.L.A.S.T.
  licence: *public

sars-cov-2-early:
  description: 757 dated SARS-CoV-2 genomes from December 2019 to July 2020, labelled by region, in place of the evaluation-tree paper's 12,474. It is not a random sample.
  relation: substitute
  source: ncbi
  origin: *genbank
  credit: GenBank, the submitting laboratories and Nextstrain.
  licence: *public

sars-cov-2-reference:
  description: The Wuhan-Hu-1 genome, NC_045512.2, with its annotated genes.
  relation: extra
  source: genbank
  origin: *genbank
  credit: NCBI RefSeq and Wu et al. (2020), Nature 579:265.
  licence: *public

ncbi-2020:
  description: The k-mer topology paper's NCBI 2020 set of 6,993 viral records in 83 families (Table S3).
  relation: paper
  source: ncbi
  options:
    list: https://raw.githubusercontent.com/FaisalSuwayyid/CAKL/b3113347c766bd050c688333571638254ead273d/CAKL/data/Yau2020_record_processed.csv
    sha256: a5a6a7abc97bbe1d3156842e2b7bd5c29afd4b6ffb2aea425f8924caa2e19f7b
  origin: *genbank
  credit: NCBI RefSeq; the list is that of Hozumi and Wei (2024), as published by Suwayyid et al.
  licence: *public

ncbi-2022:
  description: The k-mer topology paper's NCBI 2022 set of 11,428 viral records in 123 families (Table S3).
  relation: paper
  source: ncbi
  options:
    list: https://raw.githubusercontent.com/FaisalSuwayyid/CAKL/b3113347c766bd050c688333571638254ead273d/CAKL/data/Yau2022_record_processed.csv
    sha256: 7eedf6e8c931c0d261e3c4e64b965264299bee7f03bfe548bb8509869831000c
  origin: *genbank
  credit: NCBI RefSeq; the list is that of Hozumi and Wei (2024), as published by Suwayyid et al.
  licence: *public

ncbi-2024:
  description: The k-mer topology paper's NCBI 2024 set of 12,154 viral records in 199 families (Table S3).
  relation: paper
  source: ncbi
  options:
    list: https://raw.githubusercontent.com/FaisalSuwayyid/CAKL/b3113347c766bd050c688333571638254ead273d/CAKL/data/NCBI_record_valid_nucleotide.csv
    sha256: 9b640a2066c70efe1084ab308b7e7449639cb8575af1d661b99a0d5431527a05
  origin: *genbank
  credit: NCBI RefSeq; the list is that of Hozumi and Wei (2024), as published by Suwayyid et al.
  licence: *public

ncbi-2024-all:
  description: The k-mer topology paper's NCBI 2024 All set of 13,645 viral records in 209 families (Table S3).
  relation: paper
  source: ncbi
  options:
    list: https://raw.githubusercontent.com/FaisalSuwayyid/CAKL/b3113347c766bd050c688333571638254ead273d/CAKL/data/NCBI_record_valid_count.csv
    sha256: 53f8748b053344d2a8c857cf3e80cf75e0a99643aee39dc8cf341fed7b2f0f4e
  origin: *genbank
  credit: NCBI RefSeq; the list is that of Hozumi and Wei (2024), as published by Suwayyid et al.
  licence: *public

yeast:
  description: 106 aligned genes of 7 Saccharomyces species and Candida albicans. The reference is the tree of the concatenated genes in Rokas et al. (2003).
  relation: substitute
  source: bundled
  kind: loci
  tree: yeast.nwk
  origin: Recombination/arg-rokas.xml of Debian's beast-mcmc-examples 1.10.4, through scripts/extract_bundled.py.
  credit: Rokas, Williams, King and Carroll (2003), as distributed with BEAST.
  licence: LGPL-3.0-or-later

gophers:
  description: 7 aligned loci of pocket gophers (Thomomys, and Orthogeomys as the outgroup), with several individuals of most species. Like the topic-model paper's treecreepers, it has individuals to merge.
  relation: substitute
  source: bundled
  kind: loci
  origin: The files 26, 29, 47, 53, 59, 64 and 72.nex of Debian's beast2-mcmc-examples, through scripts/extract_bundled.py.
  credit: The BEAST 2 developers and the sequences' submitters.
  licence: LGPL-2.1-or-later

frogs:
  description: 5 aligned, unphased loci of East Asian brown frogs in 4 populations. The reference is the fixed tree of BPP's example, not an established truth.
  relation: substitute
  source: local
  kind: loci
  tree: frogs.nwk
  options: {populations_sha256: "9f0bd614125c"}
  origin: examples/frogs of github.com/bpp/bpp at da8caf3aa00cf275cc9a044e0d806e9bbb0e1460, as one FASTA file per locus in loci.tar.xz, and populations.tsv.
  credit: The developers of BPP and the authors of its frog example.
  licence: AGPL-3.0

mammals-orthomam:
  description: 149 aligned OrthoMaM exons of 105 mammals; no locus holds every species. The reference is the tree of Upham, Esselstyn and Jetz (2019), which was not inferred from these loci.
  relation: substitute
  source: local
  kind: loci
  tree: mammals-orthomam.nwk
  origin: Sequences/Mammals/ORTHOMAM-Alignments of github.com/benrkarin/RELEC at a5d772af05f9544cbf0acf46ee125f68a5e5a2c4, cut to the species of the reference tree, as one FASTA file per locus in loci.tar.xz.
  credit: Karin et al. (2020); OrthoMaM (Scornavacca et al. 2019).
  licence: None is stated, so the sequences are not bundled.

treecreepers:
  description: The topic-model paper's 14 loci of two Australian treecreepers in 9 populations. Its download has been tested against a mock only, and has no checksums.
  relation: paper
  source: web
  kind: loci
  options:
    url: https://raw.githubusercontent.com/TaraKhodaei/TopicContml/25c283a745c0ace57e8905faf60493b80a9dff1e/loci_birds/locus{}.txt
    loci: 14
    prefix: 3
  origin: loci_birds of github.com/TaraKhodaei/TopicContml.
  credit: Edwards et al. (2022, 2023), as distributed with TopicContml.
  licence: The repository is under the MIT licence.

mammals:
  description: The topic-model paper's 5,162 aligned loci of 90 vertebrates, mostly mammals. Its download has been tested against a mock only, and has no checksums. The paper's reference tree is not included.
  relation: paper
  source: web
  kind: loci
  options:
    figshare: https://api.figshare.com/v2/articles/6031190
    loci: 5162
  origin: figshare article 6031190.
  credit: Wu et al. (2018); Liu et al. (2017).
  licence: As stated on figshare.
