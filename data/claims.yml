# What each paper claims, and which result tests it. Keys are runs of notebooks/runs.yml.
#
#   table, row, column  the cell of data/results/RUN that holds our figure; of several rows, the best
#   minus               rows whose best value is subtracted, for a claim that one method beats others
#   paper               the paper's figure
#   rule, bound         "at least" (the default), "at most" or "above" the bound, which defaults to
#                       the paper's figure; or "near": within the bound of the paper's figure
#
# A claim without a table has no test here, and is listed as not run.

phylogeny-rhinovirus-90:
  source: K-mer topology
  dataset: rhinovirus-90
  claims:
    - claim: "Topology makes every rhinovirus species a clade (share of groups; Figure 4)"
      table: methods
      row: topology
      column: share
      paper: 1

phylogeny-mammal-mito:
  source: K-mer topology
  dataset: mammal-mito
  claims:
    - claim: "Topology makes every mammalian order a clade (share of groups; Figure 3)"
      table: methods
      row: topology
      column: share
      paper: 1
    - claim: "Natural vector, FFP-JS, FFP-KL, Markov, Fourier: each breaks a group (best share of groups; Figure 3)"
      table: methods
      row: [natural-vector, ffp-js, ffp-kl, markov, fourier]
      column: share
      rule: at most
      bound: 0.99

phylogeny-rhinovirus:
  source: K-mer topology
  dataset: rhinovirus
  claims:
    - claim: "Topology makes every rhinovirus species a clade (share of groups; Figure 4)"
      table: methods
      row: topology
      column: share
      paper: 1
    - claim: "Fourier makes every rhinovirus species a clade (Figure 4)"
      table: methods
      row: fourier
      column: share
      paper: 1
    - claim: "Natural vector, FFP-JS, FFP-KL, Markov: each breaks a group (best share of groups; Figure 4)"
      table: methods
      row: [natural-vector, ffp-js, ffp-kl, markov]
      column: share
      rule: at most
      bound: 0.99

phylogeny-sars-cov-2:
  source: K-mer topology
  dataset: sars-cov-2-variants
  claims:
    - claim: "The persistent Laplacian makes every SARS-CoV-2 variant a clade (mean share over draws; Figure 5)"
      table: draws-summary
      row: laplacian
      column: mean share
      paper: 1
    - claim: "It beats the five baselines (margin in that share; Figure 5)"
      table: draws-summary
      row: laplacian
      minus: [natural-vector, ffp-js, ffp-kl, markov, fourier]
      column: mean share
      rule: above
      bound: 0
    - claim: "It beats Betti numbers at one scale (margin; Figure S9)"
      table: draws-summary
      row: laplacian
      minus: [topology]
      column: mean share
      rule: above
      bound: 0
    - claim: "The eigenvalues add to the multiscale distance (margin; section S5)"
      table: draws-summary
      row: laplacian
      minus: [multiscale]
      column: mean share
      rule: above
      bound: 0

phylogeny-hepatitis-e:
  source: K-mer topology
  dataset: hepatitis-e
  claims:
    - claim: "Topology makes every hepatitis E genotype a clade (share of groups; Figure S4)"
      table: methods
      row: topology
      column: share
      paper: 1
    - claim: "FFP-JS makes every hepatitis E genotype a clade (Figure S4)"
      table: methods
      row: ffp-js
      column: share
      paper: 1
    - claim: "FFP-KL makes every hepatitis E genotype a clade (Figure S4)"
      table: methods
      row: ffp-kl
      column: share
      paper: 1
    - claim: "Natural vector, Markov, Fourier: each breaks a group (best share of groups; Figure S4)"
      table: methods
      row: [natural-vector, markov, fourier]
      column: share
      rule: at most
      bound: 0.99

