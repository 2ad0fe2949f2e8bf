test(
  'generate',
  executable(
    'test-generate',
    'test-clearance.c', 'test-moves.c', 'test-paths.c', 'test-revisions.c', 'workshop.c',
    dependencies: [staging_dep, generate_dep],
  ),
  depends: luseq, env: test_env, protocol: 'tap', suite: 'generate', timeout: 300,
)
