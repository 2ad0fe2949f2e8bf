test(
  'thread-pool', executable('test-thread-pool', 'test-thread-pool.c', dependencies: support_dep),
  env: test_env, protocol: 'tap', suite: ['core', 'threads'],
)