phylogeny-influenza-ha:
  source: K-mer topology
  dataset: influenza-ha
  claims:
    - claim: "Topology makes every influenza subtype a clade (share of groups; Figure S5)"
      table: methods
      row: topology
      column: share
      paper: 1
    - claim: "FFP-JS makes every influenza subtype a clade (Figure S5)"
      table: methods
      row: ffp-js
      column: share
      paper: 1
    - claim: "FFP-KL makes every influenza subtype a clade (Figure S5)"
      table: methods
      row: ffp-kl
      column: share
      paper: 1
    - claim: "Natural vector, Markov, Fourier: each breaks a group (best share of groups; Figure S5)"
      table: methods
      row: [natural-vector, markov, fourier]
      column: share
      rule: at most
      bound: 0.99

phylogeny-ebolavirus:
  source: K-mer topology
  dataset: ebolavirus
  claims:
    - claim: "Topology makes every ebolavirus type a clade (share of groups; Figure S6)"
      table: methods
      row: topology
      column: share
      paper: 1
    - claim: "The natural vector makes every ebolavirus type a clade (Figure S6)"
      table: methods
      row: natural-vector
      column: share
      paper: 1
    - claim: "FFP-JS makes every ebolavirus type a clade (Figure S6)"
      table: methods
      row: ffp-js
      column: share
      paper: 1
    - claim: "FFP-KL makes every ebolavirus type a clade (Figure S6)"
      table: methods
      row: ffp-kl
      column: share
      paper: 1
    - claim: "Markov makes every ebolavirus type a clade (Figure S6)"
      table: methods
      row: markov
      column: share
      paper: 1
    - claim: "Fourier makes every ebolavirus type a clade (Figure S6)"
      table: methods
      row: fourier
      column: share
      paper: 1

phylogeny-ebolavirus-outbreaks:
  source: K-mer topology
  dataset: ebolavirus
  relation: substitute  # The paper's outbreaks are by place and year; our labels have the year only.
  claims:
    - claim: "Topology makes every ebolavirus type and EBOV outbreak year a clade (share of groups; Figure S6)"
      table: methods
      row: topology
      column: share
      paper: 1
    - claim: "The natural vector makes every ebolavirus type and EBOV outbreak year a clade (Figure S6)"
      table: methods
      row: natural-vector
      column: share
      paper: 1
    - claim: "FFP-JS makes every ebolavirus type and EBOV outbreak year a clade (Figure S6)"
      table: methods
      row: ffp-js
      column: share
      paper: 1
    - claim: "FFP-KL makes every ebolavirus type and EBOV outbreak year a clade (Figure S6)"
      table: methods
      row: ffp-kl
      column: share
      paper: 1
    - claim: "Markov makes every ebolavirus type and EBOV outbreak year a clade (Figure S6)"
      table: methods
      row: markov
      column: share
      paper: 1
    - claim: "Fourier: each breaks a group (best share of groups; Figure S6)"
      table: methods
      row: [fourier]
      column: share
      rule: at most
      bound: 0.99

phylogeny-bacteria-genomes:
  source: K-mer topology
  dataset: bacteria-genomes
  claims:
    - claim: "Topology makes every bacterial family a clade (share of groups; Figure S7)"
      table: methods
      row: topology
      column: share
      paper: 1
    - claim: "The natural vector makes every bacterial family a clade (Figure S7)"
      table: methods
      row: natural-vector
      column: share
      paper: 1
    - claim: "FFP-JS makes every bacterial family a clade (Figure S7)"
      table: methods
      row: ffp-js
      column: share
      paper: 1
    - claim: "FFP-KL makes every bacterial family a clade (Figure S7)"
      table: methods
      row: ffp-kl
      column: share
      paper: 1
    - claim: "Markov makes every bacterial family a clade (Figure S7)"
      table: methods
      row: markov
      column: share
      paper: 1
    - claim: "Fourier makes every bacterial family a clade (Figure S7)"
      table: methods
      row: fourier
      column: share
      paper: 1

