injector = shared_module(
  'fault-injector', 'fault-injector.c', keep_loaded,
  dependencies: dependency('vulkan').partial_dependency(includes: true),
  override_options: ['b_sanitize=none'],
)
capture_fixture = static_library('fixture', 'fixture.c', dependencies: [run_dep, support_dep])

foreach name : [
  'transaction', 'failures', 'resume', 'shards', 'frames', 'preflight', 'presets', 'settings',
  'compare', 'saving',
]
  test(
    'capture-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name),
               link_with: capture_fixture, dependencies: [run_dep, support_dep]),
    depends: [luseq, injector], env: test_env, protocol: 'tap', suite: 'capture', timeout: 300,
  )
endforeach

pipeline_test = executable(
  'test-pipeline', 'test-pipeline.c', link_with: capture_fixture, dependencies: [capture_dep, support_dep],
)
foreach threads : ['1', '4']
  test(
    'capture-pipeline-' + threads, pipeline_test, env: test_env + {'LUSEQ_THREADS': threads},
    protocol: 'tap', suite: ['capture', 'threads'], timeout: 120,
  )
endforeach
