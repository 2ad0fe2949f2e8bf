injector = shared_module(
  'fault-injector', 'fault-injector.c', keep_loaded,
  dependencies: dependency('vulkan').partial_dependency(includes: true),
  override_options: ['b_sanitize=none'],
)
capture_fixture = static_library('fixture', 'fixture.c', dependencies: [run_dep, support_dep])

foreach name : [
  'transaction', 'failures', 'resume', 'shards', 'frames', 'preflight', 'presets', 'settings',
  'compare', 'saving', 'devices', 'inputs', 'signals', 'edits', 'media',
]
  program = executable('test-' + name, f'test-@name@.c',
                       link_with: capture_fixture, dependencies: [run_dep, support_dep])
  options = {'depends': [luseq, injector], 'protocol': 'tap', 'suite': 'capture', 'timeout': 300}
  # Only a Vulkan device can be lost.
  test('capture-' + name, program, args: ['--skip-prefix', '/transaction/device'],
       env: test_env, kwargs: options)
  if name == 'transaction'
    test('capture-lost-device', program, args: ['-p', '/transaction/device'],
         env: test_env + vulkan_env, kwargs: options)
  endif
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
