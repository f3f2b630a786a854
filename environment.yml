# The conda route, which adds torch-scatter. Run from the checkout: conda env create -f environment.yml
name: kg2text
channels:
  - conda-forge
dependencies:
  - python>=3.11
  - pytorch>=2.8
  - pytorch_geometric>=2.7
  - pytorch_scatter
  - accelerate>=1.0
  - babel>=2.14
  - beautifulsoup4>=4.13
  - filelock>=3.24
  - matplotlib-base>=3.8
  - networkx>=3.6
  - onnxruntime>=1.18
  - pooch>=1.9
  - pyoxigraph>=0.5.6
  - rdflib>=7.0
  - rich>=13.0
  - safetensors>=0.4.3
  - tokenizers>=0.20,<1
  - tomli>=2.2
  - typer>=0.18
  - pip
  - pip:
      - -e .[dev]
