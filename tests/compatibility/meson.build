test(
  'compatibility',
  executable('test-compatibility', 'test-compatibility.c', dependencies: [support_dep, player_dep]),
  depends: luseq, env: test_env, protocol: 'tap', suite: 'compatibility',
)
