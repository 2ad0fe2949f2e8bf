foreach name : ['coverage', 'lanes', 'repeatability', 'shadow-rays']
  test(
    'cpu-' + name,
    executable('test-' + name, 'test-' + name + '.c', include_directories: '..',
               link_with: [trace_models, render_fixture], dependencies: render_test_uses),
    env: test_env, protocol: 'tap', suite: 'render', timeout: 300,
  )
endforeach
