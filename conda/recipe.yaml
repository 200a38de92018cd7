# rattler-build build --recipe conda/recipe.yaml --channel conda-forge
package:
  name: rewired
  version: "0.4.0"

source:
  path: ..

build:
  number: 0
  skip: win
  script: ${{ PYTHON }} -m pip install . --no-deps --no-build-isolation --verbose
  python:
    entry_points:
      - rewired = rewired.__main__:main

requirements:
  build:
    - ${{ compiler("c") }}
    - ${{ compiler("cxx") }}
    - ${{ stdlib("c") }}
    - cmake
    - ninja
    - pkg-config
  host:
    - python
    - pip
    - scikit-build-core >=0.11
    - nanobind >=2.5
    - cereal
    - cli11
    - coin-or-clp
    - eigen
    - fast_float
    - fmt
    - hdf5
    - libarchive
    - libboost-headers
    - libhwy
    - nlohmann_json
    - openblas
    - pugixml
    - tbb-devel
    - zlib
  run:
    - python
    - matplotlib-base >=3.7
    - networkx >=3
    - numpy >=1.24
    - pandas >=2
    - scikit-learn >=1.6
    - scipy >=1.10
    - tqdm

tests:
  - script:
      - rewired simulate --n-genes 30 --out data
      - rewired run data/expression.tsv --samples data/samples.tsv --case case --out results
      - python -c "import rewired; assert rewired.load('results').edges.selected.any()"

about:
  summary: Find the gene regulations that differ between two conditions
  license: MIT
  license_file: LICENSE
