inline_project_uses = [support_dep, scene_dep]
inline_project_dep = declare_dependency(
  link_with: static_library('inline-project', 'inline-project.c', dependencies: inline_project_uses),
  include_directories: '.',
  dependencies: inline_project_uses,
)

test(
  'spatial',
  executable('test-spatial', 'test-spatial.c', dependencies: [inline_project_dep, spatial_dep]),
  env: test_env, protocol: 'tap', suite: 'spatial', timeout: 300,
)

test(
  'spatial-textures',
  executable(
    'test-textures', 'test-textures.c',
    dependencies: [inline_project_dep, exchange_dep, dependency('libpng', include_type: 'system')],
  ),
  env: test_env, protocol: 'tap', suite: 'spatial', timeout: 300,
)
