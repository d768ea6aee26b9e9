packages:
  - packages/*
allowBuilds:
  # Its binary comes in a platform package, so its install script has nothing to do.
  koffi: false
  # Its install script only lifts a quarantine mark on macOS.
  webgpu: false