phylogeny-bacteria-substitute:
  source: K-mer topology
  dataset: bacteria-substitute
  claims:
    - claim: "Topology makes every bacterial group a clade (share of groups; Figure S7)"
      table: methods
      row: topology
      column: share
      paper: 1
    - claim: "The natural vector makes every bacterial group a clade (Figure S7)"
      table: methods
      row: natural-vector
      column: share
      paper: 1
    - claim: "FFP-JS makes every bacterial group a clade (Figure S7)"
      table: methods
      row: ffp-js
      column: share
      paper: 1
    - claim: "FFP-KL makes every bacterial group a clade (Figure S7)"
      table: methods
      row: ffp-kl
      column: share
      paper: 1
    - claim: "Markov makes every bacterial group a clade (Figure S7)"
      table: methods
      row: markov
      column: share
      paper: 1
    - claim: "Fourier makes every bacterial group a clade (Figure S7)"
      table: methods
      row: fourier
      column: share
      paper: 1

classification:
  source: K-mer topology
  dataset: rna-viruses
  claims:
    - claim: "1-NN accuracy of topology (NCBI 2024 All, Table S1)"
      table: nearest-neighbour
      row: topology
      column: accuracy
      paper: 0.901
      rule: near
      bound: 0.02
    - claim: "Topology beats the five baselines (margin in 1-NN accuracy; NCBI 2024 All, Table S1)"
      table: nearest-neighbour
      row: topology
      minus: [natural-vector, ffp-js, ffp-kl, markov, fourier]
      column: accuracy
      paper: 0.069
      rule: above
      bound: 0
    - claim: "5-NN accuracy of topology (NCBI 2024 All, Table S2)"
      table: five-neighbours
      row: topology
      column: accuracy
      paper: 0.88
      rule: near
      bound: 0.02
    - claim: "5-NN macro F1 of topology (NCBI 2024 All, Table S2)"
      table: five-neighbours
      row: topology
      column: F1
      paper: 0.808
      rule: near
      bound: 0.02
    - claim: "Topology alone is best at k = 5 (margin over smaller k; Figure 2b)"
      table: by-k
      row: 5
      minus: [1, 2, 3, 4]
      column: topology
      rule: above
      bound: 0
    - claim: "FFP-JS is best at k = 3 (margin over larger k; Figure 2b)"
      table: by-k
      row: 3
      minus: [4, 5]
      column: ffp-js
      rule: above
      bound: 0

classification-ncbi-2020:
  source: K-mer topology
  dataset: ncbi-2020
  claims:
    - claim: "1-NN accuracy of topology (NCBI 2020, Table S1)"
      table: nearest-neighbour
      row: topology
      column: accuracy
      paper: 0.933
      rule: near
      bound: 0.02
    - claim: "Topology beats the five baselines (margin in 1-NN accuracy; NCBI 2020, Table S1)"
      table: nearest-neighbour
      row: topology
      minus: [natural-vector, ffp-js, ffp-kl, markov, fourier]
      column: accuracy
      paper: 0.054
      rule: above
      bound: 0
    - claim: "5-NN accuracy of topology (NCBI 2020, Table S2)"
      table: five-neighbours
      row: topology
      column: accuracy
      paper: 0.912
      rule: near
      bound: 0.02
    - claim: "5-NN macro F1 of topology (NCBI 2020, Table S2)"
      table: five-neighbours
      row: topology
      column: F1
      paper: 0.886
      rule: near
      bound: 0.02
    - claim: "Topology alone is best at k = 5 (margin over smaller k; Figure 2b)"
      table: by-k
      row: 5
      minus: [1, 2, 3, 4]
      column: topology
      rule: above
      bound: 0
    - claim: "FFP-JS is best at k = 3 (margin over larger k; Figure 2b)"
      table: by-k
      row: 3
      minus: [4, 5]
      column: ffp-js
      rule: above
      bound: 0

