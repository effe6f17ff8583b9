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
  - onnxruntime-web
ignoredBuiltDependencies:
  - core-js
  - esbuild
  - koffi
  - msgpackr-extract
  - onnxruntime-node
  - protobufjs
