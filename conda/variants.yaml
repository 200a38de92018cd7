# Unpinned, the newest Python is taken, for which SciPy may not be built yet.
python:
  - "3.13"
c_stdlib:
  - if: osx
    then: macosx_deployment_target
    else: sysroot
c_stdlib_version:
  - if: osx
    then: "13.3"
    else: "2.28"
