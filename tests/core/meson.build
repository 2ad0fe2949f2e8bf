core_fixture_dep = declare_dependency(
  link_with: static_library('fixture', 'figure.c', 'fixture.c', 'random-sequence.c', dependencies: [support_dep, scene_dep]),
  include_directories: '.',
  dependencies: [support_dep, scene_dep],
)

test_core = executable(
  'test-core', 'main.c',
  'test-cameras.c', 'test-clips.c', 'test-cooked.c', 'test-curves.c', 'test-cuts.c', 'test-events.c',
  'test-files.c', 'test-following.c', 'test-laws.c', 'test-limits.c', 'test-messages.c', 'test-nesting.c', 'test-rails.c',
  'test-refusals.c', 'test-shot-laws.c', 'test-time.c',
  dependencies: core_fixture_dep,
)
test('core', test_core, env: test_env, protocol: 'tap', suite: 'core', timeout: 300)
