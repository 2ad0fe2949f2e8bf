staging_uses = [support_dep, scene_dep]
staging_dep = declare_dependency(
  link_with: static_library('staging', 'inline-project.c', dependencies: staging_uses),
  include_directories: '.',
  dependencies: staging_uses,
)

test(
  'spatial',
  executable('test-spatial', 'test-spatial.c', dependencies: [staging_dep, spatial_dep]),
  env: test_env, protocol: 'tap', suite: 'spatial', timeout: 300,
)

test(
  'spatial-textures',
  executable(
    'test-textures', 'test-textures.c',
    dependencies: [staging_dep, exchange_dep, dependency('libpng', include_type: 'system')],
  ),
  env: test_env, protocol: 'tap', suite: 'spatial', timeout: 300,
)
