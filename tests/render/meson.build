render_test_uses = [support_dep, render_dep, dependency('libpng', include_type: 'system')]
render_fixture = static_library(
  'fixture', 'fixture.c', 'fixture-files.c', 'fixture-pixels.c', 'reference.c',
  dependencies: render_test_uses,
)

foreach name : [
  'animated-materials', 'casters', 'deep-textures', 'finishes',
  'camera', 'color', 'lighting', 'materials', 'renderer', 'shadows', 'surfaces', 'translucency',
  'vulkan',
]
  test(
    'render-' + name,
    executable('test-' + name, 'test-' + name + '.c', link_with: render_fixture,
               dependencies: render_test_uses),
    env: test_env, protocol: 'tap', suite: 'render', timeout: 300,
  )
endforeach
