test(
  'generate',
  executable(
    'test-generate',
    'test-clearance.c', 'test-generators.c', 'test-paths.c', 'test-regenerate.c', 'generator-fixture.c',
    dependencies: [inline_project_dep, generate_dep],
  ),
  depends: luseq, env: test_env, protocol: 'tap', suite: 'generate', timeout: 300,
)
