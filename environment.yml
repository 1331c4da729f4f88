name: playground
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - bokeh>=3.9,<4
  - charset-normalizer>=3.3
  - cloudpickle>=3
  - loky>=3.5
  - msgspec>=0.19
  - nh3>=0.2.18
  - numpy>=2
  - pandas>=2.2.2
  - panel>=1.9,!=1.10.*,<2
  - param>=2.4,<3
  - platformdirs>=4
  - segno>=1.6
  - tqdm>=4.66
  - typing-extensions>=4.12
  - jupyterlab>=4.4
  - jupyter_bokeh>=4.1
  - markdown-it-py>=3
  - psutil>=5.9.4
  - pip
  - pip:
      - -e .
      - landlockpy>=0.2; sys_platform == 'linux'
