studio_uses = [support_dep, render_dep, dependency('libpng', include_type: 'system')]
studio = static_library('studio', 'fixture.c', dependencies: studio_uses)

foreach name : ['camera', 'color', 'lighting', 'receivers', 'renderer', 'shadows', 'sieve', 'surfaces']
  test(
    'render-' + name,
    executable('test-' + name, 'test-' + name + '.c', link_with: studio, dependencies: studio_uses),
    env: test_env, protocol: 'tap', suite: 'render', timeout: 300,
  )
endforeach
