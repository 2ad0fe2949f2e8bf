test(
  'files',
  executable('test-files', 'test-files.c', 'outside-exr.cpp', dependencies: [run_dep, support_dep]),
  env: test_env, protocol: 'tap', suite: 'run', timeout: 300,
)

test(
  'deflate',
  executable('test-deflate', 'test-deflate.c', dependencies: [run_dep, support_dep, dependency('zlib')]),
  env: test_env, protocol: 'tap', suite: 'run', timeout: 300,
)
