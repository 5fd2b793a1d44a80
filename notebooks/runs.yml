# Every committed run: `make NAME` executes one, and `make all` those whose data is here.

kmer-topology:
  notebook: kmer-topology

phylogeny:
  notebook: phylogeny

# The k-mer topology paper's trees, with its settings.

phylogeny-rhinovirus-90:
  notebook: phylogeny
  parameters:
    <<: &paper-trees
      methods: [topology, natural-vector, ffp-js, ffp-kl, markov, fourier, mash]
      infer: false
      strand: given
      tree_method: wpgma
    dataset: rhinovirus-90
    claims: phylogeny-rhinovirus-90

phylogeny-mammal-mito:
  notebook: phylogeny
  parameters:
    <<: *paper-trees
    dataset: mammal-mito
    infer: true
    claims: phylogeny-mammal-mito

phylogeny-rhinovirus:
  notebook: phylogeny
  parameters:
    <<: *paper-trees
    dataset: rhinovirus
    claims: phylogeny-rhinovirus

phylogeny-sars-cov-2:
  notebook: phylogeny
  parameters:
    <<: *paper-trees
    dataset: sars-cov-2-variants
    claims: phylogeny-sars-cov-2
    methods: [laplacian, natural-vector, ffp-js, ffp-kl, markov, fourier, topology, multiscale, mash]
    settings: {topology: {k_max: 4}}
    groups: [Alpha, Beta, Gamma, Delta, Lambda, Mu, Omicron]
    per_group: 6
    draws: 10

phylogeny-hepatitis-e:
  notebook: phylogeny
  parameters:
    <<: *paper-trees
    dataset: hepatitis-e
    claims: phylogeny-hepatitis-e

phylogeny-influenza-ha:
  notebook: phylogeny
  parameters:
    <<: *paper-trees
    dataset: influenza-ha
    claims: phylogeny-influenza-ha
    settings: {topology: {k_max: 3}, natural-vector: {k_max: 3}}

phylogeny-ebolavirus:
  notebook: phylogeny
  parameters:
    <<: *paper-trees
    dataset: ebolavirus
    claims: phylogeny-ebolavirus

phylogeny-ebolavirus-outbreaks:
  notebook: phylogeny
  parameters:
    <<: *paper-trees
    dataset: ebolavirus
    claims: phylogeny-ebolavirus-outbreaks
    column: outbreak

phylogeny-bacteria-genomes:
  notebook: phylogeny
  parameters:
    <<: *paper-trees
    dataset: bacteria-genomes
    claims: phylogeny-bacteria-genomes
    settings: {topology: {k_min: 3}}

phylogeny-bacteria-substitute:
  notebook: phylogeny
  parameters:
    <<: *paper-trees
    dataset: bacteria-substitute
    claims: phylogeny-bacteria-substitute
    settings: {topology: {k_min: 3}}

# The paper lists these three sets and shows no tree of them.

phylogeny-coronavirus:
  notebook: phylogeny
  parameters:
    <<: *paper-trees
    dataset: coronavirus

phylogeny-influenza-na:
  notebook: phylogeny
  parameters:
    <<: *paper-trees
    dataset: influenza-na

phylogeny-bacteria-16s:
  notebook: phylogeny
  parameters:
    <<: *paper-trees
    dataset: bacteria-16s

classification:
  notebook: classification
  parameters: {strand: given, claims: classification}

classification-ncbi-2020:
  notebook: classification
  parameters: {dataset: ncbi-2020, strand: given, claims: classification-ncbi-2020}

classification-ncbi-2022:
  notebook: classification
  parameters: {dataset: ncbi-2022, strand: given, claims: classification-ncbi-2022}

classification-ncbi-2024:
  notebook: classification
  parameters: {dataset: ncbi-2024, strand: given, claims: classification-ncbi-2024}

classification-ncbi-2024-all:
  notebook: classification
  parameters: {dataset: ncbi-2024-all, strand: given, claims: classification-ncbi-2024-all}

characteristic-kmers:
  notebook: characteristic-kmers
  parameters: {column: region}

characteristic-kmers-sars-cov-2:
  notebook: characteristic-kmers
  parameters:
    dataset: sars-cov-2-early
    reference_dataset: sars-cov-2-reference
    claims: characteristic-kmers-sars-cov-2

codon-svm:
  notebook: codon-svm

codon-svm-alpha-beta:
  notebook: codon-svm
  parameters:
    dataset: sars-cov-2-variants
    groups: [Alpha, Beta]
    per_group: 199
    claims: codon-svm-alpha-beta

codon-svm-variants:
  notebook: codon-svm
  parameters: {dataset: sars-cov-2-variants}

topic-phylogeny-yeast:
  notebook: topic-phylogeny
  parameters: {dataset: yeast, outgroup: Calb, claims: topic-phylogeny-yeast}

topic-phylogeny-gophers:
  notebook: topic-phylogeny
  parameters: {dataset: gophers, outgroup: Orthogeomys_heterodus, resample: kmers}

topic-phylogeny-frogs:
  notebook: topic-phylogeny
  parameters: {dataset: frogs}

topic-phylogeny-mammals-orthomam:
  notebook: topic-phylogeny
  parameters:
    dataset: mammals-orthomam
    outgroup: Ornithorhynchus_anatinus
    gaps: [remove, skip-words, drop-columns, keep]
    resample: loci
    claims: topic-phylogeny-mammals-orthomam

topic-phylogeny-treecreepers:
  notebook: topic-phylogeny
  parameters:
    dataset: treecreepers
    presets: [paper, default]
    bootstrap: 1000
    resample: kmers
    claims: topic-phylogeny-treecreepers

topic-phylogeny-mammals:
  notebook: topic-phylogeny
  parameters:
    dataset: mammals
    gaps: [remove, skip-words, drop-columns, keep]
    resample: loci
    claims: topic-phylogeny-mammals

topic-simulation:
  notebook: topic-simulation
  parameters: {claims: topic-simulation}

topic-reads:
  notebook: topic-reads
  parameters: {claims: topic-reads}

identify:
  notebook: identify

tree-accuracy:
  notebook: tree-accuracy

tree-accuracy-real:
  notebook: tree-accuracy
  parameters:
    loci_datasets: [yeast, mammals-orthomam]
    group_datasets: [paramyxoviruses, rhinovirus, hepatitis-e, ebolavirus, coronavirus]
    skip: [laplacian, fourier]
    replicates: 0

overview:
  notebook: overview
