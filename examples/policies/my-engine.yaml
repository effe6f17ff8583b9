# An author's own rules. Here MyEngine 1.x still had a handcrafted evaluation, and 2.0 borrowed a net.
version: 1
name: my-engine
engines:
  - name: MyEngine
    versions: '>=1.0'
    exclude: ['>=2.0 <2.1']
    nets:
      - { versions: '<2.0', net: none }
hardware: [own, rented]
# trustedKeys: [author.pub]
# revokedKeys: [lost-laptop.pub]
