name: kmerspace
channels:
  - conda-forge
dependencies:
  - python>=3.11,<3.14
  - make
  - pip
  - pip:
      - --requirement requirements.lock
      - --editable .