classification-ncbi-2022:
  source: K-mer topology
  dataset: ncbi-2022
  claims:
    - claim: "1-NN accuracy of topology (NCBI 2022, Table S1)"
      table: nearest-neighbour
      row: topology
      column: accuracy
      paper: 0.92
      rule: near
      bound: 0.02
    - claim: "Topology beats the five baselines (margin in 1-NN accuracy; NCBI 2022, Table S1)"
      table: nearest-neighbour
      row: topology
      minus: [natural-vector, ffp-js, ffp-kl, markov, fourier]
      column: accuracy
      paper: 0.045
      rule: above
      bound: 0
    - claim: "5-NN accuracy of topology (NCBI 2022, Table S2)"
      table: five-neighbours
      row: topology
      column: accuracy
      paper: 0.9
      rule: near
      bound: 0.02
    - claim: "5-NN macro F1 of topology (NCBI 2022, Table S2)"
      table: five-neighbours
      row: topology
      column: F1
      paper: 0.821
      rule: near
      bound: 0.02
    - claim: "Topology alone is best at k = 5 (margin over smaller k; Figure 2b)"
      table: by-k
      row: 5
      minus: [1, 2, 3, 4]
      column: topology
      rule: above
      bound: 0
    - claim: "FFP-JS is best at k = 3 (margin over larger k; Figure 2b)"
      table: by-k
      row: 3
      minus: [4, 5]
      column: ffp-js
      rule: above
      bound: 0

classification-ncbi-2024:
  source: K-mer topology
  dataset: ncbi-2024
  claims:
    - claim: "1-NN accuracy of topology (NCBI 2024, Table S1)"
      table: nearest-neighbour
      row: topology
      column: accuracy
      paper: 0.898
      rule: near
      bound: 0.02
    - claim: "Topology beats the five baselines (margin in 1-NN accuracy; NCBI 2024, Table S1)"
      table: nearest-neighbour
      row: topology
      minus: [natural-vector, ffp-js, ffp-kl, markov, fourier]
      column: accuracy
      paper: 0.069
      rule: above
      bound: 0
    - claim: "5-NN accuracy of topology (NCBI 2024, Table S2)"
      table: five-neighbours
      row: topology
      column: accuracy
      paper: 0.877
      rule: near
      bound: 0.02
    - claim: "5-NN macro F1 of topology (NCBI 2024, Table S2)"
      table: five-neighbours
      row: topology
      column: F1
      paper: 0.803
      rule: near
      bound: 0.02
    - claim: "Topology alone is best at k = 5 (margin over smaller k; Figure 2b)"
      table: by-k
      row: 5
      minus: [1, 2, 3, 4]
      column: topology
      rule: above
      bound: 0
    - claim: "FFP-JS is best at k = 3 (margin over larger k; Figure 2b)"
      table: by-k
      row: 3
      minus: [4, 5]
      column: ffp-js
      rule: above
      bound: 0

classification-ncbi-2024-all:
  source: K-mer topology
  dataset: ncbi-2024-all
  claims:
    - claim: "1-NN accuracy of topology (NCBI 2024 All, Table S1)"
      table: nearest-neighbour
      row: topology
      column: accuracy
      paper: 0.901
      rule: near
      bound: 0.02
    - claim: "Topology beats the five baselines (margin in 1-NN accuracy; NCBI 2024 All, Table S1)"
      table: nearest-neighbour
      row: topology
      minus: [natural-vector, ffp-js, ffp-kl, markov, fourier]
      column: accuracy
      paper: 0.069
      rule: above
      bound: 0
    - claim: "5-NN accuracy of topology (NCBI 2024 All, Table S2)"
      table: five-neighbours
      row: topology
      column: accuracy
      paper: 0.88
      rule: near
      bound: 0.02
    - claim: "5-NN macro F1 of topology (NCBI 2024 All, Table S2)"
      table: five-neighbours
      row: topology
      column: F1
      paper: 0.808
      rule: near
      bound: 0.02
    - claim: "Topology alone is best at k = 5 (margin over smaller k; Figure 2b)"
      table: by-k
      row: 5
      minus: [1, 2, 3, 4]
      column: topology
      rule: above
      bound: 0
    - claim: "FFP-JS is best at k = 3 (margin over larger k; Figure 2b)"
      table: by-k
      row: 3
      minus: [4, 5]
      column: ffp-js
      rule: above
      bound: 0

