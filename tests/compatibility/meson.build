test(
  'compatibility',
  executable('test-compatibility', 'test-compatibility.c', dependencies: [support_dep, player_dep]),
  depends: luseq, env: test_env, protocol: 'tap', suite: 'compatibility',
)

test(
  'unique-symbols', find_program('unique-symbols'), args: meson.project_build_root() / 'src',
  depends: luseq, suite: 'compatibility',
)
