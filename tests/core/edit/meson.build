film_uses = [support_dep, scene_dep]
film_dep = declare_dependency(
  link_with: static_library('film', 'film.c', dependencies: film_uses),
  include_directories: '.',
  dependencies: film_uses,
)

test(
  'edit',
  executable(
    'test-edit',
    'test-clips.c', 'test-descriptors.c', 'test-edit.c', 'test-film-parts.c', 'test-keys.c',
    'test-parts.c', 'test-random.c',
    dependencies: [film_dep, core_fixture_dep],
  ),
  env: test_env, protocol: 'tap', suite: 'edit', timeout: 300,
)
