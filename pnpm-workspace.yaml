packages:
  - packages/*
  - packages/zero/runtimes
  - examples
  - docs
engineStrict: true
autoInstallPeers: false
publicHoistPattern:
  - '@tensorflow/tfjs'
  - '@tensorflow/tfjs-backend-wasm'
  - onnxruntime-node
ignoredBuiltDependencies:
  - core-js
  - esbuild
  - koffi
  - msgpackr-extract
  - onnxruntime-node
