# conda env create -f environment.yml && conda activate campaign-kit && campaign-kit serve
# For HEIC photographs, add: pip install -e ".[heic]"
name: campaign-kit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.12.4,<3.14  # on Windows, earlier ones misread a checkout's path that is not in Latin letters
  - babel>=2.14
  - bokeh>=3.9,<3.10
  - defusedxml>=0.7
  - filelock>=3.13
  - hvplot>=0.12
  - ipyleaflet>=0.20
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.2
  - markdown-it-py>=3
  - markupsafe>=2.1.3
  - msgspec>=0.19
  - numpy>=1.26
  - openpyxl>=3.1
  - panel>=1.9.4,<1.10
  - param>=2.6,<3
  - pillow>=11.1
  - platformdirs>=4
  - polars>=1.40,<3
  - psutil>=6
  - pyarrow>=15
  - rich>=13
  - segno>=1.6
  - shapely>=2.1
  - tornado>=6.5
  - typer>=0.16
  - xlsxwriter>=3.2.1
  - pip
  - pip:
      # conda-forge has no build of these.
      - resvg>=0.2;python_version<'3.15'
      - resvg-py>=0.5;python_version>='3.15'
      - -e .
