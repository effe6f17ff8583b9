packages:
  - packages/*
  - examples
  - docs
engineStrict: true
autoInstallPeers: false
ignoredBuiltDependencies:
  - esbuild
  - msgpackr-extract
