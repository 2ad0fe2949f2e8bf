test(
  'exchange',
  executable(
    'test-exchange', 'exchange-fixture.c', 'test-export.c', 'test-import.c',
    dependencies: [support_dep, exchange_dep],
  ),
  depends: luseq, env: test_env, protocol: 'tap', suite: 'exchange', timeout: 300,
)
