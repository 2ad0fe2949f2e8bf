test(
  'thread-pool', executable('test-thread-pool', 'test-thread-pool.c', dependencies: core_dep),
  env: test_env, protocol: 'tap', suite: 'core',
)
