test(
  'document',
  executable('test-document', 'test-document.c', dependencies: [support_dep, document_dep]),
  env: test_env, protocol: 'tap', suite: 'document', timeout: 300,
)