characteristic-kmers-sars-cov-2:
  source: Evaluation trees
  dataset: sars-cov-2-early
  claims:
    - claim: "Leaves of the tree with k up to 5"
      table: features
      row: k up to 5
      column: leaves
      paper: 224
      rule: near
      bound: 22
    - claim: "Leaves of the tree with k up to 10"
      table: features
      row: k up to 10
      column: leaves
      paper: 3464
      rule: near
      bound: 346
    - claim: "Leaves of the tree with k up to 80"
      table: features
      row: k up to 80
      column: leaves
      paper: 3861
      rule: near
      bound: 386
    - claim: "K-mers left by the filters with k up to 5"
      table: features
      row: k up to 5
      column: kept
      paper: 148
      rule: near
      bound: 37
    - claim: "K-mers left by the filters with k up to 10"
      table: features
      row: k up to 10
      column: kept
      paper: 45
      rule: near
      bound: 11
    - claim: "K-mers left by the filters with k up to 80"
      table: features
      row: k up to 80
      column: kept
      paper: 236
      rule: near
      bound: 59
    - claim: "The clusters for k up to 5 and 10 agree better than either does with 80 (margin of Fowlkes-Mallows; Figure 2E)"
      table: agreement
      row: k up to 5 / k up to 10
      column: Fowlkes-Mallows
      minus: ["k up to 5 / k up to 80", "k up to 10 / k up to 80"]
      rule: above
      bound: 0
    - claim: "Fowlkes-Mallows between the phylogeny and k up to 5 (Figure 2E)"
      table: agreement
      row: k up to 5 / NJ tree
      column: Fowlkes-Mallows
      paper: 0.5
      rule: near
      bound: 0.1
    - claim: "Fowlkes-Mallows between the phylogeny and k up to 10 (Figure 2E)"
      table: agreement
      row: k up to 10 / NJ tree
      column: Fowlkes-Mallows
      paper: 0.5
      rule: near
      bound: 0.1
    - claim: "Fowlkes-Mallows between the phylogeny and k up to 80 (Figure 2E)"
      table: agreement
      row: k up to 80 / NJ tree
      column: Fowlkes-Mallows
      paper: 0.5
      rule: near
      bound: 0.1
    - claim: "Share of the variance in the first 10 components"
      table: components
      row: PC10
      column: cumulative
      paper: 0.9
      rule: near
      bound: 0.05
    - claim: "Share of the variance in PC1"
      table: components
      row: PC1
      column: share
      paper: 0.286
      rule: near
      bound: 0.05
    - claim: "Share of the variance in PC2"
      table: components
      row: PC2
      column: share
      paper: 0.16
      rule: near
      bound: 0.05
    - claim: "PC2 correlates with the day of sampling (size of Pearson's r; Figure 3A)"
      table: components
      row: PC2
      column: "|r|"
      paper: 0.33
      rule: near
      bound: 0.1
    - claim: "The two complementary clusters of k-mers are the closest in Levenshtein distance (rank; Figure 4B)"
      table: kmer-cluster-pairs
      row: 1
      column: rank
      rule: at most
      bound: 1
    - claim: "The clusters of genomes differ in date (Kruskal-Wallis p; Figure 4C)"
      table: cluster-dates
      row: dates
      column: p
      rule: at most
      bound: 0.05
    - claim: "The count table is made much faster than a Clustal Omega alignment (Table 2)"

