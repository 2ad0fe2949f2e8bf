test(
  'exchange',
  executable(
    'test-exchange', 'exchange-fixture.c', 'test-colmap-import.c', 'test-export.c',
    'test-import.c', 'test-published-poses.c', 'test-replacing.c',
    dependencies: [support_dep, exchange_dep],
  ),
  depends: [luseq, injector], env: test_env, protocol: 'tap', suite: 'exchange', timeout: 300,
)
