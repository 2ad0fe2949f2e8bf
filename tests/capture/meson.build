saboteur = shared_module(
  'saboteur', 'fault-injector.c', keep_loaded,
  dependencies: dependency('vulkan').partial_dependency(includes: true),
  override_options: ['b_sanitize=none'],
)
studio = static_library('studio', 'fixture.c', dependencies: [run_dep, support_dep])

foreach name : [
  'transaction', 'failures', 'resume', 'shards', 'frames', 'preflight', 'presets', 'compare', 'saving',
]
  test(
    'capture-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name),
               link_with: studio, dependencies: [run_dep, support_dep]),
    depends: [luseq, saboteur], env: test_env, protocol: 'tap', suite: 'capture', timeout: 300,
  )
endforeach