codon-svm-alpha-beta:
  source: KRSCU
  dataset: sars-cov-2-variants
  claims:
    - claim: "Accuracy of RSCU on Alpha against Beta (Table 3)"
      table: scores
      row: "RSCU, paper"
      column: accuracy
      paper: 0.823
      rule: near
      bound: 0.03
    - claim: "MCC of RSCU on Alpha against Beta (Table 3)"
      table: scores
      row: "RSCU, paper"
      column: MCC
      paper: 0.649
      rule: near
      bound: 0.06
    - claim: "Accuracy of K-mer on Alpha against Beta (Table 3)"
      table: scores
      row: "K-mer, paper"
      column: accuracy
      paper: 0.859
      rule: near
      bound: 0.03
    - claim: "MCC of K-mer on Alpha against Beta (Table 3)"
      table: scores
      row: "K-mer, paper"
      column: MCC
      paper: 0.723
      rule: near
      bound: 0.06
    - claim: "Accuracy of KRSCU on Alpha against Beta (Table 3)"
      table: scores
      row: "KRSCU, paper"
      column: accuracy
      paper: 0.876
      rule: near
      bound: 0.03
    - claim: "MCC of KRSCU on Alpha against Beta (Table 3)"
      table: scores
      row: "KRSCU, paper"
      column: MCC
      paper: 0.753
      rule: near
      bound: 0.06
    - claim: "K-mer beats RSCU (margin of accuracy; Table 2)"
      table: scores
      row: "K-mer, paper"
      column: accuracy
      minus: ["RSCU, paper"]
      paper: 0.036
      rule: above
      bound: 0
    - claim: "KRSCU beats both of its parts (margin of accuracy; Table 3)"
      table: scores
      row: "KRSCU, paper"
      column: accuracy
      minus: ["RSCU, paper", "K-mer, paper"]
      paper: 0.017
      rule: above
      bound: 0
    - claim: "KRSCU beats both of its parts, with real frames and scaling (margin of accuracy)"
      table: scores
      row: "KRSCU, ours"
      column: accuracy
      minus: ["RSCU, ours", "K-mer, ours"]
      paper: 0.017
      rule: above
      bound: 0

topic-phylogeny-yeast:
  source: Topic models
  dataset: yeast
  claims:
    - claim: "The topic tree is closer to the reference than random trees (share of random trees as close)"
      table: scores
      row: "paper, remove"
      column: random trees as close
      rule: at most
      bound: 0.01

topic-phylogeny-mammals-orthomam:
  source: Topic models
  dataset: mammals-orthomam
  claims:
    - claim: "Mammals, words with gaps or N left out: RF 60 of 174 (as a share)"
      table: scores
      row: "paper, skip-words"
      column: share
      paper: 0.345
      rule: at most
    - claim: "Mammals, columns with gaps removed: RF 64 of 174 (as a share)"
      table: scores
      row: "paper, drop-columns"
      column: share
      paper: 0.368
      rule: at most
    - claim: "Mammals, gaps removed: RF 90 of 174 (as a share)"
      table: scores
      row: "paper, remove"
      column: share
      paper: 0.517
      rule: at most
    - claim: "Mammals, gaps and N kept: RF 80 of 174 (as a share)"
      table: scores
      row: "paper, keep"
      column: share
      paper: 0.46
      rule: at most
    - claim: "Leaving out words with gaps beats removing gaps (difference in RF)"
      table: scores
      row: "paper, remove"
      minus: ["paper, skip-words"]
      column: rf
      paper: 30
      rule: above
      bound: 0
    - claim: "The topic tree is closer to the reference than random trees (share of random trees as close)"
      table: scores
      row: "paper, skip-words"
      column: random trees as close
      rule: at most
      bound: 0.01

topic-phylogeny-treecreepers:
  source: Topic models
  dataset: treecreepers
  claims:
    - claim: "The automatic k is 8 (median over loci)"
      table: models
      row: "paper, remove"
      column: k
      paper: 8
      rule: near
      bound: 0
    - claim: "The consensus separates the two species and follows geography (Figure 3b; needs the species and place of each population)"
    - claim: "The topic tree is as good as that of SVDquartets, or better (Figure 3c; needs PAUP*)"
    - claim: "The topic tree resembles that of Mash (Figure 3d; the paper gives no measure)"

topic-phylogeny-mammals:
  source: Topic models
  dataset: mammals
  claims:
    - claim: "1,719 loci are left once columns with gaps are removed"
      table: models
      row: "paper, drop-columns"
      column: loci
      paper: 1719
      rule: near
      bound: 86
    - claim: "Mammals, words with gaps or N left out: RF to the tree of Liu et al. (needs that tree as true_tree)"
      table: scores
      row: "paper, skip-words"
      column: rf
      paper: 60
      rule: at most
    - claim: "Mammals, columns with gaps removed: RF to the tree of Liu et al. (needs that tree as true_tree)"
      table: scores
      row: "paper, drop-columns"
      column: rf
      paper: 64
      rule: at most
    - claim: "Mammals, gaps removed: RF to the tree of Liu et al. (needs that tree as true_tree)"
      table: scores
      row: "paper, remove"
      column: rf
      paper: 90
      rule: at most
    - claim: "Mammals, gaps and N kept: RF to the tree of Liu et al. (needs that tree as true_tree)"
      table: scores
      row: "paper, keep"
      column: rf
      paper: 80
      rule: at most

