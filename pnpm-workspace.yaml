packages:
  - packages/*
allowBuilds:
  # Its binary comes in a platform package, so its install script has nothing to do.
  koffi: false
