trace_models = static_library('models', 'models.c', include_directories: '..', dependencies: render_test_uses)

foreach name : ['passes', 'profiles', 'volume']
  test(
    'trace-' + name,
    executable('test-' + name, 'test-' + name + '.c', include_directories: '..',
               link_with: [trace_models, render_fixture], dependencies: render_test_uses),
    env: test_env, protocol: 'tap', suite: 'trace', timeout: 300,
  )
endforeach