# 0.24 is the 95% error of a difference between shares near a half, from 20 and 100 replicates.
topic-simulation:
  source: Topic models
  dataset: simulated loci
  relation: simulated
  claims:
    - claim: "Table 1, 7 species, Aligned, 20 loci: share of close trees"
      table: accuracy
      row: "7 tips, indels 0.02, keep, 20 loci: paper"
      column: close
      paper: 0.78
      rule: near
      bound: 0.24
    - claim: "Table 1, 7 species, Not Aligned, 20 loci: share of close trees"
      table: accuracy
      row: "7 tips, indels 0.02, remove, 20 loci: paper"
      column: close
      paper: 0.67
      rule: near
      bound: 0.24
    - claim: "Table 1, 7 species, No gap-kmer, 20 loci: share of close trees"
      table: accuracy
      row: "7 tips, indels 0.02, skip-words, 20 loci: paper"
      column: close
      paper: 0.78
      rule: near
      bound: 0.24
    - claim: "Table 1, 14 species, Aligned, 20 loci: share of close trees"
      table: accuracy
      row: "14 tips, indels 0.02, keep, 20 loci: paper"
      column: close
      paper: 0.64
      rule: near
      bound: 0.24
    - claim: "Table 1, 14 species, Not Aligned, 20 loci: share of close trees"
      table: accuracy
      row: "14 tips, indels 0.02, remove, 20 loci: paper"
      column: close
      paper: 0.74
      rule: near
      bound: 0.24
    - claim: "Table 1, 14 species, No gap-kmer, 20 loci: share of close trees"
      table: accuracy
      row: "14 tips, indels 0.02, skip-words, 20 loci: paper"
      column: close
      paper: 0.58
      rule: near
      bound: 0.24
    - claim: "Table 2, 7 species, Aligned, 20 loci: share of close trees"
      table: accuracy
      row: "7 tips, indels 0.2, keep, 20 loci: paper"
      column: close
      paper: 0.62
      rule: near
      bound: 0.24
    - claim: "Table 2, 7 species, Not Aligned, 20 loci: share of close trees"
      table: accuracy
      row: "7 tips, indels 0.2, remove, 20 loci: paper"
      column: close
      paper: 0.57
      rule: near
      bound: 0.24
    - claim: "Table 2, 7 species, No gap-kmer, 20 loci: share of close trees"
      table: accuracy
      row: "7 tips, indels 0.2, skip-words, 20 loci: paper"
      column: close
      paper: 0.57
      rule: near
      bound: 0.24
    - claim: "Table 2, 14 species, Aligned, 20 loci: share of close trees"
      table: accuracy
      row: "14 tips, indels 0.2, keep, 20 loci: paper"
      column: close
      paper: 0.58
      rule: near
      bound: 0.24
    - claim: "Table 2, 14 species, Not Aligned, 20 loci: share of close trees"
      table: accuracy
      row: "14 tips, indels 0.2, remove, 20 loci: paper"
      column: close
      paper: 0.0
      rule: near
      bound: 0.24
    - claim: "Table 2, 14 species, No gap-kmer, 20 loci: share of close trees"
      table: accuracy
      row: "14 tips, indels 0.2, skip-words, 20 loci: paper"
      column: close
      paper: 0.63
      rule: near
      bound: 0.24
    - claim: "With 1,000 loci, most cells reach a share of 0.9 or more (Tables 1 and 2; needs the whole grid)"

topic-reads:
  source: Topic models
  dataset: simulated reads
  relation: substitute
  claims:
    - claim: "Raw reads with k = 20 give a tree within RF 2 of the reference (Figure 5)"
      table: sweep
      row: 20
      column: paper
      paper: 2
      rule: at most
    - claim: "The best k is 18 to 25 on PacBio reads of 12 birds (Figure S9; needs those reads)"
