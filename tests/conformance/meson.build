test(
  'conformance',
  executable('test-conformance', 'test-conformance.c', dependencies: support_dep),
  depends: luseq, env: test_env, protocol: 'tap', suite: 'conformance', timeout: 300,
)
