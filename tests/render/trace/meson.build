props = static_library('props', 'models.c', include_directories: '..', dependencies: studio_uses)

foreach name : ['passes', 'profiles']
  test(
    'trace-' + name,
    executable('test-' + name, 'test-' + name + '.c', include_directories: '..',
               link_with: [props, studio], dependencies: studio_uses),
    env: test_env, protocol: 'tap', suite: 'trace', timeout: 300,
  )
endforeach
