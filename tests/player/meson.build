test(
  'player',
  executable('test-player', 'test-player.c', 'allocations.c', dependencies: [player_dep, core_fixture_dep]),
  env: test_env, protocol: 'tap', suite: 'player', timeout: 300,
)

executable('game-loop', '../../examples/game-loop.c', c_args: strict, dependencies: player_dep)
