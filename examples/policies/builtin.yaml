# Only games that the built-in engine was seen to play, with its handcrafted evaluation or a net that passes too.
version: 1
name: builtin
engines:
  - name: ign-train
hardware: [own, rented]
requireMeasured: true
