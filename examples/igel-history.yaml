# Igel's four generations, as Volodymyr Shcherbyna published them. Nothing here was measured, and he has not signed it.
#   ign-train table examples/igel-history.yaml
version: 1
declaredFrom: the public table in the README of Igel 3.4.0
notGiven:
  - full digests, as a name holds only eight hex digits
  - digests of the data and of the engines' binaries
  - exact counts for ign-2 and ign-3
  - learning rates and the other training parameters
generations:
  - generation: ign-0
    architecture: halfkp_256x2-32-32
    source: Igel 2.6.0
    quantity: 2.3b d8, 500m d12
    dataType: HCE
    net: ign-0-9b1937cc
  - generation: ign-1
    architecture: halfkp_256x2-32-32
    source: Igel 2.6.0, 2.9.0, 3.0.0
    quantity: 12b d8, 1b d12
    dataType: HCE, NNUE
    net: ign-1-9a48854b
  - generation: ign-2
    architecture: halfkav2_512x2-16-32
    source: Igel from 2.9.0
    quantity: over 30b at d5, d8, d16
    dataType: Mostly NNUE
    net: ign-2-51ba2968
  - generation: ign-3
    architecture: halfkav2_hm_1024x2-8-32
    source: Igel from 2.9.0
    quantity: over 30b at d5, d8, d16
    dataType: Fully NNUE
    net: ign-3-debc71a4
