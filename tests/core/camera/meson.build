test(
  'camera', executable('test-camera', 'test-camera.c', dependencies: support_dep),
  env: test_env, protocol: 'tap', suite: 'core',
)
