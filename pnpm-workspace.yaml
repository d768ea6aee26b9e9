packages:
  - packages/*
  - bench
  - docs
  - scripts
# The root cannot depend on its own packages, since npm reads its manifest for an install from git.
publicHoistPattern:
  - "@unitensor/*"
  - unitensor
allowBuilds:
  # The binaries of these two come in platform packages, so their install scripts have nothing to do.
  esbuild: false
  koffi: false
  # Its install script only lifts a quarantine mark on macOS.
  webgpu: false
